"""Each rule's bad and good example, its name in the source, and the manual that is written from the rules."""

import ast
from pathlib import Path

import pytest

from agent_config_ls.features.rule_pages import manual
from agent_config_ls.frameworks import FRAMEWORKS
from agent_config_ls.model.workspace import Workspace
from support.project import assert_fixes_work

REPOSITORY = Path(__file__).parents[2]
RULES = Workspace(FRAMEWORKS).rules


def string_literals(folder):
    """Every string that the Python under a folder writes out in full. A part of an f-string is not one."""
    literals = set()
    for path in folder.rglob("*.py"):
        pending = [ast.parse(path.read_text(encoding="utf-8"))]
        while pending:
            node = pending.pop()
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                literals.add(node.value)
            elif not isinstance(node, ast.JoinedStr):
                pending.extend(ast.iter_child_nodes(node))
    return literals


@pytest.mark.parametrize("name", RULES)
def test_the_bad_example_breaks_this_rule_alone(project, name):
    rule = RULES[name]
    sample = project(rule.bad)
    severities = [finding.severity.name.lower() for finding in sample.findings() if finding.rule == name]
    assert rule.severity in severities
    assert set(sample.rules()) <= {name}
    assert_fixes_work(sample)


@pytest.mark.parametrize("name", RULES)
def test_the_good_example_is_clean(project, name):
    sample = project(RULES[name].good)
    assert sample.analyses()
    assert sample.rules() == []
    assert name not in [finding.rule for finding in sample.findings()]


def test_a_search_of_the_source_finds_every_rule_name():
    literals = string_literals(REPOSITORY / "server")
    assert [name for name in RULES if name not in literals] == [], "write each rule's name out where it is reported"


def test_the_manual_is_current():
    written = (REPOSITORY / "docs" / "rules.md").read_text(encoding="utf-8")
    assert written == manual(RULES.values()), "run `make docs`"
