"""Following a loop's routes: which states a run can reach, and what it is sure to have captured there."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .loop import Loop


def reachable_states(loop: Loop, starts: Iterable[Any]) -> set[Any]:
    """The names of the states that a run can reach from any of `starts`, those included."""
    states = loop.states
    reached = {name for name in starts if name in states}
    pending = list(reached)
    while pending:
        state = states[pending.pop()]
        for target in state.facts.targets:
            if target not in reached and target in states:
                reached.add(target)
                pending.append(target)
    return reached


def guaranteed_captures(loop: Loop, captures_by_state: dict[Any, int]) -> dict[Any, int]:
    """For each state that `initial` leads to, the captures that every run to it makes, its own included.

    A set of captures is an integer with a bit for each. Every route of the loop must name a state.
    """
    states = loop.states
    initial = loop.merged.get("initial").plain()
    guaranteed = {initial: captures_by_state.get(initial, 0)}
    pending = [initial]
    while pending:
        name = pending.pop()
        on_leaving = guaranteed[name]
        for target in states[name].facts.targets:
            on_arrival = on_leaving | captures_by_state.get(target, 0)
            so_far = guaranteed.get(target)
            if so_far is None:
                guaranteed[target] = on_arrival
                pending.append(target)
            elif so_far & on_arrival != so_far:
                guaranteed[target] = so_far & on_arrival
                pending.append(target)
    return guaranteed


def predecessors_avoiding(loop: Loop, avoided: set[Any]) -> dict[Any, Any]:
    """For each state, the one before it on a shortest run from `initial` that enters none of the `avoided` states.

    The initial state is its own predecessor. Every route of the loop must name a state.
    """
    initial = loop.merged.get("initial").plain()
    predecessors = {initial: initial}
    queue = [initial]
    # The queue grows as it is read, which makes this a breadth-first search.
    for name in queue:
        for target in loop.states[name].facts.targets:
            if target not in predecessors and target not in avoided:
                predecessors[target] = name
                queue.append(target)
    return predecessors
