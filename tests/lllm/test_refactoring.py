"""Renaming, moving files, vendoring, and the fixes that create or move something."""

import textwrap

import pytest

from agent_config_ls.model.analysis import Unavailable
from support.lllm import BASE_CHAIN, agent, config, desk, module


def rename_clerk(project, body, others=""):
    """The changed files after renaming the agent `clerk` to `aide`, for a tactic class with this body."""
    source = f"class Mine(NativeTactic):\n    name = 'mine'\n{textwrap.indent(body, '    ')}"
    text = "tactic_type: mine\nagent_configs: [{name: ⟨:clerk⟩, model_name: m, system_prompt: Hi.}]"
    return project(config(text, module("tactics/mine.py", source) + others)).rename("aide")


def test_renaming_an_agent_takes_its_tactic_and_overrides_along(project):
    child = "-- configs/child.yaml --\nbase: default\nagent_configs: [{name: 'writer', system_prompt: A writer.}]\n"
    unrelated = "-- configs/unrelated.yaml --\nagent_configs: [{name: writer}]\n"
    changed = project(BASE_CHAIN + child + unrelated).rename("author", "writer")
    assert sorted(changed) == ["configs/child.yaml", "configs/default.yaml", "tactics/flows.py"]
    assert "{name: 'author', system_prompt: A writer.}" in changed["configs/child.yaml"]
    assert "system_prompt_path: roles/writer" in changed["configs/default.yaml"]
    assert '["author", "critic"]' in changed["tactics/flows.py"]
    assert 'self.agents["author"]' in changed["tactics/flows.py"]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("agent_group = [role.value for role in Role]", "cannot be read"),
        ("agent_group = ['clerk']\ndef call(self):\n    for n in ('clerk',): self.agents[n]", "by a variable"),
    ],
)
def test_a_rename_that_python_could_not_follow_is_refused(project, body, reason):
    with pytest.raises(Unavailable, match=reason):
        rename_clerk(project, body)


def test_a_rename_takes_subclasses_and_spares_other_objects(project):
    subclass = """
        from tactics.mine import Mine
        class Child(Mine):
            name = 'child'
            def call(self): self.agents['clerk']
        """
    body = "agent_group = ['clerk']\ndef call(self, agents):\n    self.sub.agents['clerk'], agents['clerk']"
    texts = rename_clerk(project, body, module("tactics/child.py", subclass))
    assert "self.agents['aide']" in texts["tactics/child.py"]
    assert texts["tactics/mine.py"].count("clerk") == 2


def test_renaming_an_alias_spares_the_real_name(project):
    changed = project(BASE_CHAIN).rename("tools_kit", "by_alias")
    assert sorted(changed) == ["configs/default.yaml", "lllm.toml"]
    assert changed["configs/default.yaml"].startswith("base: tools_kit:defaults\n")
    assert '"./packages/tool_kit as tools_kit"' in changed["lllm.toml"]


@pytest.mark.parametrize(
    ("mark", "name", "others", "reason"),
    [
        ("writer", "critic", "", "already"),
        ("by_alias", "desk", "", "already names a package"),
        ("by_alias", "J", '-- main.py --\nresolve_config("K:defaults")\n', "may also use `K`"),
    ],
)
def test_rename_is_refused(project, mark, name, others, reason):
    with pytest.raises(Unavailable, match=reason):
        project(BASE_CHAIN + others).rename(name, mark)


def test_moving_a_config_keeps_each_spelling(project):
    changed = project(BASE_CHAIN).move(
        "packages/tool_kit/configs/defaults.yaml", "packages/tool_kit/configs/v2/all.yml"
    )
    assert changed["configs/default.yaml"].startswith("base: K:v2/all\n")
    assert changed["configs/other.yaml"] == 'base: "kit.configs:v2/all"\n'


def test_moving_a_config_into_another_package_and_moving_a_package(project):
    sample = project(BASE_CHAIN)
    changed = sample.move("configs/default.yaml", "packages/tool_kit/configs/main.yaml")
    assert changed["configs/cheap.yaml"].startswith("base: K:main\n")
    changed = sample.move("packages/tool_kit", "kit")
    assert changed == {"lllm.toml": sample.files["lllm.toml"].replace("packages/tool_kit", "kit")}


def test_creating_a_missing_agent(project):
    body = "tactic_type: essay\n⟨:agent_configs⟩:\n  - name: writer\n    model_name: o9\n    system_prompt: Write."
    text = project(config(body)).fix("Create the agent `critic`")["configs/default.yaml"]
    assert text.endswith("  - name: critic\n    model_name: o9\n    system_prompt: Describe the task.\n")


@pytest.mark.parametrize("own_list", ["[]", "\n  - {name: writer, model_name: o9, system_prompt: Write.}"])
def test_creating_an_agent_that_a_base_has_brings_the_bases_entry(project, own_list):
    base = """
        -- configs/team.yaml --
        tactic_type: essay
        x-args: &args {top_p: 0.00001, stop: [no, "no"]}
        agent_configs:
          - {name: writer, model_name: gpt-99, system_prompt: Write.}
          - name: critic
            model_name: gpt-99
            model_args: *args
            system_prompt: |
              Judge.

                Be fair.
        """
    sample = project(config(f"base: team\n⟨:agent_configs⟩: {own_list}", base))
    with sample.temporary_text(sample.fix("Create the agent")):
        assert sample.effective("configs/default.yaml", "critic") == sample.effective("configs/team.yaml", "critic")
        assert sample.rules("configs/default.yaml") == []


def test_the_placeholders_of_a_new_agent_are_warned_of(project):
    sample = project(config("tactic_type: essay\n⟨:agent_configs⟩: []"))
    with sample.temporary_text(sample.fix("Create the agents")):
        findings = sample.findings("configs/default.yaml")
        assert [finding.rule for finding in findings] == ["unfilled-placeholder"] * 4
        assert {finding.span.text for finding in findings} == {"MODEL", "Describe the task."}


def test_creating_a_missing_base(project):
    sample = project(config("base: ⟨:team/shared⟩"))
    assert sample.fix("Create the config") == {"configs/team/shared.yaml": "global: {}\n"}


def test_moving_a_stray_key_into_model_args(project):
    sample = project(agent("⟨:temperature⟩: 0.2\nmodel_args:\n  seed: 1"))
    text = sample.fix("Move")["configs/default.yaml"]
    assert "  - name: writer\n    model_args:\n      seed: 1\n      temperature: 0.2\n" in text


def test_moving_a_key_takes_its_comment_along(project):
    sample = project(agent("⟨:max_tokens⟩: 4000  # enough\nmodel_args:\n  seed: 1"))
    assert "context_manager" not in sample.message()
    assert "      seed: 1\n      max_tokens: 4000  # enough\n" in sample.fix("Move")["configs/default.yaml"]


def test_vendoring_changes_no_effective_value(project):
    sample = project(BASE_CHAIN)
    before = sample.effective("configs/cheap.yaml")
    texts = sample.fix("Vendor", "by_alias")
    assert texts["configs/default.yaml"].startswith("base: vendor/K-defaults\n")
    sample.write(texts)
    assert sample.effective("configs/cheap.yaml") == before


def test_vendoring_from_the_manifest(project):
    manifest = '-- lllm.toml --\n[dependencies]\npackages = ["⟨:packages/tool_kit⟩ as K"]\n'
    sample = project(desk(manifest + "-- packages/tool_kit/configs/default.yaml --\nrounds: 2"))
    assert list(sample.fix("Vendor `K:default`")) == ["configs/vendor/K.yaml"]
