"""The built-in loops: from our index, or from the project's own release."""

import pytest

from agent_config_ls.frameworks.little_loops.loops.locate.built_ins import load_index
from support.little_loops import (
    LOOP_USING_BUILT_INS,
)


def test_built_ins_resolve_from_the_index_but_cannot_be_opened(project):
    sample = project(LOOP_USING_BUILT_INS)
    assert sample.rules() == []
    assert sample.definition("fragment") == []
    assert "exit_code" in sample.hover("fragment")
    assert "Install little-loops" in sample.hover("parent")


def test_the_installed_release_replaces_the_index(project):
    loops = ".venv/lib/python3.12/site-packages/little_loops/loops"
    sample = project(
        f"{LOOP_USING_BUILT_INS}-- {loops}/lib/apo-base.yaml --\nstates: {{⟨end:done⟩: {{terminal: true}}}}\n"
        f"-- {loops}/lib/common.yaml --\nfragments: {{⟨new:shell_exit⟩: {{key_of_a_later_release: 1}}}}\n"
    )
    assert sample.rules(".loops/a.yaml") == []
    assert sample.definition("done") == ["end"]
    assert sample.definition("fragment") == ["new"]


def test_every_built_in_loop_can_be_a_parent(project):
    names = [name.removesuffix(".yaml") for name in load_index()]
    sample = project({f".loops/child{number}.yaml": f"name: x\nfrom: {name}\n" for number, name in enumerate(names)})
    assert len(names) > 100
    assert "unknown-loop" not in sample.rules()


@pytest.mark.parametrize(("release", "rules"), [("1.200.0", []), ("1.167.0", ["invalid-value", "bad-interpolation"])])
def test_what_only_the_installed_release_knows_is_no_mistake(project, release, rules):
    package = ".venv/lib/python3.12/site-packages/little_loops"
    state = "{action: 'echo ${vault.x}', evaluate: {type: judge_panel}, on_yes: z}"
    loop = f"name: a\ninitial: s\nstates:\n  s: {state}\n  z: {{terminal: true}}\n"
    sample = project(
        {
            f"{package}/__init__.py": f'__version__ = "{release}"',
            f"{package}/fsm/schema.py": 'WORDS = ["judge_panel", "vault"]',
            f"{package}/loops/fresh.yaml": loop.replace("judge_panel", "undeclared"),
            ".loops/own.yaml": loop,
            ".loops/child.yaml": "from: fresh\n",
            ".loops/typo.yaml": loop.replace("judge_panel", "judge_pannel").replace("${vault.x}", ""),
        }
    )
    assert sorted(sample.rules(".loops/own.yaml")) == sorted(rules)
    assert sorted(sample.rules(".loops/child.yaml")) == sorted(rules)
    assert sample.rules(".loops/typo.yaml") == ["invalid-value"]
