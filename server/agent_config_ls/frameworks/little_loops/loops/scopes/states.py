"""The scopes of the names of states."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.editing import set_value
from agent_config_ls.model.findings import Edit, Finding, Fix, LazyEdits
from agent_config_ls.model.symbols import Reference, Scope, Symbol
from agent_config_ls.model.typos import KnownNames
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Mapping, Node

from ..catalog.constants import ABORT, REFUSED, THIS_STATE
from ..resolve.loop import Loop
from ..resolve.variables import VARIABLE_START
from .symbols import block_symbol, state_symbol


class StateScope(Scope):
    """The states that a route may name."""

    kind = "state"
    rule = "unknown-state"
    consequence = REFUSED

    def __init__(self, loop: Loop) -> None:
        self.loop = loop

    def find(self, name: str) -> Symbol | None:
        state = self.loop.states.get(name)
        if state is None:
            return None
        return state_symbol(self.loop, state)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for name, state in self.loop.states.items():
            if isinstance(name, str):
                yield state_symbol(self.loop, state)

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        name = reference.name
        advice = self._reason_for_unknown(name)
        if advice is None:
            return super().unresolved_finding(reference)
        return self.make_finding(reference, f"There is no state {code(name)}.", advice=advice)

    def extra_fixes(self, reference: Reference) -> Iterator[Fix]:
        name = reference.name
        own = self.loop.document.root
        if self.loop.has_flow or not name.strip() or "$" in name or not isinstance(own, Mapping):
            return
        yield Fix(f"Create the state {code(name)}", LazyEdits(lambda: [_add_terminal_state(own, name)]))

    def new_name_refusal(self, name: str) -> str | None:
        if name in (THIS_STATE, ABORT) or "?" in name or VARIABLE_START in name:
            return f"{code(name)} has a special meaning in a route, so it cannot name a state."
        return super().new_name_refusal(name)

    @cached_property
    def known_names(self) -> KnownNames:
        return KnownNames(name for name in self.loop.states if isinstance(name, str))

    def _reason_for_unknown(self, name: str) -> str | None:
        """A sentence on why a name finds no state, or None if it may simply be misspelt."""
        if VARIABLE_START in name:
            return "A state's name is not interpolated, so it cannot hold `${...}`."
        if self.loop.has_flow and self.loop.merged.get("state_defs").entry(name):
            return "It is under `state_defs`, but `flow` does not list it."
        if name in self._keys_not_read_as_text:
            return "YAML does not read that state's key as text: quote it."
        return None

    @cached_property
    def _keys_not_read_as_text(self) -> set[str]:
        return {state.entry.key.span.text for state in self.loop.states.values() if type(state.name) is not str}


class FlowScope(StateScope):
    """The names in a flow item. An item makes a state, so it may also name one that so far has only a definition."""

    def candidates(self, typed: str) -> Iterator[Symbol]:
        yield from _block_symbols(self.kind, self.loop.merged.get("state_defs"))
        yield from super().candidates(typed)


class OverriddenBlockScope(Scope):
    """The inherited states or fragments that a key of `states`, `state_defs` or `fragments` may override."""

    def __init__(self, loop: Loop, section: str) -> None:
        self.kind = "fragment" if section == "fragments" else "state"
        self.loop = loop
        self.section = section
        self.inherited = loop.chain.inherited.get(section)

    def find(self, name: str) -> Symbol | None:
        entry = self.inherited.entry(name)
        if entry is None:
            return None
        return block_symbol(self.kind, entry)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        yield from _block_symbols(self.kind, self.inherited)
        if self.section == "state_defs":
            yield from StateScope(self.loop).candidates(typed)


def _add_terminal_state(root: Mapping, name: str) -> Edit:
    new_state = {name: {"terminal": True}}
    states = root.get("states")
    if isinstance(states, Mapping):
        return add_entries(states, new_state)
    if states.is_written and states.is_null:
        return set_value(states, new_state)
    return add_entries(root, {"states": new_state})


def _block_symbols(kind: str, section: Node) -> Iterator[Symbol]:
    for entry in section.pairs():
        if isinstance(entry.name, str):
            yield block_symbol(kind, entry)
