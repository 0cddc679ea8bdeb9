"""The ways through a loop: which states a run can reach, and what it is sure to have captured there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from agent_config_ls.syntax.tree import Entry, KeyPath, Node

from ..catalog.constants import ABORT
from .loop import Loop

ENTRANCES: tuple[KeyPath, ...] = (
    ("initial",),
    ("on_max_steps",),
    ("on_max_iterations",),
    ("circuit", "repeated_failure", "on_repeated_failure"),
    ("host_guard", "pressure_state"),
    ("host_guard", "budget_state"),
    ("host_guard", "on_abort_route"),
)


def entrances(top: Node) -> Iterator[Entry]:
    """The keys outside the states that send a run to one."""
    for entry in filter(None, map(top.entry_at, ENTRANCES)):
        if not (entry.name == "on_repeated_failure" and entry.value.string == ABORT):
            yield entry


def reached(loop: Loop, starts: Iterable[Any]) -> set[Any]:
    states = loop.states
    seen = {name for name in starts if name in states}
    pending = list(seen)
    while pending:
        for name in states[pending.pop()].facts.targets:
            if name not in seen and name in states:
                seen.add(name)
                pending.append(name)
    return seen


def surely_made(loop: Loop, made: dict[Any, int]) -> dict[Any, int]:
    """For each state that `initial` leads to, the bits of `made` that every way there sets, its own included."""
    states, start = loop.states, loop.top.get("initial").plain()
    sure = {start: made.get(start, 0)}
    pending = [start]
    while pending:
        bits = sure[name := pending.pop()]
        for target in states[name].facts.targets:
            arriving = bits | made.get(target, 0)
            known = sure.get(target)
            if known is None or known & ~arriving:
                sure[target] = arriving if known is None else known & arriving
                pending.append(target)
    return sure


def ways_around(loop: Loop, avoided: set[Any]) -> dict[Any, Any]:
    """For each state, the one before it on a shortest way from `initial` that enters none of the `avoided`."""
    start = loop.top.get("initial").plain()
    before, queue = {start: start}, [start]
    for name in queue:
        for target in loop.states[name].facts.targets:
            if target not in before and target not in avoided:
                before[target] = name
                queue.append(target)
    return before
