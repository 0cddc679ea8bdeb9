"""Effective values, hover, navigation, completion and refactoring in LLLM packages."""

import pytest

from agent_config_ls.model.analysis import Unavailable
from support.lllm import agent, config, desk

CHAIN = desk("""
    -- packages/tool_kit/configs/defaults.yaml --
    global:
      ⟨first_model:model_name⟩: gpt-4o
      model_args: {temperature: 0.1, top_p: 0.9}
    -- configs/default.yaml --
    base: ⟨by_alias:K:defaults⟩
    tactic_type: ⟨tactic:essay⟩
    global:
      ⟨second_model:model_name⟩: o3
      tools: [⟨tool:desk.tools:web/fetch⟩, ⟨method:desk.tactics:essay#outline⟩]
    agent_configs:
      - name: ⟨writer:writer⟩
        system_prompt_path: ⟨prompt:roles/writer⟩
        model_args: {temperature: 0.7}
        skills: ⟨skill:house-tone⟩
        proxy: {activate_proxies: [⟨proxy:market⟩]}
      - name: critic
        system_prompt: Judge.
        tools: []
    -- configs/cheap.yaml --
    base: ⟨base:default⟩
    global:
      ⟨third_model:model_name⟩: gpt-4o-mini
      model_args: {temperature: 0.3}
    -- configs/other.yaml --
    base: "⟨by_name:kit.configs:defaults⟩"
    """)


def test_an_agents_own_value_beats_a_childs_global_and_lists_replace(project):
    made = project(CHAIN)
    writer, critic = (made.effective("configs/cheap.yaml", name) for name in ("writer", "critic"))
    assert (writer["model_name"], writer["model_args"]) == ("gpt-4o-mini", {"temperature": 0.7, "top_p": 0.9})
    assert (critic["tools"], critic["model_args"]["temperature"], critic["max_interrupt_steps"]) == ([], 0.3, 5)
    assert (writer["skills"], writer["proxy"]["exec_env"]) == (["house-tone"], "interpreter")
    assert "base" not in made.effective("configs/cheap.yaml")


def test_a_merge_key_is_shallow(project):
    made = project(
        config("""
        x-common: &common {model_name: m, system_prompt: Hi., model_args: {temperature: 1, top_p: 1}}
        agent_configs:
          - {<<: *common, name: a, model_args: {temperature: 0}}
        """)
    )
    assert made.effective("configs/default.yaml", "a")["model_args"] == {"temperature": 0}


def test_an_unknown_key_leaks_to_the_agents_that_share_model_args(project):
    made = project(
        config("""
        global: {model_name: m, system_prompt: Hi., model_args: {seed: 1}}
        agent_configs: [{name: a, seed: 2}, {name: b}, {name: c, model_args: {}}]
        """)
    )
    assert [made.effective("configs/default.yaml", name)["model_args"]["seed"] for name in "abc"] == [2, 2, 1]


def test_no_effective_config_without_its_base(project):
    with pytest.raises(Unavailable, match="no config `gone`"):
        project(config("base: gone")).effective("configs/default.yaml")


@pytest.mark.parametrize(
    ("mark", "shows"),
    [
        ("writer", ["o3", "temperature: 0.7", "top_p: 0.9", "defaults.yaml:3", "default"]),
        ("base", ["cheap", "default", "K:defaults", "gpt-4o-mini"]),
        ("third_model", ["LiteLLM", "Overrides", "o3", "default.yaml#L4", "defaults.yaml#L2"]),
        ("prompt", ["Write about {topic}."]),
        ("tool", ["Fetch one page."]),
        ("method", ["Plan an essay."]),
        ("tactic", ["`writer` and `critic`"]),
        ("skill", ["Our voice."]),
        ("proxy", ["Daily prices."]),
    ],
)
def test_hover(project, mark, shows):
    text = project(CHAIN).hover(mark)
    assert [words for words in shows if words not in text] == []


@pytest.mark.parametrize(
    ("mark", "target"),
    [
        ("base", "configs/default.yaml:1"),
        ("by_alias", "packages/tool_kit/configs/defaults.yaml:1"),
        ("third_model", "second_model"),
        ("second_model", "first_model"),
        ("prompt", "writer_prompt"),
        ("tool", "fetch_function"),
        ("method", "outline_method"),
        ("tactic", "essay_class"),
        ("writer", "grouped_writer"),
        ("proxy", "market_class"),
        ("skill", ".agents/skills/tone/SKILL.md:1"),
    ],
)
def test_definition(project, mark, target):
    assert project(CHAIN).definition(mark) == [target]


def test_definition_of_a_dependency(project):
    made = project(desk('-- lllm.toml --\n[dependencies]\npackages = ["⟨:packages/tool_kit⟩ as K"]'))
    assert made.definition() == ["packages/tool_kit/lllm.toml:1"]


