"""Findings for the `{{config.a.b}}` placeholders of a command."""

import pytest

from support.little_loops import CONFIG, config_file, nested_json


@pytest.mark.parametrize(
    "text",
    [
        "{{config.project.⟨warning/unknown-placeholder:lint_cdm⟩}}",
        "{{config.⟨warning/unknown-placeholder:projcet⟩.lint_cmd}}",
        "{{config.scan.focus_dirs.⟨warning/unknown-placeholder:0⟩}}",
        "{{config.issues.categories.⟨warning/unknown-placeholder:chores⟩.prefix}}",
        "⟨hint/spaced-placeholder:{{ config.project.name }}⟩",
        "{{config.issues.categories.debt.dir}} {{config.issues.categories.epics.prefix}}",
        "{{config.product.enabled}} {{config.commands.max_refine_count}} {{config.project.build_cmd}}",
        "{{issue_id}} {{config.*}} {{config.<key>}} {{config.project.tes",
    ],
)
def test_placeholders(check, text):
    check(config_file(nested_json("issues.categories.debt", "{}")) + f"-- .claude/commands/ll/check.md --\n{text}\n")


def test_a_category_may_lie_in_the_broken_part_of_the_config(project):
    command = ".claude/commands/ll/check.md"
    sample = project({CONFIG: '{"issues": ', command: "{{config.issues.categories.debt}} {{config.isues}}"})
    assert [finding.unknown_name for finding in sample.findings(command)] == ["isues"]
