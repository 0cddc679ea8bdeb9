"""What a manifest may say, and the mistakes that are reported in one."""

import pytest

from support.lllm import agent, desk


@pytest.mark.parametrize(
    "manifest",
    [
        'configs = ⟨error/wrong-type:["configs"]⟩',
        "[prompts]\npaths = [⟨error/wrong-type:7⟩]",
        '[prompts]\npaths = [{path = "prompts", prefix = ⟨error/wrong-type:2⟩}]',
        "[package]\nname = ⟨error/wrong-type:{}⟩",
        "[package]\nname = ⟨error/wrong-type:[]⟩",
        '[package]\nname = ⟨error/wrong-type:["desk"]⟩\nversion = ⟨warning/wrong-type:1.0⟩',
        '[prompts]\npaths = [⟨error/missing-key:{prefix = "v1"}⟩]',
        '[prompts]\npaths = ["⟨warning/missing-path:promts⟩", "⟨warning/missing-path:prompts/*⟩"]',
        '[prompts]\npaths = ["⟨warning/missing-path:prompts/roles.py⟩"]',
        '[prompts]\npaths = ["⟨warning/missing-path:prompts as v1⟩"]',
        '[prompts]\npaths = ⟨warning/wrong-type:"prompts"⟩',
        '[prompts]\n⟨warning/unknown-key:folders⟩ = ["prompts"]',
        '[⟨warning/unknown-key:prompt⟩]\npaths = ["assets"]',
        '[⟨warning/unknown-key:config⟩]\npaths = ["assets"]',
        '[dependencies]\n⟨warning/unknown-key:paths⟩ = ["packages/tool_kit"]',
        '[dependencies]\npackages = ["⟨warning/missing-path:packages⟩"]',
        '[dependencies]\npackages = ["⟨warning/missing-path:packages/tool_kit under K⟩"]',
        '[dependencies]\npackages = ["⟨warning/missing-path:packages/tool_kit/lllm.toml⟩"]',
        '[package]\nname = "kit"\n[dependencies]\npackages = ["⟨warning/duplicate-package:packages/tool_kit⟩"]',
        '[⟨info/python-in-section:scripts⟩]\npaths = ["tools"]',
    ],
)
def test_mistake_in_a_manifest(check, manifest):
    check(desk(f"-- lllm.toml --\n{manifest}\n-- assets/logo.txt --"))


def test_a_section_that_is_a_list_of_tables(project):
    assert project({"lllm.toml": '[[configs]]\npaths = ["configs"]'}).rules() == ["wrong-type"]


def test_paths_as_a_string_registers_nothing_and_may_scan_the_disk(project):
    sample = project(agent("system_prompt_path: roles/writer", '-- lllm.toml --\n[prompts]\npaths = "prompts/"'))
    assert sample.rules("configs/default.yaml") == ["unknown-prompt"]
    assert "whole file system" in sample.findings("lllm.toml")[0].message


def test_own_and_later_keys_of_a_manifest_are_left_alone(project):
    manifest = """
        owner = "data team"
        [package]
        org = "acme"
        authors = ["A. Writer"]
        manifest_version = 2
        [tactics.essay]
        entry = "flows:Essay"
        [docs]
        path = "README.md"
        [requirements]
        packages = ["httpx"]
        [config]
        schema = "a.json"
        [[runs]]
        name = "smoke"
        [_notes]
        paths = 7
        """
    assert project({"lllm.toml": manifest}).findings() == []
