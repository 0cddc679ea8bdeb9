"""Agents, names, models and prompts that a config lacks."""

import pytest

from support.lllm import config

TEAM = """
    -- configs/team.yaml --
    tactic_type: essay
    agent_configs:
      - {name: writer, model_name: gpt-99, system_prompt: Write.}
      - {name: critic, model_name: gpt-99, system_prompt: Judge.}
    """


def test_child_lists_one_agent_expecting_a_merge_by_name(check):
    sample = check(
        config(
            """
            base: team
            ⟨error/missing-agent:agent_configs⟩:
              - name: ⟨error/missing-prompt:writer⟩
                model_name: gpt-99-mini
            """,
            TEAM,
        )
    )
    assert all("replaces" in finding.message for finding in sample.findings("configs/default.yaml"))


def test_an_inherited_agent_that_loses_its_model(check):
    others = """
        -- configs/parent.yaml --
        global: {model_name: gpt-99}
        agent_configs: [{name: writer, system_prompt: Write.}]
        """
    check(config("⟨error/missing-model:base⟩: parent\nglobal: {model_name: null}", others))


@pytest.mark.parametrize(
    "entry",
    [
        "{name: ⟨error/missing-model:writer⟩, system_prompt: Write.}",
        "{name: ⟨error/missing-prompt:writer⟩, model_name: gpt-99}",
        "⟨error/missing-key:{model_name: gpt-99, system_prompt: Write.}⟩",
        "{name: ⟨error/wrong-type:no⟩, model_name: gpt-99, system_prompt: Write.}",
        "{⟨error/unknown-key:nmae⟩: writer, model_name: gpt-99, system_prompt: Write.}",
        "{name: writer, ⟨error/unknown-key:modle_name⟩: gpt-99, system_prompt: Write.}",
        "{name: writer, ⟨error/unknown-key:model⟩: gpt-99, system_prompt: Write.}",
        "⟨error/wrong-type:writer⟩",
    ],
)
def test_incomplete_agent(check, entry):
    check(config(f"agent_configs:\n  - {entry}"))


def test_misspelt_agent_name(check):
    sample = check(
        config("""
        tactic_type: essay
        global: {model_name: gpt-99, system_prompt: Help.}
        agent_configs: [{name: ⟨error/missing-agent:writter⟩}, {name: critic}]
        """)
    )
    assert "{name: writer}" in sample.fix("Change to", "error/missing-agent")["configs/default.yaml"]


def test_agent_that_yaml_reads_as_a_boolean(check):
    others = """
        -- tactics/vote.py --
        from lllm.runtimes.native import NativeTactic
        class Vote(NativeTactic):
            name = "vote"
            agent_group = ["no"]
            def call(self, task): ...
        """
    body = "tactic_type: vote\nagent_configs: [{name: ⟨error/missing-agent:no⟩, model_name: m, system_prompt: Vote.}]"
    assert "Without quotes" in check(config(body, others)).message()


def test_missing_settings_are_reported_only_where_nothing_inherits(project):
    sample = project(config("agent_configs: [{name: a, system_prompt: Hi.}]"))
    assert sample.rules() == ["missing-model"]
    sample.write({"configs/live.yaml": "base: default\nglobal: {model_name: gpt-99}\n"})
    assert sample.rules() == []
