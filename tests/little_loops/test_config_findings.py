"""Findings in `ll-config.json` and `ll.local.md`. Each verdict is that of little-loops 1.167.0."""

import pytest

CONFIG, LOCAL = ".ll/ll-config.json", ".ll/ll.local.md"


def config(text):
    return f"-- {CONFIG} --\n{text}\n"


def local(text):
    return f"-- {LOCAL} --\n---\n{text}\n---\n"


def nested(path, value):
    """JSON text, which is also YAML."""
    for key in reversed(path.split(".")):
        value = f'{{"{key}": {value}}}'
    return value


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
    check(config(text))


def test_byte_order_mark_fails_the_json_and_drops_the_overrides(project):
    made = project(config("{}") + local("sync: false"), bom=True)
    assert (made.rules(CONFIG), made.rules(LOCAL)) == (["byte-order-mark"], ["dropped-overrides"])


@pytest.mark.parametrize("layer", [config, local])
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
    check(layer(nested(path, value)))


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
    assert project(config(nested(path, value))).findings() == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"worktree_copy_files": []}', "It belongs under `parallel`."),
        ('{"parallel.max_workers": 1}', "is one key, not a path"),
        (nested("scan.focus_dirs", '"src/"'), "character by character"),
        (nested("commands.tdd_mode", '"false"'), "any text for true"),
        (nested("parallel.max_workers", "null"), "the default does not apply"),
        (nested("mcp.http.port", '"8080"'), "reads it as `8080`"),
        (nested("history.backend.url", "7"), "The default is used instead."),
        (nested("next.loop_histroy", "{}"), "`ll-loop next-loop` refuses"),
        (nested("issues.categories.epics", "{}"), "Add `prefix: EPIC` and `action: coordinate`."),
    ],
)
def test_message_says_what_happens(project, text, words):
    assert words in project(config(text)).message()


class TestPlaces:
    def test_old_place_is_not_read_so_nothing_in_it_fails(self, check):
        made = check('-- .claude/ll-config.json --\n⟨warning/unread-config:{⟩\n"sync": ⟨warning/wrong-type:false⟩}\n')
        assert made.effective(".claude/ll-config.json")["sync"]["enabled"] is False

    def test_root_config_is_hidden_by_the_one_in_ll(self, check):
        check(config("{}") + '-- ll-config.json --\n⟨warning/unread-config:{⟩\n"scan": {}⟨warning/syntax-error:,⟩}\n')

    def test_host_config_stands_alone_under_the_local_file(self, check):
        made = check(
            config(nested("project.lint_cmd", '"flake8"'))
            + '-- .codex/ll-config.json --\n{"project": {"name": "desk"}}\n'
            + local("project: {test_cmd: tox}")
        )
        project = made.effective(".codex/ll-config.json")["project"]
        assert (project["name"], project["lint_cmd"], project["test_cmd"]) == ("desk", "ruff check .", "tox")

    @pytest.mark.parametrize("file", ["README.md", "ll.local.md", ".claude/commands/deploy.md", ".ll/state.json"])
    def test_other_files_get_nothing(self, project, file):
        assert project(f"-- {file} --\n{{{{config.nothing}}}}\n").analysis(file) is None


class TestLayers:
    def test_a_mistake_that_the_override_hides_is_a_warning(self, check):
        made = check(config('{"sync": ⟨warning/wrong-type:false⟩}') + local("sync: {enabled: false}"))
        assert "ll.local.md" in made.message()

    def test_nulls_delete_at_any_depth(self, check):
        check(config('{"commands": {"tdd_mode": true}}') + local("commands:\nissues: {next_issue: {strategy: ~}}"))

    def test_a_misspelt_null_deletes_nothing(self, check):
        check(local("orchestration: {model_hints: {⟨warning/unknown-key:codx⟩: ~}}"))

    def test_one_layer_completes_the_other(self, check):
        check(
            config('{"events": {"transports": ["webhook"]}, "documents": {"categories": {"design": {"files": []}}}}')
            + local("events: {webhook: {url: 'https://example.com'}}\ndocuments: {categories: {design: {}}}")
        )

    def test_broken_json_brings_no_findings_to_the_local_file(self, check):
        check(config("⟨error/syntax-error:{⟩") + local("events: {transports: [webhook]}"))

    def test_keys_that_yaml_does_not_read_as_text(self, check):
        check(local('cli: {colors: {fsm_edge_labels: {⟨warning/wrong-type:yes⟩: "36"}}}'))
        check(local("issues: {categories: {⟨error/wrong-type:2026⟩: {prefix: OLD}}}"))