def test_references_join_all_spellings(project):
    made = project(CHAIN)
    assert made.references("by_name") == made.references("first_model") == ["by_alias", "by_name"]
    assert made.references("tactic") == ["method", "tactic"]


def test_implementations_are_the_overriding_keys(project):
    assert project(CHAIN).implementations("first_model") == ["second_model", "third_model"]


def test_inlay_hints(project):
    made = project(CHAIN)
    assert (7, "inherits o3") in made.hints("configs/default.yaml")
    assert made.hints("configs/cheap.yaml") == [(3, "overrides o3"), (4, "overrides 0.1")]


def test_graphs(project):
    made = project(CHAIN)
    assert made.analysis("configs/cheap.yaml").graph().edges == [
        ("cheap", "default", "base"),
        ("default", "K:defaults", "base"),
    ]
    assert made.analysis("lllm.toml").graph().edges == [("desk", "kit", "as K")]
    assert project(config("base: default")).analysis("configs/default.yaml").graph().edges == [
        ("default", "default", "base")
    ]
    assert project(config("base: gone")).analysis("configs/default.yaml").graph().nodes["gone"] == "not found"


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("system_prompt_path: ⟨:⟩", {"roles/writer", "K:scout/system"}),
        ("system_prompt_path: kit:⟨:⟩", {"roles/writer", "kit:scout/system"}),
        ("system_prompt_path: desk.prompts:⟨:⟩", {"desk.prompts:roles/writer", "K.prompts:scout/system"}),
        ("skills: [⟨:⟩]", {"house-tone"}),
        ("api_type: ⟨:⟩", {"completion", "response"}),
        ("proxy: {activate_proxies: [⟨:⟩]}", {"market"}),
        ("context_manager: {type: ⟨:⟩}", {"default", "none"}),
        ("context_manager: {type: default, ⟨:⟩}", {"max_tokens"}),
        (
            "tools:\n  - K.tools:search\n  - ⟨:⟩",
            {"desk.tools:web/fetch", "desk.tactics:essay#outline", "desk.tactics:essay#polish", "desk.proxies:market"},
        ),
    ],
)
def test_completion_in_an_agent(project, line, labels):
    assert set(project(agent(line)).completions()) == labels


@pytest.mark.parametrize(
    ("typed", "label", "result"),
    [
        ("system_prompt_path: roles/⟨:⟩", "roles/writer", "system_prompt_path: roles/writer"),
        ('system_prompt_path: "K:⟨:⟩"', "K:scout/system", 'system_prompt_path: "K:scout/system"'),
        ("tools: desk.⟨:⟩", "desk.tools:web/fetch", "tools: desk.tools:web/fetch"),
        ("tools: desk.tactics:essay#⟨:⟩", "desk.tactics:essay#polish", "tools: desk.tactics:essay#polish"),
        ("max_llm⟨:⟩", "max_llm_recall", "max_llm_recall: "),
    ],
)
def test_accepted_completion(project, typed, label, result):
    assert f"    {result}" in project(agent(typed)).accept(label).splitlines()


def test_base_completion_leaves_out_what_would_close_a_cycle(project):
    made = project(CHAIN.replace("⟨by_alias:K:defaults⟩", "⟨:⟩"))
    assert set(made.completions()) == {"other", "K:defaults"}


def test_completion_inside_a_dependency_names_its_package(project):
    made = project(desk("-- packages/tool_kit/configs/a.yaml --\nglobal:\n  system_prompt_path: ⟨:⟩"))
    assert set(made.completions()) == {"kit:scout/system"}


def test_agent_names_come_from_the_tactic_and_the_bases(project):
    others = "-- configs/parent.yaml --\ntactic_type: essay\nagent_configs: [{name: scout}]"
    made = project(config("base: parent\nagent_configs:\n  - name: writer\n  - name: ⟨:⟩", others))
    assert set(made.completions()) == {"critic", "scout"}


def test_with_no_tactic_type_agent_names_come_from_every_tactic(project):
    assert set(project(config("agent_configs:\n  - name: ⟨:⟩")).completions()) == {"writer", "critic"}


def test_key_completion(project):
    assert {"base", "global", "agent_configs", "tactic_type"} <= set(project(config("⟨:⟩")).completions())
    in_global = set(project(config("global:\n  model_name: m\n  ⟨:⟩")).completions())
    assert "skills" in in_global
    assert not {"name", "model_name"} & in_global


