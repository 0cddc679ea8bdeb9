"""Following a loop's routes: which states a run can reach, and what it is sure to have captured there."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from heapq import heappop, heappush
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


def states_on_cycles(loop: Loop) -> set[Any]:
    """The names of the states that routes lead from and back to. `$current` does not count."""
    targets = {}
    sources: dict[Any, list[Any]] = {name: [] for name in loop.states}
    for name, state in loop.states.items():
        targets[name] = [target for target in state.facts.targets if target in loop.states]
        for target in targets[name]:
            sources[target].append(name)
    # Kosaraju's algorithm: in this order, each search against the routes finds one strongly connected component.
    order = reversed(_postorder(targets, targets.__getitem__, seen=set()))
    seen: set[Any] = set()
    on_cycles = set()
    for name in order:
        component = _postorder([name], sources.__getitem__, seen)
        if len(component) > 1 or name in targets[name]:
            on_cycles.update(component)
    return on_cycles


def _postorder(starts: Iterable[Any], neighbours: Callable[[Any], list[Any]], seen: set[Any]) -> list[Any]:
    """The names that a depth-first search adds to `seen`, each after those that it leads to."""
    finished = []
    for start in starts:
        if start in seen:
            continue
        seen.add(start)
        path = [(start, iter(neighbours(start)))]
        while path:
            name, remaining = path[-1]
            for neighbour in remaining:
                if neighbour not in seen:
                    seen.add(neighbour)
                    path.append((neighbour, iter(neighbours(neighbour))))
                    break
            else:
                finished.append(name)
                path.pop()
    return finished


class CaptureFlow:
    """What the runs of a loop capture on their way. Every route of the loop must name a state.

    A set of captures is an integer with a bit for each, since sets would be slow with thousands of states.
    `guaranteed` has, for each state that `initial` leads to, the captures that every run to it makes, its own included.
    """

    def __init__(self, loop: Loop, captures_by_state: dict[Any, int]) -> None:
        self._states = loop.states
        self._initial = loop.merged.get("initial").plain()
        self.guaranteed = self._guaranteed_captures(captures_by_state)

    def run_without(self, capture: int, last_state: Any, most_states: int) -> list[Any]:
        """The states of a run that gets to one without a capture, which must not be guaranteed there.

        The run is followed backwards, so a long one comes without its start.
        """
        run = [last_state]
        tried = {last_state}
        while run[-1] != self._initial and len(run) < most_states:
            for earlier in self._predecessors[run[-1]]:
                if earlier not in tried and not self.guaranteed[earlier] & capture:
                    tried.add(earlier)
                    run.append(earlier)
                    break
            else:
                run.pop()
        return run[::-1]

    def _guaranteed_captures(self, captures_by_state: dict[Any, int]) -> dict[Any, int]:
        # In this order a state is looked at only once, unless a route leads back to it.
        order = self._reverse_postorder()
        position_by_state = {name: position for position, name in enumerate(order)}
        guaranteed = {self._initial: captures_by_state.get(self._initial, 0)}
        pending = [0]
        is_pending = {0}
        while pending:
            position = heappop(pending)
            is_pending.remove(position)
            name = order[position]
            for target in self._states[name].facts.targets:
                on_arrival = guaranteed[name] | captures_by_state.get(target, 0)
                so_far = guaranteed.get(target)
                if so_far is not None:
                    on_arrival &= so_far
                if on_arrival == so_far:
                    continue
                guaranteed[target] = on_arrival
                if position_by_state[target] not in is_pending:
                    is_pending.add(position_by_state[target])
                    heappush(pending, position_by_state[target])
        return guaranteed

    def _reverse_postorder(self) -> list[Any]:
        """The reachable states in an order in which, but for cycles, each comes after those that lead to it."""
        return _postorder([self._initial], lambda name: self._states[name].facts.targets, seen=set())[::-1]

    @cached_property
    def _predecessors(self) -> dict[Any, list[Any]]:
        """For each reachable state, those that lead to it, nearest to `initial` first."""
        predecessors: dict[Any, list[Any]] = {self._initial: []}
        queue = [self._initial]
        # The queue grows as it is read, which makes this a breadth-first search.
        for name in queue:
            for target in self._states[name].facts.targets:
                if target not in predecessors:
                    predecessors[target] = []
                    queue.append(target)
                predecessors[target].append(name)
        return predecessors
