"""The scopes of the names of states."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.editing import set_value
from agent_config_ls.model.findings import Edit, Finding, Fix, LazyEdits
from agent_config_ls.model.symbols import Reference, Scope, Symbol
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Mapping, Node

from ..catalog.constants import ABORT, REFUSED, THIS_STATE
from ..resolve.loop import Loop
from ..resolve.variables import VARIABLE_START
from .symbols import block_symbol, state_symbol


class _Help(NamedTuple):
    """What we offer for an unknown state: a name that would work, or else a sentence of advice."""

    suggestion: str | None = None
    advice: str = ""


class StateScope(Scope):
    """The states that a route may name."""

    kind = "state"
    rule = "unknown-state"
    consequence = REFUSED

    def __init__(self, loop: Loop) -> None:
        self.loop = loop
        # Deleting one state can break thousands of routes, which all get the same answer.
        self._help_by_name: dict[str, _Help] = {}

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
        if name not in self._help_by_name:
            self._help_by_name[name] = _help_for_unknown_state(self.loop, name)
        suggestion, advice = self._help_by_name[name]
        return self.make_finding(reference, f"There is no state {code(name)}.", suggestion, advice)

    def extra_fixes(self, reference: Reference) -> Iterator[Fix]:
        name = reference.name
        own = self.loop.document.root
        if self.loop.has_flow or not name.strip() or "$" in name or not isinstance(own, Mapping):
            return
        yield Fix(f"Create the state {code(name)}", LazyEdits(lambda: [_add_terminal_state(own, name)]))

    def new_name_refusal(self, name: str) -> str | None:
        if name in (THIS_STATE, ABORT) or "?" in name or VARIABLE_START in name:
            return f"{code(name)} has a meaning of its own where a state is named."
        return super().new_name_refusal(name)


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


def _help_for_unknown_state(loop: Loop, name: str) -> _Help:
    if VARIABLE_START in name:
        return _Help(advice="A target cannot hold a variable.")
    if loop.has_flow and loop.merged.get("state_defs").entry(name):
        return _Help(advice="It is under `state_defs`, but `flow` does not list it.")
    for state in loop.states.values():
        if type(state.name) is not str and state.entry.key.span.text == name:
            return _Help(advice="YAML does not read that state's key as text: quote it.")
    known_names = [known for known in loop.states if isinstance(known, str)]
    suggestion = nearest(name, known_names)
    if suggestion or not known_names:
        return _Help(suggestion)
    return _Help(suggestion, f"Known: {code_list(known_names)}.")
