"""The effective little-loops config, as `show` prints it."""

import pytest

from agent_config_ls.features.effective_config import as_yaml
from agent_config_ls.model.analysis import Unavailable
from support.little_loops import CONFIG, LAYERED_PROJECT, LOCAL


@pytest.fixture
def layered(project):
    return project(LAYERED_PROJECT)


class TestShow:
    def test_every_file_shows_the_same(self, layered):
        shown = layered.effective(CONFIG)
        assert layered.effective(LOCAL) == shown
        assert layered.effective(".claude/commands/ll/check.md") == shown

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
        assert shown["product"] == {"mine": 1}
        assert shown["scratch_pad"] == {}
        assert not {"$schema", "workflow"} & shown.keys()

    def test_text_for_a_list_is_split(self, project):
        shown = project({CONFIG: '{"scan": {"focus_dirs": "src/"}}'}).effective(CONFIG)
        assert shown["scan"]["focus_dirs"] == ["s", "r", "c", "."]

    @pytest.mark.parametrize("text", ["{", "\ufeff{}", "null"])
    def test_refused_when_the_json_cannot_be_read(self, project, text):
        with pytest.raises(Unavailable, match=r"ll-config\.json"):
            project({CONFIG: text, LOCAL: "---\nscan: {}\n---\n"}).effective(LOCAL)
