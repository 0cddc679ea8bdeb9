"""Findings in `ll-config.json` and `ll.local.md`. Each severity follows what little-loops 1.167.0 does."""

import pytest

from support.little_loops import CONFIG, LOCAL, config_file, local_file, nested_json


@pytest.mark.parametrize(
    "text",
    [
        '{"scan": {}⟨error/syntax-error:,⟩}',
        '⟨error/syntax-error:// Ours⟩\n{"scan": {}}',
        "⟨error/syntax-error:⟩",
        "⟨error/wrong-type:[]⟩",
        "⟨error/wrong-type:null⟩",
        '{"sync": ⟨error/wrong-type:false⟩}',
        '{"scan": ⟨error/wrong-type:null⟩}',
        '{"issues": {"categories": {"bugs": ⟨error/wrong-type:"BUG"⟩}}}',
    ],
)
def test_json_that_does_not_load(check, text):
    check(config_file(text))


def test_byte_order_mark_fails_the_json_and_drops_the_overrides(project):
    sample = project(config_file("{}") + local_file("sync: false"), bom=True)
    assert sample.rules(CONFIG) == ["byte-order-mark"]
    assert sample.rules(LOCAL) == ["dropped-overrides"]


@pytest.mark.parametrize("layer", [config_file, local_file])
@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("issues.next_issue.strategy", '⟨error/invalid-value:"priority-first"⟩'),
        ("issues.next_issue.sort_keys", '[{"key": ⟨error/invalid-value:"prority"⟩}]'),
        ("issues.next_issue.sort_keys", '[{"key": "effort", "direction": ⟨error/invalid-value:"down"⟩}]'),
        ("issues.next_issue.sort_keys", '[⟨error/missing-key:{"direction": "asc"}⟩]'),
        ("issues.next_issue.sort_keys", '[{"key": ⟨error/wrong-type:null⟩}]'),
        ("issues.next_issue.sort_keys", '⟨error/wrong-type:"effort"⟩'),
        ("loops.run_defaults.show_diagrams", '⟨error/invalid-value:"clear"⟩'),
        ("loops.run_defaults.delay", "⟨error/invalid-value:-1⟩"),
        ("loops.run_defaults.delay", "⟨error/wrong-type:true⟩"),
        ("orchestration.model_hints", '{⟨error/unknown-key:"claude"⟩: {}}'),
        ("orchestration.model_hints.codex", '{⟨error/unknown-key:"fast"⟩: "small"}'),
        ("orchestration.model_hints.codex.burst", "⟨error/invalid-value:true⟩"),
        ("orchestration.model_hints.codex.burst", '⟨error/invalid-value:" "⟩'),
        ("project.src_dir", '⟨error/wrong-type:["app"]⟩'),
        ("project.src_dir", "⟨error/wrong-type:true⟩"),
        ("mcp.http.port", '⟨error/wrong-type:"http"⟩'),
        ("history.effort_fields", "⟨error/wrong-type:3⟩"),
        ("design_tokens.path", "⟨error/wrong-type:3⟩"),
        ("project.src_dir", "⟨warning/wrong-type:false⟩"),
        ("mcp.http.port", '⟨warning/wrong-type:"8080"⟩'),
        ("issues.categories", "⟨warning/wrong-type:[]⟩"),
        ("product", "⟨warning/wrong-type:false⟩"),
        ("history.backend", '⟨warning/wrong-type:"libsql"⟩'),
        ("parallel.use_feature_branches", '⟨warning/wrong-type:"false"⟩'),
        ("parallel.max_workers", "⟨warning/invalid-value:32⟩"),
        ("issues.capture_template", '⟨warning/invalid-value:"minmal"⟩'),
        ("scan.focus_dirs", '⟨warning/wrong-type:"src/"⟩'),
        ("parallel", '{⟨warning/unknown-key:"max_wokers"⟩: 4}'),
        ("continuation", '{⟨warning/unknown-key:"auto_detect_on_session_start"⟩: true}'),
        ("loops", '{⟨warning/unknown-key:"throttle"⟩: {"hard_max": 12}}'),
        ("parallel", '{"max_workers": 1, ⟨warning/duplicate-key:"max_workers"⟩: 2}'),
        ("issues.categories", '{⟨warning/partial-category:"features"⟩: {"dir": "stories"}}'),
        ("issues.categories", '{⟨warning/partial-category:"enhancements"⟩: {"prefix": "ENH"}}'),
        ("documents.categories", '{⟨warning/missing-key:"design"⟩: {"description": "Plans"}}'),
        ("events.transports", '[⟨warning/invalid-value:"jsonll"⟩]'),
        ("events.transports", '[⟨warning/incomplete-feature:"webhook"⟩]'),
        ("documents", '{⟨warning/incomplete-feature:"enabled"⟩: true}'),
        ("sync", '{⟨info/incomplete-feature:"enabled"⟩: true, "github": {}}'),
        ("design_tokens.path", '⟨warning/incomplete-feature:"tokens"⟩'),
        ("next.loop_history", '{⟨warning/invalid-value:"weights"⟩: {"frequency": 0, "recency": 0, "success": 0}}'),
        ("extensions", '[⟨warning/malformed-extension:"notify.Notifier"⟩]'),
        ("extensions", '[⟨warning/malformed-extension:"hooks/audit.py:Audit"⟩]'),
        ("parallel", '{⟨hint/deprecated-key:"timeout_seconds"⟩: 900}'),
        ("issues", '{⟨hint/deprecated-key:"completed_dir"⟩: "done"}'),
        ("events.sqlite", '{⟨hint/deprecated-key:"path"⟩: "events.db"}'),
        ("product.goals_file", '"⟨hint/absent-input:docs/goals.md⟩"'),
    ],
)
def test_mistake_in_either_layer(check, layer, path, value):
    check(layer(nested_json(path, value)))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("issues.categories", '{"bugs": {"dir": "faults"}, "tech-debt": {}}'),
        ("loops.run_defaults.delay", "NaN"),
        ("orchestration.model_hints", "null"),
        ("mcp.transport_policy.http", "null"),
        ("history.automation_pruning.enabled", "false"),
        ("design_tokens", '{"enabled": false}'),
        ("design_tokens", '{"source": "design_md"}'),
        ("extensions", '["installed_elsewhere.hooks:Audit"]'),
        ("automation", '{"state_file": "absent/state.json", "worktree_base": "../trees"}'),
        ("scan.focus_dirs", '["packages/*/src"]'),
    ],
)
def test_what_works_has_no_finding(project, path, value):
    assert project(config_file(nested_json(path, value))).findings() == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"worktree_copy_files": []}', "It belongs under `parallel`."),
        ('{"parallel.max_workers": 1}', "is one key, not a path"),
        (nested_json("scan.focus_dirs", '"src/"'), "each character of the text"),
        (nested_json("commands.tdd_mode", '"false"'), "any text counts as true"),
        (nested_json("parallel.max_workers", "null"), "the default does not apply"),
        (nested_json("mcp.http.port", '"8080"'), "reads it as `8080`"),
        (nested_json("history.backend.url", "7"), "The default is used instead."),
        (nested_json("next.loop_histroy", "{}"), "`ll-loop next-loop` refuses"),
        (nested_json("issues.categories.epics", "{}"), "Add `prefix: EPIC` and `action: coordinate`."),
    ],
)
def test_message_says_what_happens(project, text, words):
    assert words in project(config_file(text)).message()


