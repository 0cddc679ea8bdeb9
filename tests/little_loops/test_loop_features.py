"""Completion, navigation, hover, refactoring, `show` and `graph` in loops."""

import shutil
from pathlib import Path

import pytest

from agent_config_ls.frameworks.little_loops.loops.locate.built_ins import load_index
from agent_config_ls.model.analysis import Edge, Unavailable
from support.project import Project

FAMILY = """
-- .loops/lib/gates.yaml --
fragments:
  ⟨gate:gate⟩:
    description: Passes on a phrase
    parameters:
      ⟨phrase:phrase⟩: {type: string, default: OK}
    action: grep ${param.⟨phrase-use:phrase⟩} log
    evaluate: {type: exit_code}
    on_error: ⟨stop-in-library:stop⟩
-- .loops/deploy.yaml --
name: deploy
parameters:
  ⟨stage:stage⟩: {type: string}
  copies: {type: integer}
initial: push
states:
  push: {action: ./push.sh, capture: ⟨url:url⟩, next: done}
  done: {terminal: true}
-- .loops/main.yaml --
name: main
import: [⟨import:lib/gates.yaml⟩]
initial: ⟨initial:check⟩
context:
  limits: {⟨files:files⟩: 20}
states:
  ⟨check:check⟩:
    fragment: ⟨gate-use:gate⟩
    with: {⟨phrase-bound:phrase⟩: PASSED}
    ⟨on-no:on_no⟩: "⟨retry:check⟩"  # check again
    on_yes: ship
  ⟨ship:ship⟩:
    loop: ⟨call:deploy⟩
    with: {⟨stage-bound:stage⟩: live}
    on_yes: tell
  tell:
    action: echo ship ${captured.⟨ship-use:ship⟩.⟨url-use:url⟩.output} ${context.limits.⟨files-use:files⟩}
    next: stop
  ⟨stop:stop⟩: {terminal: true}
-- .loops/child.yaml --
name: child
from: ⟨from:main⟩
states:
  ⟨override:check⟩:
    ⟨on-no-override:on_no⟩: mend
  mend: {fragment: ⟨gate-in-child:gate⟩, next: ⟨back:check⟩}
"""
FLOW = """
-- .loops/ship.yaml --
name: ship
initial: build
flow:
  - ⟨listed:build⟩
  - verify?⟨branch:done⟩:build
  - ⟨done:done⟩
state_defs:
  ⟨defined:build⟩: {action: make build}
"""
BUILT_IN = """
-- .loops/a.yaml --
name: a
from: ⟨parent:lib/apo-base⟩
import: [lib/common.yaml]
initial: run
states:
  run: {fragment: ⟨fragment:shell_exit⟩, action: make, next: ⟨done:done⟩}
"""


@pytest.mark.parametrize(
    ("use", "definition"),
    [
        ("back", "override"),
        ("override", "check"),
        ("on-no-override", "on-no"),
        ("gate-in-child", "gate"),
        ("from", ".loops/main.yaml:1"),
        ("import", ".loops/lib/gates.yaml:1"),
        ("call", ".loops/deploy.yaml:1"),
        ("stage-bound", "stage"),
        ("phrase-bound", "phrase"),
        ("phrase-use", "phrase"),
        ("ship-use", "ship"),
        ("url-use", "url"),
        ("files-use", "files"),
    ],
)
def test_definition(project, use, definition):
    assert project(FAMILY).definition(use) == [definition]


def test_definition_in_a_flow(project):
    made = project(FLOW)
    assert (made.definition("listed"), made.definition("branch")) == (["defined"], ["done"])


def test_references_cross_inheritance_and_libraries(project):
    made = project(FAMILY)
    assert made.references("check") == ["back", "initial", "override", "retry"]
    assert made.references("gate") == ["gate-in-child", "gate-use"]
    assert "stop-in-library" in made.references("stop")
    assert made.implementations("on-no") == ["on-no-override"]


def test_hover_shows_a_state_merged_with_its_origins(project):
    text = project(FAMILY).hover("override")
    for value, origin in (
        ("on_no: mend", "child.yaml:5"),
        ("on_yes: ship", "main.yaml:11"),
        ("exit_code", "gates.yaml:7"),
    ):
        assert any(value in line and origin in line for line in text.splitlines())


