"""Completion in loops."""

import pytest

from agent_config_ls.frameworks.little_loops.loops.catalog.constants import EVALUATOR_FIELDS
from agent_config_ls.frameworks.little_loops.loops.catalog.schema import loop_schema
from support.little_loops import FLOW_LOOP, RELATED_LOOPS, child_file, loop_file


@pytest.mark.parametrize(
    ("lines", "offered", "never_offered"),
    [
        ("  new:\n    next: ⟨:⟩", {"check", "repair", "stop"}, {"gate", "push"}),
        ("  new:\n    route: {_: ⟨:⟩", {"check", "repair"}, {"gate"}),
        ("  ⟨:⟩", {"ship", "tell"}, {"check", "repair"}),
        ("  new:\n    fragment: ⟨:⟩", {"gate", "shell_exit"}, {"check"}),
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


@pytest.mark.parametrize(
    ("lines", "keys"),
    [
        ("  new:\n    evaluate:\n      type: output_json\n      ⟨:⟩", ["source", "operator", "target", "path"]),
        ("  new:\n    fragment: gate\n    evaluate: {⟨:⟩}", ["type", "abstain_on_exit_3"]),
        ("  tell:\n    evaluate: {type: diff_stall, scope: [src/], ⟨:⟩}", ["max_stall"]),
        ("fragments:\n  gate:\n    evaluate: {type: classify, ⟨:⟩}", ["source", "line"]),
    ],
)
def test_an_evaluator_offers_the_keys_of_its_type(project, lines, keys):
    assert list(project(f"{RELATED_LOOPS}{lines}\n").completions()) == keys


def test_every_key_of_an_evaluator_belongs_to_a_type_and_is_offered_while_there_is_none(project):
    keys = loop_schema().definition("evaluate").properties
    assert set(EVALUATOR_FIELDS) == set(keys["type"].choices)
    assert set().union(*EVALUATOR_FIELDS.values()) == set(keys) - {"type"}
    assert list(project(loop_file("evaluate: {⟨:⟩}")).completions()) == list(keys)


def test_the_projects_own_loops_come_first(project):
    offered = project(loop_file(name="tidy") + loop_file(name="docs-sync") + child_file("", parent="⟨:⟩")).completions()
    assert list(offered)[:2] == ["docs-sync", "tidy"]
    assert [item.detail == "built in" for item in offered.values()][:3] == [False, False, True]


@pytest.mark.parametrize("crlf", [False, True])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("STATES", "import:\n  - lib/common.yaml\nSTATES"),
        ("import: [lib/cli.yaml]\nSTATES", "import: [lib/cli.yaml, lib/common.yaml]\nSTATES"),
        ("import:\nSTATES", "import: [lib/common.yaml]\nSTATES"),
        ("STATESimport:\n  - lib/cli.yaml\n", "STATESimport:\n  - lib/cli.yaml\n  - lib/common.yaml\n"),
    ],
)
def test_a_fragment_completes_with_its_import(project, before, after, crlf):
    states = "name: a\ninitial: run\nstates:\n  run:\n    fragment: sh⟨:⟩\n    next: done\n  done: {terminal: true}\n"
    sample = project("-- .loops/a.yaml --\n" + before.replace("STATES", states), crlf=crlf)
    assert sample.completions()["shell_exit"].detail == "imports lib/common.yaml"
    expected = after.replace("STATES", states.replace("sh⟨:⟩", "shell_exit"))
    assert sample.accept("shell_exit") == (expected.replace("\n", "\r\n") if crlf else expected)


def test_a_new_import_keeps_the_inherited_ones_and_comes_after_what_is_imported(project):
    sample = project(f"{RELATED_LOOPS}  new: {{next: stop, fragment: ⟨:⟩}}\n")
    assert next(iter(sample.completions())) == "gate"
    assert sample.accept("shell_exit").startswith("import:\n  - lib/gates.yaml\n  - lib/common.yaml\nname: child\n")


def test_no_import_is_offered_that_would_replace_a_fragment(project):
    library = "-- .loops/lib/mine.yaml --\nfragments: {shell_exit: {timeout: 5}}\n"
    offered = project(library + loop_file("fragment: ⟨:⟩", "import: [lib/mine.yaml]")).completions()
    assert offered["shell_exit"].insertion.other_edits == ()
    assert "llm_gate" not in offered