class TestFileLocations:
    def test_config_in_the_old_folder_is_not_read_so_nothing_in_it_fails(self, check):
        sample = check('-- .claude/ll-config.json --\n⟨warning/unread-config:{⟩\n"sync": ⟨warning/wrong-type:false⟩}\n')
        assert sample.effective(".claude/ll-config.json")["sync"]["enabled"] is False

    def test_root_config_is_hidden_by_the_one_in_ll(self, check):
        check(
            config_file("{}") + '-- ll-config.json --\n⟨warning/unread-config:{⟩\n"scan": {}⟨warning/syntax-error:,⟩}\n'
        )

    def test_host_config_stands_alone_under_the_local_file(self, check):
        sample = check(
            config_file(nested_json("project.lint_cmd", '"flake8"'))
            + '-- .codex/ll-config.json --\n{"project": {"name": "desk"}}\n'
            + local_file("project: {test_cmd: tox}")
        )
        section = sample.effective(".codex/ll-config.json")["project"]
        assert section["name"] == "desk"
        assert section["lint_cmd"] == "ruff check ."
        assert section["test_cmd"] == "tox"

    @pytest.mark.parametrize("file", ["README.md", "ll.local.md", ".claude/commands/deploy.md", ".ll/state.json"])
    def test_other_files_get_nothing(self, project, file):
        assert project(f"-- {file} --\n{{{{config.nothing}}}}\n").analysis(file) is None