def test_hover_on_names_and_keys(project):
    made = project(FAMILY)
    assert "States: `check`, `ship`, `tell` and `stop`." in made.hover("from")
    assert "Passes on a phrase" in made.hover("gate-use")
    assert "files: 20" in made.hover("files-use")
    assert "Captured by: `push`" in made.hover("url-use")
    assert "Overrides: `check`" in made.hover("on-no-override")


def test_inlay_hints_say_what_a_state_inherits(project):
    assert (4, "inherits evaluate: exit_code") in project(FAMILY).hints(".loops/child.yaml")


@pytest.mark.parametrize(
    ("lines", "offered", "never"),
    [
        ("  new:\n    next: ⟨:⟩", {"check", "mend", "stop"}, {"gate", "push"}),
        ("  new:\n    route: {_: ⟨:⟩", {"check", "mend"}, {"gate"}),
        ("  ⟨:⟩", {"ship", "tell"}, {"check", "mend"}),
        ("  new:\n    fragment: ⟨:⟩", {"gate"}, {"check", "shell_exit"}),
        ("  new:\n    loop: ⟨:⟩", {"deploy", "docs-sync"}, {"child", "lib/gates"}),
        ("  ship:\n    with:\n      ⟨:⟩", {"stage", "copies"}, {"phrase"}),
        ("  new:\n    fragment: gate\n    with:\n      ⟨:⟩", {"phrase"}, {"stage"}),
        ("  new:\n    evaluate:\n      type: ⟨:⟩", {"exit_code", "convergence"}, {"shell"}),
        ("  new:\n    action: echo ${⟨:⟩", {"context", "captured", "env"}, {"limits"}),
        ("  new:\n    action: echo ${context.⟨:⟩}", {"limits", "run_dir", "input"}, {"files"}),
        ("  new:\n    action: |\n      echo ${context.limits.⟨:⟩\n      echo ${prev.output}", {"files"}, {"limits"}),
        ("  new:\n    action: echo ${captured.⟨:⟩", {"ship"}, {"tell", "url"}),
        ("  new:\n    action: echo ${captured.ship.⟨:⟩", {"url", "terminated_by"}, {"output"}),
        ("  new:\n    action: echo ${captured.ship.url.⟨:⟩", {"output", "exit_code"}, {"url"}),
        ("import:\n  - ⟨:⟩", {"lib/gates.yaml", "lib/common.yaml"}, {"deploy.yaml", "lib/apo-base.yaml"}),
        ("on_max_steps: ⟨:⟩", {"stop"}, {"pause"}),
        ("on_handoff: ⟨:⟩", {"pause"}, {"stop"}),
    ],
)
def test_completion(project, lines, offered, never):
    labels = set(project(f"{FAMILY}{lines}\n").completions())
    assert offered <= labels and not never & labels


def test_a_state_is_offered_with_what_it_does(project):
    states = "a: {action: make, next: z}\n  b: {loop: docs-sync}\n  z: {terminal: true}\n  c:\n    next: ⟨:⟩"
    items = project(f"-- .loops/a.yaml --\nname: a\ninitial: a\nstates:\n  {states}\n").completions()
    assert [items[name].detail for name in "abz"] == ["make", "runs the loop docs-sync", "terminal state"]


def test_completion_in_an_empty_file(project):
    assert {"name", "from", "states", "flow"} <= set(project("-- .loops/a.yaml --\n⟨:⟩").completions())


def test_accepting_a_name_replaces_only_its_part(project):
    assert "- verify?done:build\n" in project(FLOW.replace("⟨branch:done⟩", "⟨:do⟩")).accept("done")
    made = project(f"{FAMILY}  new:\n    action: echo ${{context.⟨:li⟩:shell}}\n")
    assert made.accept("limits").endswith("echo ${context.limits:shell}\n")


def test_rename_a_state_across_inheritance(project):
    made = project(FAMILY)
    texts = made.rename("verify", "back")
    assert texts == {
        ".loops/main.yaml": made.files[".loops/main.yaml"].replace("check", "verify").replace("# verify", "# check"),
        ".loops/child.yaml": made.files[".loops/child.yaml"].replace("check", "verify"),
    }