@pytest.mark.parametrize(
    "text",
    [
        "\n⟨warning/dropped-overrides:---⟩\nparallel: {max_workers: 1}\n---\n",
        "⟨warning/dropped-overrides:---⟩\nparallel: {max_workers: 1}\n\nNote: this: is prose\n",
        "# Mine\n---\n⟨warning/dropped-overrides:parallel⟩: {max_workers: 1}\n---\n",
        "⟨warning/dropped-overrides:parallel⟩: {max_workers: 1}\n---\n",
        "---\nparallel: {max_workers: 1}\nproject:\n  test_cmd: echo a⟨warning/dropped-overrides:: b⟩\n---\n",
        "---\n  ⟨warning/dropped-overrides:parallel:⟩\n    max_workers: 1\n  scan: {}\n---\n",
        "---\nproject:\n  test_cmd: |\n    ⟨warning/dropped-overrides:---⟩\nparallel: {max_workers: 1}\n---\n",
        "---\n⟨warning/dropped-overrides:max_workers=1⟩\n---\n",
        "---\n# ⟨warning/dropped-overrides:---⟩ mine ---\nparallel: {max_workers: 1}\n---\n",
        '---\nparallel: {max_workers: 1}\nproject:\n  test_cmd: "tox ⟨warning/dropped-overrides:---⟩ x"\n---\n',
        "# Notes alone\n\n---\n\nRemember: be brief.\n",
        "---\n# Nothing yet\n---\n",
        "",
    ],
)
def test_front_matter_that_overrides_nothing(check, text):
    made = check(config(nested("parallel.max_workers", "4")) + f"-- {LOCAL} --\n{text}")
    assert made.effective(LOCAL)["parallel"]["max_workers"] == 4


def test_dashes_in_a_last_comment_lose_nothing(check):
    assert check(local("parallel: {max_workers: 1}\n# --- end")).effective(LOCAL)["parallel"]["max_workers"] == 1


def test_impossible_date_is_not_caught_by_the_loader(check):
    check(local("project: {name: ⟨error/syntax-error:2026-13-45⟩}"))


def test_extension_class_is_sought_in_the_root_and_in_src_dir(check):
    extensions = '"hooks:⟨warning/unknown-python-name:Audti⟩", "team.⟨warning/unknown-python-name:mial⟩:Mailer"'
    check(
        config(f'{{"extensions": [{extensions}, "hooks:Audit", "team.mail:Mailer"]}}')
        + "-- hooks.py --\nclass Audit: ...\n-- src/team/__init__.py --\n-- src/team/mail.py --\nclass Mailer: ...\n"
    )


def test_design_tokens(check):
    check(config('{⟨warning/incomplete-feature:"design_tokens"⟩: {}}'))
    check(config('{"design_tokens": {}}') + "-- DESIGN.md --\n")
    profile = "-- .ll/design-tokens/profiles/warm/semantic.json --\n{}\n"
    check(config(nested("design_tokens.active", '⟨warning/incomplete-feature:"wram"⟩')) + profile)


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
    check(config(nested("issues.categories.debt", "{}")) + f"-- .claude/commands/ll/check.md --\n{text}\n")


def test_a_category_may_lie_in_the_broken_part_of_the_config(project):
    command = ".claude/commands/ll/check.md"
    made = project({CONFIG: '{"issues": ', command: "{{config.issues.categories.debt}} {{config.isues}}"})
    assert [finding.unknown_name for finding in made.findings(command)] == ["isues"]