class TestLayers:
    def test_a_mistake_that_the_override_hides_is_a_warning(self, check):
        sample = check(config_file('{"sync": ⟨warning/wrong-type:false⟩}') + local_file("sync: {enabled: false}"))
        assert "ll.local.md" in sample.message()

    def test_nulls_delete_at_any_depth(self, check):
        check(
            config_file('{"commands": {"tdd_mode": true}}')
            + local_file("commands:\nissues: {next_issue: {strategy: ~}}")
        )

    def test_a_misspelt_null_deletes_nothing(self, check):
        check(local_file("orchestration: {model_hints: {⟨warning/unknown-key:codx⟩: ~}}"))

    def test_one_layer_completes_the_other(self, check):
        check(
            config_file(
                '{"events": {"transports": ["webhook"]}, "documents": {"categories": {"design": {"files": []}}}}'
            )
            + local_file("events: {webhook: {url: 'https://example.com'}}\ndocuments: {categories: {design: {}}}")
        )

    def test_broken_json_brings_no_findings_to_the_local_file(self, check):
        check(config_file("⟨error/syntax-error:{⟩") + local_file("events: {transports: [webhook]}"))

    def test_keys_that_yaml_does_not_read_as_text(self, check):
        check(local_file('cli: {colors: {fsm_edge_labels: {⟨warning/wrong-type:yes⟩: "36"}}}'))
        check(local_file("issues: {categories: {⟨error/wrong-type:2026⟩: {prefix: OLD}}}"))


def test_extension_class_is_looked_for_in_the_root_and_in_src_dir(check):
    extensions = '"hooks:⟨warning/unknown-python-name:Audti⟩", "team.⟨warning/unknown-python-name:mial⟩:Mailer"'
    check(
        config_file(f'{{"extensions": [{extensions}, "hooks:Audit", "team.mail:Mailer"]}}')
        + "-- hooks.py --\nclass Audit: ...\n-- src/team/__init__.py --\n-- src/team/mail.py --\nclass Mailer: ...\n"
    )


def test_design_tokens(check):
    check(config_file('{⟨warning/incomplete-feature:"design_tokens"⟩: {}}'))
    check(config_file('{"design_tokens": {}}') + "-- DESIGN.md --\n")
    profile = "-- .ll/design-tokens/profiles/warm/semantic.json --\n{}\n"
    check(config_file(nested_json("design_tokens.active", '⟨warning/incomplete-feature:"wram"⟩')) + profile)


@pytest.mark.parametrize(
    ("before", "title", "after"),
    [
        ('{"scan": {}⟨:,⟩}', "Remove the comma", '{"scan": {}}'),
        ('{"scan": {"focus_dirs": ⟨:"a/, b/"⟩}}', "Make it a list", '{"scan": {"focus_dirs": ["a/", "b/"]}}'),
    ],
)
def test_fixes_in_json(project, before, title, after):
    assert project(config_file(before)).fix(title) == {CONFIG: f"{after}\n"}
