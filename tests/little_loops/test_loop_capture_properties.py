"""On random routes, a capture is reported exactly where some run can skip it, and the message shows such a run."""

import re
from itertools import pairwise
from random import Random

import pytest

from support.random_text import seeds


@pytest.mark.parametrize("seed", seeds(3))
def test_a_bypassed_capture_is_reported_with_a_run_that_skips_it(project, seed):
    random = Random(seed)
    reported_in_all = 0
    for _ in range(15):
        count = random.randint(2, 25)
        targets = [(number + 1, random.randint(max(number - 3, 0), min(number + 3, count))) for number in range(count)]
        reads = [random.randrange(count) for _ in range(count)]
        findings = project({".loops/a.yaml": loop_text(targets, reads)}).findings()

        runs = {}
        for finding in findings:
            if finding.rule == "bypassed-capture":
                run = [int(number) for number in re.findall(r"`s(\d+)`", finding.message)]
                assert run[0] == 0 or "…" in finding.message
                runs[run[-1]] = run
        assert set(runs) == {state for state in range(count) if state in reached_without(targets, reads[state])}
        for state, run in runs.items():
            assert set(run) <= reached_without(targets, reads[state])
            assert all(later in targets[earlier] for earlier, later in pairwise(run))
        reported_in_all += len(runs)
    assert reported_in_all > 20


def loop_text(targets, reads):
    text = "name: a\ninitial: s0\nstates:\n"
    for number, (on_yes, on_no) in enumerate(targets):
        action = f"'echo ${{captured.c{reads[number]}.output}}'"
        text += f"  s{number}: {{action: {action}, capture: c{number}, on_yes: s{on_yes}, on_no: s{on_no}}}\n"
    return text + f"  s{len(targets)}: {{terminal: true}}\n"


def reached_without(targets, avoided):
    """The states that a run can get to without entering one."""
    reached = set()
    pending = [0]
    while pending:
        state = pending.pop()
        if state not in reached and state not in (avoided, len(targets)):
            reached.add(state)
            pending += targets[state]
    return reached
