"""Which `output_key`s can have been stored by the time that an agent starts, in one turn of a conversation."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from .spec import Agent, Spec


class _Stored(NamedTuple):
    """The keys that can be there when an agent starts, each set as an integer with a bit for each key.

    `alongside` are those that agents running in parallel store. `on_repeat` are there on a loop's later passes.
    """

    before: int = 0
    alongside: int = 0
    on_repeat: int = 0

    def after(self, keys: int) -> _Stored:
        """What is there once agents that store these keys have run. By then, those in parallel may have finished."""
        return _Stored(self.before | self.alongside | keys, self.alongside, self.on_repeat)

    def joined(self, other: _Stored) -> _Stored:
        """What can be there for an agent that is started from two places."""
        return _Stored(self.before | other.before, self.alongside | other.alongside, self.on_repeat | other.on_repeat)


class OutputOrder:
    """The order in which the agents that are built store and read their outputs.

    `started` has, for each of them, the agents that it runs. They must form no cycle.
    """

    def __init__(self, spec: Spec, started: dict[Any, list[Any]]) -> None:
        self.spec = spec
        self._started = started
        self._bits: dict[str, int] = {}
        # The keys that each agent, or any that it runs, stores.
        self._keys_within: dict[Any, int] = {}
        self._stored = {spec.main_agent: _Stored()}
        order = _callers_first(spec.main_agent, started)
        for name in reversed(order):
            self._keys_within[name] = self._own_key(spec.agents[name]) | self._keys_of(started[name])
        for name in order:
            if started[name]:
                self._record_starts(name)

    def can_be_stored_before(self, key: str, reader: Any) -> bool:
        """Whether some agent can have stored a key when an agent starts for the first time."""
        return bool(self._stored[reader].before & self._bits.get(key, 0))

    def is_stored_on_repeat(self, key: str, reader: Any) -> bool:
        """Whether a loop around an agent stores a key, so that the agent finds it from the second pass on."""
        return bool(self._stored[reader].on_repeat & self._bits.get(key, 0))

    def is_stored_alongside(self, key: str, reader: Any) -> bool:
        """Whether an agent that starts at the same time as another stores a key."""
        return bool(self._stored[reader].alongside & self._bits.get(key, 0))

    def is_stored(self, key: str) -> bool:
        """Whether any agent that is built stores a key."""
        return key in self._bits

    def _record_starts(self, name: Any) -> None:
        for started, stored in self._on_start(name):
            from_elsewhere = self._stored.get(started)
            self._stored[started] = stored if from_elsewhere is None else stored.joined(from_elsewhere)

    def _on_start(self, name: Any) -> Iterator[tuple[Any, _Stored]]:
        """Each agent that an agent starts, with what can be stored by then."""
        agent = self.spec.agents[name]
        stored = self._stored[name]
        started = self._started[name]
        if agent.type == "parallel":
            yield from self._on_parallel_start(started, stored)
            return
        if agent.type == "loop":
            stored = stored._replace(on_repeat=stored.on_repeat | self._keys_within[name])
        elif agent.type != "sequential":
            # The model calls its tools in any order and any number of times. It answers before a transfer takes effect.
            stored = stored.after(self._keys_of(started))
            if any(tool.definition.get("transfer") for tool in self.spec.tools_of(agent)):
                stored = stored.after(self._own_key(agent))
        for other in started:
            yield other, stored
            stored = stored.after(self._keys_within[other])

    def _on_parallel_start(self, started: list[Any], stored: _Stored) -> Iterator[tuple[Any, _Stored]]:
        all_keys = 0
        keys_of_several = 0
        for name in started:
            keys_of_several |= all_keys & self._keys_within[name]
            all_keys |= self._keys_within[name]
        for name in started:
            keys_of_others = (all_keys & ~self._keys_within[name]) | keys_of_several
            yield name, stored._replace(alongside=stored.alongside | keys_of_others)

    def _own_key(self, agent: Agent) -> int:
        key = agent.read("output_key").string
        if not key:
            return 0
        return self._bits.setdefault(key, 1 << len(self._bits))

    def _keys_of(self, names: list[Any]) -> int:
        keys = 0
        for name in names:
            keys |= self._keys_within[name]
        return keys


def _callers_first(main_agent: Any, started: dict[Any, list[Any]]) -> list[Any]:
    """The agents, each after all that start it."""
    callers_left = Counter(chain.from_iterable(started.values()))
    order = [main_agent]
    # The list grows as it is read.
    for name in order:
        for other in started[name]:
            callers_left[other] -= 1
            if callers_left[other] == 0:
                order.append(other)
    return order
