"""Completion, hover, navigation and effective values in a little-loops config."""

import json

import pytest

from agent_config_ls.features.effective_config import as_yaml
from agent_config_ls.frameworks.little_loops.loops.locate.project import configured_loops_folder, is_project_root
from agent_config_ls.model.analysis import Unavailable

CONFIG, LOCAL = ".ll/ll-config.json", ".ll/ll.local.md"
LAYERED = """\
-- .ll/ll-config.json --
{
  "project": {⟨base:"test_cmd"⟩: "pytest --cov", "src_dir": "./app/"},
  "parallel": {⟨deleted:"max_workers"⟩: 6, "⟨old:timeout_seconds⟩": 900},
  "events": {"webhook": {"headers": {"Authorization": "Bearer hunter2"}}},
  "product": {"goals_file": "⟨goals:docs/goals.md⟩"},
  "extensions": ["hooks:⟨extension:Audit⟩"]
}
-- .ll/ll.local.md --
---
project:
  ⟨override:test_cmd⟩: pytest -x
parallel:
  ⟨null:max_workers⟩: null
---
-- .claude/commands/ll/check.md --
Run {{config.project.⟨use:test_cmd⟩}} in {{config.issues.⟨default:base_dir⟩}}.
Build with {{config.project.⟨unset:build_cmd⟩}}, and wait {{config.parallel.⟨renamed:timeout_per_issue⟩}}.
{{config.events.webhook.⟨headers:headers⟩.⟨secret:Authorization⟩}}
-- docs/goals.md --
# Goals
-- app/hooks.py --
class ⟨class:Audit⟩: ...
"""


@pytest.fixture
def layered(project):
    return project(LAYERED)


class TestHover:
    def test_key_shows_the_winner_and_its_layer(self, layered):
        assert all(words in layered.hover("base") for words in ("Overridden", "pytest -x", "ll.local.md#L3"))
        assert all(words in layered.hover("override") for words in ("Overrides", "pytest --cov", "ll-config.json#L2"))

    def test_null_brings_back_the_default(self, layered):
        assert "Overridden; in effect: `2` (default)" in layered.hover("deleted")
        assert "Overrides: `6`" in layered.hover("null")

    def test_old_spelling_is_in_effect(self, layered):
        assert "In effect: `900`" in layered.hover("old")

    @pytest.mark.parametrize(
        ("mark", "words"), [("use", "pytest -x"), ("default", ".issues"), ("unset", "empty text"), ("renamed", "900")]
    )
    def test_placeholder_shows_its_value(self, layered, mark, words):
        assert words in layered.hover(mark)

    @pytest.mark.parametrize("mark", ["headers", "secret"])
    def test_secrets_are_masked(self, layered, mark):
        assert "********" in layered.hover(mark)
        assert "hunter2" not in layered.hover(mark)


class TestNavigation:
    @pytest.mark.parametrize(
        ("mark", "targets"),
        [
            ("override", ["base"]),
            ("null", ["deleted"]),
            ("use", ["override"]),
            ("default", []),
            ("goals", ["docs/goals.md:1"]),
            ("extension", ["class"]),
        ],
    )
    def test_definition(self, layered, mark, targets):
        assert layered.definition(mark) == targets

    def test_references_reach_placeholders_through_an_override(self, layered):
        assert layered.references("base") == ["override", "use"]

    def test_implementation_is_the_override(self, layered):
        assert layered.implementations("base") == ["override"]

    def test_inlay_hints_show_the_other_layer(self, layered):
        assert layered.hints(LOCAL) == [(3, "overrides pytest --cov")]
        assert layered.hints(CONFIG) == [(2, "overridden by pytest -x"), (3, "overridden by null")]

    def test_a_key_cannot_be_renamed(self, layered):
        with pytest.raises(Unavailable, match="by its name"):
            layered.rename("check_cmd", "use")

    def test_an_input_path_follows_its_file(self, layered):
        assert '"goals_file": "plans/goals.md"' in layered.move("docs", "plans")[CONFIG]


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
        made = project(f"-- {CONFIG} --\n{text}\n-- app/hooks.py --\nclass Audit: ...\n", crlf=crlf)
        assert json.loads(made.accept(label)) == result

    def test_keys_that_are_present_or_old_are_not_offered(self, project):
        offered = project(f'-- {CONFIG} --\n{{"parallel": {{"max_workers": 1, "⟨:⟩"}}}}\n').completions()
        assert {"timeout_per_issue", "timeout_seconds", "max_workers"} & offered.keys() == {"timeout_per_issue"}

    @pytest.mark.parametrize("rest", ["---\n", "", "\n# Notes\n\nSome prose.\n"])
    def test_front_matter_closed_or_not(self, project, rest):
        made = project(f"-- {LOCAL} --\n---\nparallel:\n  ⟨:max⟩\n{rest}")
        assert made.accept("max_workers") == f"---\nparallel:\n  max_workers: \n{rest}"

    def test_nothing_in_the_prose(self, project):
        assert project(f"-- {LOCAL} --\n---\nscan: {{}}\n---\n⟨:par⟩\n").completions() == {}

    def test_placeholder_through_a_custom_category(self, project):
        made = project(
            f'-- {CONFIG} --\n{{"issues": {{"categories": {{"debt": {{}}}}}}}}\n'
            "-- .claude/commands/ll/file.md --\n{{config.issues.categories.⟨:d⟩.dir}}\n"
        )
        assert set(made.completions()) == {"debt", "bugs", "features", "enhancements", "epics"}
        assert made.accept("debt") == "{{config.issues.categories.debt.dir}}\n"


