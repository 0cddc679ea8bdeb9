"""Hover, navigation and refactoring in a little-loops config."""

import pytest

from agent_config_ls.model.analysis import Unavailable
from support.little_loops import CONFIG, LAYERED_PROJECT, LOCAL


@pytest.fixture
def layered(project):
    return project(LAYERED_PROJECT)


class TestHover:
    @pytest.mark.parametrize("text", ["{<<:a⟨:⟩", "{⟨:<<⟩:a", '{"project": {<<:a⟨:⟩}}', "{<<:{⟨:a⟩:1}}"])
    def test_yamls_merge_key_is_nothing_to_json(self, project, text):
        assert project(f"-- {LOCAL} --\n---\nproject: {{}}\n---\n-- {CONFIG} --\n{text}").hover() is None

    def test_key_shows_the_winner_and_its_layer(self, layered):
        for words in ("Overridden", "pytest -x", "ll.local.md#L3"):
            assert words in layered.hover("base")
        for words in ("Overrides", "pytest --cov", "ll-config.json#L2"):
            assert words in layered.hover("override")

    def test_null_brings_back_the_default(self, layered):
        assert "Overridden; in effect: `2` (default)" in layered.hover("deleted")
        assert "Overrides: `6`" in layered.hover("null")

    def test_old_spelling_is_in_effect(self, layered):
        assert "In effect: `900`" in layered.hover("old")

    @pytest.mark.parametrize(
        ("mark", "words"),
        [("use", "pytest -x"), ("default", ".issues"), ("unset", "not set"), ("renamed", "900")],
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
