"""Completion in agent configs and manifests."""

import pytest

from support.lllm import BASE_CHAIN, agent, config, desk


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
    sample = project(BASE_CHAIN.replace("⟨by_alias:K:defaults⟩", "⟨:⟩"))
    assert set(sample.completions()) == {"other", "K:defaults"}


def test_completion_inside_a_dependency_names_its_package(project):
    sample = project(desk("-- packages/tool_kit/configs/a.yaml --\nglobal:\n  system_prompt_path: ⟨:⟩"))
    assert set(sample.completions()) == {"kit:scout/system"}


def test_agent_names_come_from_the_tactic_and_the_bases(project):
    others = "-- configs/parent.yaml --\ntactic_type: essay\nagent_configs: [{name: scout}]"
    sample = project(config("base: parent\nagent_configs:\n  - name: writer\n  - name: ⟨:⟩", others))
    assert set(sample.completions()) == {"critic", "scout"}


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