class TestShow:
    def test_every_file_shows_the_same(self, layered):
        assert (
            layered.effective(CONFIG) == layered.effective(LOCAL) == layered.effective(".claude/commands/ll/check.md")
        )

    def test_each_value_has_its_origin(self, layered):
        text = as_yaml(layered.analysis(CONFIG).checked_effective(None), layered.root)
        lines = {" ".join(line.split()) for line in text.splitlines()}
        assert {
            f"name: {layered.root.name} # default",
            "src_dir: app/ # .ll/ll-config.json:2",
            "test_cmd: pytest -x # .ll/ll.local.md:3",
            "type_cmd: mypy app/ # default",
            "timeout_per_issue: 900 # .ll/ll-config.json:3",
        } <= lines

    def test_raw_sections_get_no_defaults_and_ignored_keys_are_left_out(self, project):
        shown = project({CONFIG: '{"$schema": "x", "workflow": 1, "product": {"mine": 1}}'}).effective(CONFIG)
        assert (shown["product"], shown["scratch_pad"]) == ({"mine": 1}, {})
        assert not {"$schema", "workflow"} & shown.keys()

    def test_text_for_a_list_is_split(self, project):
        shown = project({CONFIG: '{"scan": {"focus_dirs": "src/"}}'}).effective(CONFIG)
        assert shown["scan"]["focus_dirs"] == ["s", "r", "c", "."]

    @pytest.mark.parametrize("text", ["{", "\ufeff{}", "null"])
    def test_refused_when_the_json_cannot_be_read(self, project, text):
        with pytest.raises(Unavailable, match=r"ll-config\.json"):
            project({CONFIG: text, LOCAL: "---\nscan: {}\n---\n"}).effective(LOCAL)


class TestInstalledRelease:
    NEWER = json.dumps(
        {
            "properties": {
                "radar": {"type": "object", "properties": {"range": {"description": "**Far**", "default": 3}}},
                "parallel": {"properties": {"max_workers": {"maximum": 16}}},
                "issues": {"properties": {"next_issue": {"properties": {"strategy": {"enum": ["oldest_first"]}}}}},
                "orchestration": {"properties": {"host_cli": {"enum": ["newhost"]}}},
            }
        }
    )
    USES_IT = """\
-- .ll/ll-config.json --
{
  "radar": {"⟨:range⟩": 5},
  "parallel": {"max_workers": 12},
  "issues": {"next_issue": {"strategy": "oldest_first"}},
  "orchestration": {"model_hints": {"newhost": {"coding": "large"}}},
  "events": {"transports": ["kafka"]}
}
"""

    @pytest.mark.parametrize(
        "site", [".venv/lib/python3.13/site-packages", "venv/Lib/site-packages", "tools/lib/python3.12/site-packages"]
    )
    def test_what_is_newer_is_no_mistake(self, project, site):
        made = project(self.USES_IT)
        assert len(made.rules(CONFIG)) == 5
        made.write(
            {
                f"{site.partition('/')[0]}/pyvenv.cfg": "",
                f"{site}/little_loops/config-schema.json": self.NEWER,
                f"{site}/little_loops/transport.py": '_TRANSPORT_REGISTRY: dict = {"kafka": ""}\nraise SystemExit\n',
            }
        )
        assert made.rules(CONFIG) == []
        assert "```text\n**Far**\n```" in made.hover()

    @pytest.mark.parametrize(
        "text",
        ["{", "[]", '{"properties": {"scan": 1, "cli": {"type": {}}, "new": {"$ref": "#/x", "type": 3, "enum": 1}}}'],
    )
    def test_a_malformed_schema_leaves_ours_in_force(self, project, text):
        schema = ".venv/lib/python3.13/site-packages/little_loops/config-schema.json"
        assert project({CONFIG: '{"scan": false}', schema: text}).rules(CONFIG) == ["wrong-type"]


@pytest.mark.parametrize(
    ("files", "folder"),
    [
        ({".ll/notes.txt": ""}, ".loops"),
        ({"ll-config.json": '{"loops": {"loops_dir": "./flows/"}}'}, "flows"),
        ({CONFIG: '{"loops": {"loops_dir": "flows"}}', LOCAL: "---\nloops: {loops_dir: mine}\n---\n"}, "mine"),
        ({CONFIG: '{"loops": {"loops_dir": 3}}'}, ".loops"),
    ],
)
def test_loops_folder(project, files, folder):
    made = project(files)
    assert configured_loops_folder(made.workspace.files, made.root) == made.root / folder
    assert [is_project_root(made.workspace.files, path) for path in (made.root, made.root / ".ll")] == [True, False]


@pytest.mark.parametrize(
    ("before", "title", "after"),
    [
        ('{"scan": {}⟨:,⟩}', "Remove the comma", '{"scan": {}}'),
        ('{"scan": {"focus_dirs": ⟨:"a/, b/"⟩}}', "Make it a list", '{"scan": {"focus_dirs": ["a/", "b/"]}}'),
    ],
)
def test_fixes_in_json(project, before, title, after):
    assert project(f"-- .ll/ll-config.json --\n{before}\n").fix(title) == {".ll/ll-config.json": f"{after}\n"}
