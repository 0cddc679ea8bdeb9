"""An edit changes the values that it means to and no others, or it is refused with the reason."""

import pytest
import yaml

from agent_config_ls.features.file_moves import edits_for_moves
from agent_config_ls.features.guard.guard import Guard
from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.changes import NewValue
from agent_config_ls.model.findings import Edit, NewFile
from agent_config_ls.model.steps import finish

LOOP = "-- .loops/a.yaml --\nname: a\ninitial: make\n"
LLLM = "-- lllm.toml --\n-- configs/a.yaml --\n"


@pytest.mark.parametrize(
    ("old", "new", "meant", "reason"),
    [
        ("1", "2", 2, None),
        ("1", "2", None, "would change `seed`"),
        ("1", "3", 2, "would change `seed`"),
        ("1", "1.0", None, "would change `seed`"),
        ("1", "true", None, "would change `seed`"),
        ("1", "2\nmore: 3", 2, "would change `more`"),
        ("1", "[2", 2, "would no longer parse"),
        ("1", "0x1 # the same", None, None),
    ],
)
def test_an_edit_is_held_to_the_change_that_it_states(project, old, new, meant, reason):
    sample = project({"orx.yaml": f"main_agent: a\nseed: {old}\nagents: {{a: {{x: .nan}}}}\n"})
    span = sample.analysis("orx.yaml").root.get("seed").span
    changes = () if meant is None else (NewValue(span, meant),)
    edits = [Edit(span, new, changes)]
    if reason is None:
        assert Guard(sample.workspace).checked(lambda workspace: edits) == edits
    else:
        with pytest.raises(Unavailable, match=reason):
            Guard(sample.workspace).checked(lambda workspace: edits)


@pytest.mark.parametrize(
    ("file", "text"),
    [("a.py", 'x = ["a", "b"]\n'), ("a.toml", 'x = ["a", "b"]\n'), (".ll/ll.local.md", '---\nx: ["a", "b"]\n---\n')],
)
def test_files_of_other_kinds_are_guarded_too(project, file, text):
    sample = project({file: text, ".ll/ll-config.json": "{}"})
    start = text.index("b")
    span = sample.workspace.files.source(sample.root / file).span(start, start + 1)
    with pytest.raises(Unavailable, match="did not ask for"):
        Guard(sample.workspace).checked(lambda workspace: [Edit(span, "c")])
    with pytest.raises(Unavailable, match="no longer parse"):
        Guard(sample.workspace).checked(lambda workspace: [Edit(span, '"')])


def test_a_new_file_must_be_new_and_parse(project):
    sample = project({"a.yaml": "x: 1\n"})
    with pytest.raises(Unavailable, match="exists already"):
        Guard(sample.workspace).require_new(NewFile(sample.root / "a.yaml", "x: 2\n"))
    with pytest.raises(Unavailable, match="parse"):
        Guard(sample.workspace).require_new(NewFile(sample.root / "b.yaml", "x: [\n"))


@pytest.mark.parametrize("prompt", ['"Answer the\n      ticket."', "Answer the\n      ticket", "'a\n\n      # b'"])
def test_a_suppression_goes_above_a_wrapped_string(project, prompt):
    agent = f"  a0: {{instructions: {prompt}, zzz: 1}}\n"
    sample = project(f"-- orx.yaml --\nmain_agent: a0\nagents:\n{agent.replace('zzz', '⟨:zzz⟩')}")
    texts = sample.fix("Suppress")
    assert texts == {"orx.yaml": f"main_agent: a0\nagents:\n  # agent-config-ls: ignore[unknown-key]\n{agent}"}
    with sample.temporary_text(texts):
        assert sample.findings() == []


def test_a_fix_of_an_anchored_value_is_refused_if_an_alias_is_right(project):
    sample = project("""
        -- orx.yaml --
        main_agent: a
        agents:
          a:
            description: &n ⟨:5⟩
            model: {provider: openai, name: gpt-99, seed: *n}
        """)
    reason = sample.refusals()["Quote `5`"]
    assert "`agents.a.model.seed`" in reason
    assert "`*n`" in reason


def test_a_fix_of_a_shared_block_reaches_every_use_that_has_the_mistake(project):
    sample = project("""
        -- orx.yaml --
        common: &common {⟨:instructons⟩: Be brief.}
        main_agent: a
        agents:
          a: *common
          b: {<<: *common, description: B}
        """)
    assert sample.fix("Change to") == {"orx.yaml": sample.files["orx.yaml"].replace("instructons", "instructions")}


def test_a_merged_key_is_not_respelt_where_one_use_has_the_right_key_already(project):
    sample = project("""
        -- orx.yaml --
        common: &common {⟨:instructons⟩: Be brief.}
        main_agent: a
        agents:
          a: *common
          b: {<<: *common, instructions: Be thorough.}
        """)
    assert "`agents.b.instructons`" in sample.refusals()["Change to `instructions`"]


def test_a_fix_that_is_meant_for_an_alias_alone_is_written_in_its_place(project):
    sample = project(LOOP + "states:\n  make: {action: &e ⟨:dne⟩, next: *e}\n  done: {terminal: true}\n")
    assert "{action: &e dne, next: done}" in sample.fix("Change to `done`")[".loops/a.yaml"]


def test_renaming_a_state_leaves_the_command_that_a_route_is_an_alias_of(project):
    sample = project(LOOP + "states:\n  ⟨:make⟩: {action: &e make, next: *e}\n")
    assert sample.rename("build") == {
        ".loops/a.yaml": "name: a\ninitial: build\nstates:\n  build: {action: &e make, next: build}\n"
    }