def test_rename_follows_captured_and_spares_prose(project):
    text = project(FAMILY).rename("send", "ship")[".loops/main.yaml"]
    assert "echo ship ${captured.send.url.output}" in text and "on_yes: send" in text


def test_rename_reaches_a_fragments_route(project):
    assert "on_error: halt" in project(FAMILY).rename("halt", "stop")[".loops/lib/gates.yaml"]


def test_rename_a_fragment(project):
    made = project(FAMILY)
    texts = made.rename("expect", "gate")
    assert sorted(texts) == [".loops/child.yaml", ".loops/lib/gates.yaml", ".loops/main.yaml"]
    with made.temporary_text(texts):
        assert made.rules() == []


def test_rename_in_a_flow(project):
    made = project(FLOW)
    text = made.files[".loops/ship.yaml"]
    assert made.rename("pack", "listed") == {
        ".loops/ship.yaml": text.replace("build", "pack").replace("e pack", "e build")
    }
    assert made.rename("end", "done") == {".loops/ship.yaml": text.replace("done", "end")}


@pytest.mark.parametrize(
    ("text", "mark", "name", "reason"),
    [
        (FAMILY, "check", "mend", "already"),
        (FAMILY, "ship", "ship-it", "only letters"),
        (FAMILY, "stop", "$current", "meaning of its own"),
        (FAMILY, "stage", "target", "command line"),
        (FAMILY.replace("stop⟩", "failed⟩"), "stop", "halt", "failure: true"),
        (BUILT_IN, "done", "end", "built in"),
        (BUILT_IN, "fragment", "run_it", "built in"),
    ],
)
def test_rename_is_refused(project, text, mark, name, reason):
    with pytest.raises(Unavailable, match=reason):
        project(text).rename(name, mark)


@pytest.mark.parametrize(
    ("old", "new", "file", "lines"),
    [
        ("main.yaml", "base.yaml", "child.yaml", ["from: base\n"]),
        ("child.yaml", "more/child.yaml", "child.yaml", ["from: ../main\n"]),
        ("deploy.yaml", "ops/push.yaml", "main.yaml", ["loop: ops/push\n"]),
        ("lib", "shared", "main.yaml", ["import: [shared/gates.yaml]"]),
        ("main.yaml", "ops/main.yaml", "main.yaml", ["import: [../lib/gates.yaml]", "loop: .loops/deploy.yaml\n"]),
    ],
)
def test_moving_a_file_updates_its_references(project, old, new, file, lines):
    text = project(FAMILY).move(f".loops/{old}", f".loops/{new}")[f".loops/{file}"]
    assert [line for line in lines if line not in text] == []


def test_moving_leaves_built_in_names_alone(project):
    assert project(BUILT_IN).move(".loops/a.yaml", ".loops/more/a.yaml") == {}


def test_create_a_missing_state_or_parent(project):
    made = project(f"{FAMILY}on_max_steps: ⟨:wrap_up⟩\n")
    assert "  wrap_up:\n    terminal: true\non_max" in made.fix("Create the state")[".loops/child.yaml"]
    created = project("-- .loops/a.yaml --\nfrom: ⟨:shared/root⟩\n").fix("Create the loop")
    assert created[".loops/shared/root.yaml"].startswith("name: root\n")


def test_show_a_loop_and_a_state(project):
    made = project(FAMILY)
    whole = made.effective(".loops/child.yaml")
    assert (whole["name"], whole["initial"], "from" in whole) == ("child", "check", False)
    state = made.effective(".loops/child.yaml", "check")
    assert state == whole["states"]["check"]
    assert (state["on_no"], state["fragment_bindings"], "with" in state) == ("mend", {"phrase": "PASSED"}, False)
    with pytest.raises(Unavailable, match="no state `chek`"):
        made.effective(".loops/child.yaml", "chek")


@pytest.mark.parametrize(
    ("written", "slip", "reason"),
    [("⟨from:main⟩", "mian", "no loop `mian`"), ("⟨gate-in-child:gate⟩", "gaet", "no fragment `gaet`")],
)
def test_show_refuses_what_does_not_resolve(project, written, slip, reason):
    with pytest.raises(Unavailable, match=reason):
        project(FAMILY.replace(written, slip)).effective(".loops/child.yaml")