@pytest.mark.parametrize(
    ("manifest", "offered", "left_out"),
    [
        ("[package]\n[⟨:⟩]", "prompts", "package"),
        ("[prompts]\n⟨:⟩", "paths", "folders"),
        ('[prompts]\npaths = ["./⟨:⟩"]', "./prompts", "./lllm.toml"),
        ('[dependencies]\npackages = ["⟨:⟩"]', "packages/tool_kit", "prompts"),
    ],
)
def test_completion_in_a_manifest(project, manifest, offered, left_out):
    labels = project(desk(f"-- lllm.toml --\n{manifest}")).completions()
    assert offered in labels
    assert left_out not in labels


def test_renaming_an_agent_takes_its_tactic_and_its_namesakes_along(project):
    heir = "-- configs/heir.yaml --\nbase: default\nagent_configs: [{name: 'writer', system_prompt: A writer.}]\n"
    apart = "-- configs/apart.yaml --\nagent_configs: [{name: writer}]\n"
    changed = project(CHAIN + heir + apart).rename("author", "writer")
    assert sorted(changed) == ["configs/default.yaml", "configs/heir.yaml", "tactics/flows.py"]
    assert "{name: 'author', system_prompt: A writer.}" in changed["configs/heir.yaml"]
    assert "system_prompt_path: roles/writer" in changed["configs/default.yaml"]
    assert '["author", "critic"]' in changed["tactics/flows.py"]
    assert 'self.agents["author"]' in changed["tactics/flows.py"]


def test_renaming_an_alias_spares_the_real_name(project):
    changed = project(CHAIN).rename("tools_kit", "by_alias")
    assert sorted(changed) == ["configs/default.yaml", "lllm.toml"]
    assert changed["configs/default.yaml"].startswith("base: tools_kit:defaults\n")
    assert '"./packages/tool_kit as tools_kit"' in changed["lllm.toml"]


@pytest.mark.parametrize(
    ("mark", "name", "others", "reason"),
    [
        ("writer", "critic", "", "already"),
        ("prompt", "author", "", "defined in Python"),
        ("base", "main", "", "move the file"),
        ("by_alias", "desk", "", "already names a package"),
        ("by_alias", "J", '-- main.py --\nresolve_config("K:defaults")\n', "uses this alias too"),
    ],
)
def test_rename_is_refused(project, mark, name, others, reason):
    with pytest.raises(Unavailable, match=reason):
        project(CHAIN + others).rename(name, mark)


def test_moving_a_config_keeps_each_spelling(project):
    changed = project(CHAIN).move("packages/tool_kit/configs/defaults.yaml", "packages/tool_kit/configs/v2/all.yml")
    assert changed["configs/default.yaml"].startswith("base: K:v2/all\n")
    assert changed["configs/other.yaml"] == 'base: "kit.configs:v2/all"\n'


def test_moving_a_config_into_another_package_and_moving_a_package(project):
    made = project(CHAIN)
    changed = made.move("configs/default.yaml", "packages/tool_kit/configs/main.yaml")
    assert changed["configs/cheap.yaml"].startswith("base: K:main\n")
    assert made.move("packages/tool_kit", "kit") == {
        "lllm.toml": made.files["lllm.toml"].replace("packages/tool_kit", "kit")
    }


def test_creating_a_missing_agent(project):
    body = "tactic_type: essay\n⟨:agent_configs⟩:\n  - name: writer\n    model_name: o3\n    system_prompt: Write."
    text = project(config(body)).fix("Create the agent `critic`")["configs/default.yaml"]
    assert text.endswith("  - name: critic\n    model_name: o3\n    system_prompt: Describe the task.\n")


def test_creating_a_missing_base(project):
    made = project(config("base: ⟨:team/shared⟩"))
    assert made.fix("Create the config") == {"configs/team/shared.yaml": "global: {}\n"}


def test_moving_a_stray_key_into_model_args(project):
    made = project(agent("⟨:temperature⟩: 0.2\nmodel_args:\n  seed: 1"))
    assert (
        "  - name: writer\n    model_args:\n      seed: 1\n      temperature: 0.2\n"
        in made.fix("Move")["configs/default.yaml"]
    )


def test_vendoring_changes_no_effective_value(project):
    made = project(CHAIN)
    before, texts = made.effective("configs/cheap.yaml"), made.fix("Vendor", "by_alias")
    assert texts["configs/default.yaml"].startswith("base: vendor/K-defaults\n")
    made.write(texts)
    assert made.effective("configs/cheap.yaml") == before


def test_vendoring_from_the_manifest(project):
    manifest = '-- lllm.toml --\n[dependencies]\npackages = ["⟨:packages/tool_kit⟩ as K"]\n'
    made = project(desk(manifest + "-- packages/tool_kit/configs/default.yaml --\nrounds: 2"))
    assert list(made.fix("Vendor `K:default`")) == ["configs/vendor/K.yaml"]


def test_hover_on_a_model_argument_that_overrides_nothing(project):
    assert "In effect: `7`" in project(config("global: {model_args: {⟨:seed⟩: 7}}")).hover()
