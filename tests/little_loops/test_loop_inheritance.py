"""Findings in loops that inherit through `from`."""

from agent_config_ls.syntax import limits
from support.little_loops import child_file, loop_file


def test_one_unresolved_parent_is_one_finding(check):
    child = child_file("initial: run\nstates:\n  run: {fragment: gate, on_no: fix}", parent="⟨error/unknown-loop:mian⟩")
    grandchild = child_file("states:\n  extra: {next: run}", name="grandchild", parent="child")
    check(loop_file() + child + grandchild)


def test_a_broken_parent_is_reported_only_there(project):
    sample = project(loop_file('action: "open') + child_file("states:\n  extra: {next: done}"))
    assert sample.rules(".loops/main.yaml") == ["syntax-error"]
    assert sample.rules(".loops/child.yaml") == []


def test_a_parents_mistake_is_not_repeated_in_its_child(check):
    check(loop_file("next: ⟨error/unknown-state:dnoe⟩\n⟨warning/unknown-key:timout⟩: 5") + child_file("max_steps: 5"))


def test_a_parent_that_is_a_folder(check):
    sample = check(
        loop_file(name="tests") + child_file("", parent="⟨error/unknown-loop:tests⟩") + "-- tests/test_a.py --\n"
    )
    assert "directory" in sample.message()


def test_cycle(check):
    first = child_file("", name="a", parent="⟨error/circular-parents:b⟩")
    second = child_file("", name="b", parent="⟨error/circular-parents:a⟩")
    outside_cycle = child_file("", name="c", parent="a")
    sample = check(first + second + outside_cycle)
    assert "`a` → `b` → `a`" in sample.findings(".loops/a.yaml")[0].message


def test_chain_limit(project):
    last = limits.MAX_CHAIN_LENGTH + 1
    children = [child_file("", name=f"l{number}", parent=f"l{number - 1}") for number in range(1, last + 1)]
    sample = project(loop_file(name="l0") + "".join(children))
    assert sample.rules(f".loops/l{last - 1}.yaml") == []
    assert sample.rules(f".loops/l{last}.yaml") == ["limit-exceeded"]


def test_routes_added_to_an_inherited_terminal(check):
    check(loop_file() + child_file("states:\n  done: {⟨warning/route-never-fires:next⟩: run}"))


def test_an_inherited_state_that_is_left_behind_is_a_hint(check):
    parent = loop_file("next: tidy", other_states="  tidy: {next: done}\n")
    check(parent + child_file("states:\n  run: {next: done}", parent="⟨hint/unreachable-state:main⟩"))


def test_a_child_that_lacks_the_state_that_its_base_needs(check):
    base = "-- .loops/base.yaml --\nstates:\n  tidy: {on_yes: done, on_no: work}\n  done: {terminal: true}\n"
    sample = check(base + child_file("initial: tidy", parent="⟨error/unknown-state:base⟩"))
    assert "Inherited from `base.yaml:2`" in sample.message()