def test_graph(project):
    graph = project(FLOW).analysis(".loops/ship.yaml").graph()
    assert graph.edges == [Edge("build", "verify"), Edge("verify", "done", "yes"), Edge("verify", "build", "no")]
    assert (graph.start, graph.ends, graph.nodes["build"]) == ("build", {"done"}, "shell")


def test_built_ins_resolve_from_the_index_but_cannot_be_opened(project):
    made = project(BUILT_IN)
    assert (made.rules(), made.definition("fragment")) == ([], [])
    assert "exit_code" in made.hover("fragment")
    assert "Install little-loops" in made.hover("parent")


def test_the_installed_release_replaces_the_index(project):
    loops = ".venv/lib/python3.12/site-packages/little_loops/loops"
    made = project(
        f"{BUILT_IN}-- {loops}/lib/apo-base.yaml --\nstates: {{⟨end:done⟩: {{terminal: true}}}}\n"
        f"-- {loops}/lib/common.yaml --\nfragments: {{⟨new:shell_exit⟩: {{key_of_a_later_release: 1}}}}\n"
    )
    assert made.rules(".loops/a.yaml") == []
    assert (made.definition("done"), made.definition("fragment")) == (["end"], ["new"])


def test_examples(tmp_path):
    def rules(name):
        root = tmp_path.resolve() / name
        shutil.copytree(Path(__file__).parents[2] / "examples" / name / ".loops", root / ".loops")
        return set(Project(root, {}).rules())

    assert rules("little-loops") == set()
    assert {"route-never-fires", "bad-interpolation", "unknown-state"} <= rules("little-loops-mistakes")


def test_every_built_in_loop_can_be_a_parent(project):
    names = [name.removesuffix(".yaml") for name in load_index()]
    made = project({f".loops/heir{number}.yaml": f"name: x\nfrom: {name}\n" for number, name in enumerate(names)})
    assert len(names) > 100 and "unknown-loop" not in made.rules()


@pytest.mark.parametrize(("release", "rules"), [("1.200.0", []), ("1.167.0", ["invalid-value", "bad-interpolation"])])
def test_what_only_the_installed_release_knows_is_no_mistake(project, release, rules):
    package = ".venv/lib/python3.12/site-packages/little_loops"
    state = "{action: 'echo ${vault.x}', evaluate: {type: judge_panel}, on_yes: z}"
    loop = f"name: a\ninitial: s\nstates:\n  s: {state}\n  z: {{terminal: true}}\n"
    made = project(
        {
            f"{package}/__init__.py": f'__version__ = "{release}"',
            f"{package}/fsm/schema.py": 'WORDS = ["judge_panel", "vault"]',
            f"{package}/loops/fresh.yaml": loop.replace("judge_panel", "undeclared"),
            ".loops/own.yaml": loop,
            ".loops/heir.yaml": "from: fresh\n",
            ".loops/slip.yaml": loop.replace("judge_panel", "judge_pannel").replace("${vault.x}", ""),
        }
    )
    assert sorted(made.rules(".loops/own.yaml")) == sorted(made.rules(".loops/heir.yaml")) == sorted(rules)
    assert made.rules(".loops/slip.yaml") == ["invalid-value"]


@pytest.mark.parametrize("name", ["main.yaml", "child.yaml", "deploy.yaml", "lib"])
def test_a_family_still_resolves_after_a_move(project, name):
    made = project(FAMILY)
    texts = made.files | made.move(f".loops/{name}", f".loops/team/{name}")
    moved = project({file.replace(f".loops/{name}", f".loops/team/{name}"): text for file, text in texts.items()})
    assert moved.rules() == made.rules()


def test_a_rename_cannot_turn_success_into_failure(project):
    made = project("-- .loops/a.yaml --\nname: a\ninitial: done\nstates:\n  ⟨:done⟩: {terminal: true}\n")
    with pytest.raises(Unavailable, match="counts as a failure"):
        made.rename("error")


def test_a_route_table_offers_quoted_verdicts(project):
    assert project(f"{FAMILY}  new:\n    route:\n      ⟨:⟩\n").accept("yes").endswith('      "yes": \n')
