"""Definition, references, hover and inlay hints in loops."""

import pytest

from support.little_loops import FLOW_LOOP, RELATED_LOOPS


@pytest.mark.parametrize(
    ("use", "definition"),
    [
        ("back", "override"),
        ("override", "check"),
        ("on-no-override", "on-no"),
        ("gate-in-child", "gate"),
        ("from", ".loops/main.yaml:1"),
        ("import", ".loops/lib/gates.yaml:1"),
        ("call", ".loops/deploy.yaml:1"),
        ("stage-bound", "stage"),
        ("phrase-bound", "phrase"),
        ("phrase-use", "phrase"),
        ("ship-use", "ship"),
        ("url-use", "url"),
        ("files-use", "files"),
    ],
)
def test_definition(project, use, definition):
    assert project(RELATED_LOOPS).definition(use) == [definition]


def test_definition_in_a_flow(project):
    sample = project(FLOW_LOOP)
    assert sample.definition("listed") == ["defined"]
    assert sample.definition("branch") == ["done"]


def test_references_cross_inheritance_and_libraries(project):
    sample = project(RELATED_LOOPS)
    assert sample.references("check") == ["back", "initial", "override", "retry"]
    assert sample.references("gate") == ["gate-in-child", "gate-use"]
    assert "stop-in-library" in sample.references("stop")
    assert sample.implementations("on-no") == ["on-no-override"]


def test_hover_shows_a_state_merged_with_its_origins(project):
    lines = project(RELATED_LOOPS).hover("override").splitlines()
    origins = {"on_no: repair": "child.yaml:5", "on_yes: ship": "main.yaml:11", "exit_code": "gates.yaml:7"}
    for value, origin in origins.items():
        assert any(value in line and origin in line for line in lines)


def test_hover_on_names_and_keys(project):
    sample = project(RELATED_LOOPS)
    assert "States: `check`, `ship`, `tell` and `stop`." in sample.hover("from")
    assert "Passes on a phrase" in sample.hover("gate-use")
    assert "files: 20" in sample.hover("files-use")
    assert "Captured by: `push`" in sample.hover("url-use")
    assert "Overrides: `check`" in sample.hover("on-no-override")


def test_inlay_hints_say_what_a_state_inherits(project):
    assert (4, "inherits evaluate: exit_code") in project(RELATED_LOOPS).hints(".loops/child.yaml")
