"""Each rule's bad and good example, and the manual that is written from them."""

from pathlib import Path

import pytest

from agent_config_ls.features.rule_pages import manual
from agent_config_ls.frameworks import FRAMEWORKS
from agent_config_ls.model.workspace import Workspace
from support.project import assert_fixes_work

RULES = Workspace(FRAMEWORKS).rules


@pytest.mark.parametrize("name", RULES)
def test_bad_example_breaks_this_rule_alone(project, name):
    bad = project(RULES[name].bad)
    assert (name, RULES[name].severity) in [(one.rule, one.severity.name.lower()) for one in bad.findings()]
    assert set(bad.rules()) <= {name}
    assert_fixes_work(bad)


@pytest.mark.parametrize("name", RULES)
def test_good_example_is_clean(project, name):
    good = project(RULES[name].good)
    assert list(good.workspace.analyses())
    assert good.rules() == []
    assert name not in [one.rule for one in good.findings()]


def test_manual_is_current():
    written = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    assert written == manual(RULES.values()), "run `make docs`"
