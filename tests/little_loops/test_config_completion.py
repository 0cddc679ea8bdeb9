"""Completion in a little-loops config, its local file and placeholders."""

import json

import pytest

from support.little_loops import (
    CONFIG,
    LOCAL,
)


class TestCompletion:
    @pytest.mark.parametrize(
        ("text", "label", "result"),
        [
            ("{⟨:⟩}", "scan", {"scan": {}}),
            ('{"cli": {"⟨:co⟩"}}', "color", {"cli": {"color": True}}),
            ('{\n  "⟨:sc⟩\n  "cli": {}\n}', "scan", {"scan": {}, "cli": {}}),
            ('{\n  "cli": {}\n  ⟨:sc⟩\n}', "scan", {"cli": {}, "scan": {}}),
            ('{"cli": {"color": ⟨:⟩}}', "false", {"cli": {"color": False}}),
            ('{"hooks": {"host": "⟨:⟩\n}}', "codex", {"hooks": {"host": "codex"}}),
            ('{"events": {"transports": ["jsonl", ⟨:⟩]}}', "otel", {"events": {"transports": ["jsonl", "otel"]}}),
            ('{"project": {"src_dir": "⟨:⟩"}}', "app", {"project": {"src_dir": "app"}}),
            ('{"extensions": ["app.hooks:⟨:⟩"]}', "Audit", {"extensions": ["app.hooks:Audit"]}),
        ],
    )
    @pytest.mark.parametrize("crlf", [False, True])
    def test_accepting_leaves_valid_json(self, project, text, label, result, crlf):
        sample = project(f"-- {CONFIG} --\n{text}\n-- app/hooks.py --\nclass Audit: ...\n", crlf=crlf)
        assert json.loads(sample.accept(label)) == result

    def test_keys_that_are_present_or_old_are_not_offered(self, project):
        offered = project(f'-- {CONFIG} --\n{{"parallel": {{"max_workers": 1, "⟨:⟩"}}}}\n').completions()
        assert {"timeout_per_issue", "timeout_seconds", "max_workers"} & offered.keys() == {"timeout_per_issue"}

    @pytest.mark.parametrize("rest", ["---\n", "", "\n# Notes\n\nSome prose.\n"])
    def test_front_matter_closed_or_not(self, project, rest):
        sample = project(f"-- {LOCAL} --\n---\nparallel:\n  ⟨:max⟩\n{rest}")
        assert sample.accept("max_workers") == f"---\nparallel:\n  max_workers: \n{rest}"

    def test_nothing_in_the_prose(self, project):
        assert project(f"-- {LOCAL} --\n---\nscan: {{}}\n---\n⟨:par⟩\n").completions() == {}

    def test_placeholder_through_a_custom_category(self, project):
        sample = project(
            f'-- {CONFIG} --\n{{"issues": {{"categories": {{"debt": {{}}}}}}}}\n'
            "-- .claude/commands/ll/file.md --\n{{config.issues.categories.⟨:d⟩.dir}}\n"
        )
        assert set(sample.completions()) == {"debt", "bugs", "features", "enhancements", "epics"}
        assert sample.accept("debt") == "{{config.issues.categories.debt.dir}}\n"