def test_renaming_a_state_is_refused_if_a_command_is_an_alias_of_a_route(project):
    sample = project(LOOP + "states:\n  ⟨:make⟩: {next: &e make, action: *e}\n")
    with pytest.raises(Unavailable, match=r"also change `states\.make\.action`"):
        sample.rename("build")


def test_renaming_keeps_an_anchor_whose_aliases_all_name_the_state(project):
    text = LOOP + "x-end: &e done\nstates:\n  make: {action: a, on_yes: *e, on_no: *e}\n  ⟨:done⟩: {terminal: true}\n"
    sample = project(text)
    assert sample.rename("end") == {".loops/a.yaml": sample.files[".loops/a.yaml"].replace("done", "end")}


def test_renaming_an_agent_leaves_a_tool_that_shares_its_name_by_an_alias(project):
    sample = project("""
        -- orx.yaml --
        main_agent: team
        tools: {search: {builtin: shell}}
        agents:
          ⟨:search⟩: {tools: [&name search]}
          team: {type: sequential, agents: [*name]}
        """)
    spec = yaml.safe_load(sample.rename("finder")["orx.yaml"])
    assert list(spec["tools"]) == ["search"]
    assert spec["agents"] == {"finder": {"tools": ["search"]}, "team": {"type": "sequential", "agents": ["finder"]}}


def test_renaming_an_agent_leaves_a_setting_of_the_users_own(project):
    sample = project(LLLM + "topic: &t ⟨:sales⟩\nagent_configs:\n- {name: *t, model_name: m, system_prompt: p}\n")
    assert "topic: &t sales\nagent_configs:\n- {name: seller," in sample.rename("seller")["configs/a.yaml"]


@pytest.mark.parametrize("second", ["{name: b, model_args: *m}", "{name: b, model_args: {<<: *m}}"])
def test_a_key_is_not_moved_into_shared_model_args(project, second):
    first = "{name: a, ⟨:seed⟩: 1, model_args: &m {top_p: 1}}"
    sample = project(f"{LLLM}global: {{model_name: m, system_prompt: p}}\nagent_configs: [{first}, {second}]\n")
    assert "`agent_configs[1].model_args" in sample.refusals()["Move `seed` into `model_args`"]


def test_a_moved_number_stays_a_number(project):
    sample = project(LLLM + "global:\n  ⟨:top_p⟩: 0.00001\n  model_args:\n    seed: 1\n")
    config = yaml.safe_load(sample.fix("Move")["configs/a.yaml"])
    assert config == {"global": {"model_args": {"seed": 1, "top_p": 0.00001}}}


@pytest.mark.parametrize("header", ["|", "|+", "|-", ">", ">+", "|2+", "|+ # note"])
@pytest.mark.parametrize("ending", ["", "\n", "\n\n\n", "\n        \n", "\n\n# end\n", "\n\nmodels: {}\n", "\n  "])
@pytest.mark.parametrize("crlf", [False, True])
def test_a_new_agent_leaves_the_block_before_it_as_it_is(project, header, ending, crlf):
    text = f"main_agent: new\nagents:\n  old:\n    instructions: {header}\n      Be brief.{ending}"
    if crlf:
        text = text.replace("\n", "\r\n")
    sample = project({"orx.yaml": text})
    (fix,) = [fix for fix in sample.actions_in("orx.yaml") if fix.title.startswith("Create")]
    expected = yaml.safe_load(text)
    expected["agents"]["new"] = {"instructions": "Describe the task."}
    assert yaml.safe_load(sample.texts_after(fix.edits)["orx.yaml"]) == expected


@pytest.mark.parametrize(("tagged", "quoted"), [("!!float 1.0", '"1.0"'), ("!!float &v 1.10", '&v "1.10"')])
def test_quoting_a_value_drops_its_tag(project, tagged, quoted):
    rest = "\nmain_agent: a\nagents: {a: {}}\n"
    sample = project({"orx.yaml": f"version: {tagged}{rest}"})
    (fix,) = [fix for fix in sample.actions_in("orx.yaml") if fix.is_safe]
    assert sample.texts_after(fix.edits) == {"orx.yaml": f"version: {quoted}{rest}"}


def test_a_fix_inside_a_string_with_escapes_changes_only_its_part(project):
    action = '"caf\\u00e9 \\"${contxt.dir}\\"\\n\\\n      \\x24 ${contxt.dir}"'
    sample = project({".loops/a.yaml": f"name: a\ninitial: s\nstates:\n  s:\n    action: {action}\n    next: s\n"})
    fixes = [fix for fix in sample.actions_in(".loops/a.yaml") if fix.title == "Change to `context`"]
    texts = sample.texts_after([edit for fix in fixes for edit in fix.edits])
    assert texts == {".loops/a.yaml": sample.files[".loops/a.yaml"].replace("contxt", "context")}


def test_a_fix_that_would_bring_back_an_earlier_key_is_refused(project):
    sample = project("-- orx.yaml --\nmain_agent: a\nagents: {a: {modl: one, ⟨:modl⟩: two}}\n")
    assert "would change `agents.a.modl`" in sample.refusals()["Change to `model`"]


def test_a_move_changes_the_references_that_it_can_and_names_the_others(project):
    sample = project("""
        -- lllm.toml --
        -- configs/old.yaml --
        global: {}
        -- configs/a.yaml --
        base: &b old
        label: *b
        -- configs/b.yaml --
        label: &b old
        base: *b
        -- configs/c.yaml --
        base: old
        """)
    moves = {sample.root / "configs/old.yaml": sample.root / "configs/new.yaml"}
    edits, (refusal,) = finish(edits_for_moves(sample.workspace, moves))
    assert sample.texts_after(edits) == {
        "configs/b.yaml": "label: &b old\nbase: new\n",
        "configs/c.yaml": "base: new\n",
    }
    assert "`a.yaml` still names the old path" in refusal
    assert "`label`" in refusal
