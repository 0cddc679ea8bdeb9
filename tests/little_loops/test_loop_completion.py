"""Completion in loops."""

import pytest

from support.little_loops import FLOW_LOOP, RELATED_LOOPS


@pytest.mark.parametrize(
    ("lines", "offered", "never_offered"),
    [
        ("  new:\n    next: ⟨:⟩", {"check", "repair", "stop"}, {"gate", "push"}),
        ("  new:\n    route: {_: ⟨:⟩", {"check", "repair"}, {"gate"}),
        ("  ⟨:⟩", {"ship", "tell"}, {"check", "repair"}),
        ("  new:\n    fragment: ⟨:⟩", {"gate"}, {"check", "shell_exit"}),
        ("  new:\n    loop: ⟨:⟩", {"deploy", "docs-sync"}, {"child", "lib/gates"}),
        ("  ship:\n    with:\n      ⟨:⟩", {"stage", "copies"}, {"phrase"}),
        ("  new:\n    fragment: gate\n    with:\n      ⟨:⟩", {"phrase"}, {"stage"}),
        ("  new:\n    evaluate:\n      type: ⟨:⟩", {"exit_code", "convergence"}, {"shell"}),
        ("  new:\n    action: echo ${⟨:⟩", {"context", "captured", "env"}, {"limits"}),
        ("  new:\n    action: echo ${context.⟨:⟩}", {"limits", "run_dir", "input"}, {"files"}),
        ("  new:\n    action: |\n      echo ${context.limits.⟨:⟩\n      echo ${prev.output}", {"files"}, {"limits"}),
        ("  new:\n    action: echo ${captured.⟨:⟩", {"ship"}, {"tell", "url"}),
        ("  new:\n    action: echo ${captured.ship.⟨:⟩", {"url", "terminated_by"}, {"output"}),
        ("  new:\n    action: echo ${captured.ship.url.⟨:⟩", {"output", "exit_code"}, {"url"}),
        ("import:\n  - ⟨:⟩", {"lib/gates.yaml", "lib/common.yaml"}, {"deploy.yaml", "lib/apo-base.yaml"}),
        ("on_max_steps: ⟨:⟩", {"stop"}, {"pause"}),
        ("on_handoff: ⟨:⟩", {"pause"}, {"stop"}),
    ],
)
def test_completion(project, lines, offered, never_offered):
    labels = set(project(f"{RELATED_LOOPS}{lines}\n").completions())
    assert offered <= labels
    assert labels.isdisjoint(never_offered)


def test_completion_in_an_empty_file(project):
    assert {"name", "from", "states", "flow"} <= set(project("-- .loops/a.yaml --\n⟨:⟩").completions())


def test_a_state_is_offered_with_what_it_does(project):
    states = "a: {action: make, next: z}\n  b: {loop: docs-sync}\n  z: {terminal: true}\n  c:\n    next: ⟨:⟩"
    items = project(f"-- .loops/a.yaml --\nname: a\ninitial: a\nstates:\n  {states}\n").completions()
    assert [items[name].detail for name in "abz"] == ["make", "runs the loop docs-sync", "terminal state"]


def test_accepting_a_name_replaces_only_its_part(project):
    in_flow = project(FLOW_LOOP.replace("⟨branch:done⟩", "⟨:do⟩"))
    assert "- verify?done:build\n" in in_flow.accept("done")
    in_variable = project(f"{RELATED_LOOPS}  new:\n    action: echo ${{context.⟨:li⟩:shell}}\n")
    assert in_variable.accept("limits").endswith("echo ${context.limits:shell}\n")


def test_a_route_table_offers_quoted_verdicts(project):
    sample = project(f"{RELATED_LOOPS}  new:\n    route:\n      ⟨:⟩\n")
    assert sample.accept("yes").endswith('      "yes": \n')
