"""The scopes of states and fragments."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from agent_config_ls.model.editing import add_entries, add_items
from agent_config_ls.model.findings import Edit, Finding, Fix
from agent_config_ls.model.symbols import Reference, Scope, Symbol, key_symbol
from agent_config_ls.model.wording import code, code_list, nearest
from agent_config_ls.syntax.tree import Entry, Mapping, Sequence, string_scalars

from ..catalog.constants import ABORT, FAILURE_NAMES, REFUSED, THIS_STATE
from ..locate.built_ins import ELIDED
from ..resolve.loop import Loop
from ..resolve.state import State
from . import hovers as descriptions
from .files import LibraryScope


def state_symbol(loop: Loop, state: State) -> Symbol:
    symbol = _symbol("state", state.entry)
    symbol.describe = partial(descriptions.of_state, loop, state)
    symbol.summary = symbol.summary or descriptions.in_a_line(state)
    is_judged_by_name = state.facts.is_terminal and not state.node.entry("failure")
    symbol.new_name_refusal = _would_fail if is_judged_by_name else None
    if is_judged_by_name and state.name in FAILURE_NAMES:
        symbol.rename_refusal = (
            f"{code(state.name)} counts as a failure only by its name. Give it `failure: true` first."
        )
    elif state.facts.has_own_captures and state.name in loop.captures:
        symbol.rename_refusal = f"{code(state.name)} also names a capture, and `${{captured...}}` means both."
    return symbol


def _would_fail(name: str) -> str | None:
    reason = f"A terminal state called {code(name)} counts as a failure. Give it a `failure` key first."
    return reason if name in FAILURE_NAMES else None


def fragment_symbol(entry: Entry) -> Symbol:
    symbol = _symbol("fragment", entry)
    symbol.describe = partial(descriptions.of_fragment, entry)
    return symbol


def _symbol(kind: str, entry: Entry) -> Symbol:
    symbol = key_symbol(kind, entry)
    symbol.summary = "" if symbol.summary == ELIDED else symbol.summary
    return symbol


class StateScope(Scope):
    kind, rule, consequence = "state", "unknown-state", REFUSED

    def __init__(self, loop: Loop) -> None:
        self.loop = loop
        self._advice: dict[str, tuple[str | None, str]] = {}

    def find(self, name: str) -> Symbol | None:
        state = self.loop.states.get(name)
        return state_symbol(self.loop, state) if state else None

    def candidates(self, typed: str) -> Iterator[Symbol]:
        return (state_symbol(self.loop, state) for name, state in self.loop.states.items() if isinstance(name, str))

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        name = reference.name
        # Deleting one state can break thousands of routes, which all get the same answer.
        if name not in self._advice:
            self._advice[name] = self._advise(name)
        return self.make_finding(reference, f"There is no state {code(name)}.", *self._advice[name])

    def _advise(self, name: str) -> tuple[str | None, str]:
        """The name that was meant, or else what to say."""
        loop = self.loop
        if "${" in name:
            return None, "A target cannot hold a variable."
        if loop.has_flow and loop.top.get("state_defs").entry(name):
            return None, "It is under `state_defs`, but `flow` does not list it."
        if any(state.entry.key.span.text == name for state in loop.states.values() if type(state.name) is not str):
            return None, "YAML does not read that state's key as text: quote it."
        names = [known for known in loop.states if isinstance(known, str)]
        meant = nearest(name, names)
        return meant, "" if meant or not names else f"Known: {code_list(names)}."

    def extra_fixes(self, reference: Reference) -> Iterator[Fix]:
        own, name = self.loop.document.root, reference.name
        if self.loop.has_flow or not name.strip() or "$" in name or not isinstance(own, Mapping):
            return
        states, state = own.get("states"), {name: {"terminal": True}}
        edit = add_entries(states, state) if isinstance(states, Mapping) else add_entries(own, {"states": state})
        yield Fix(f"Create the state {code(name)}", (edit,))

    def new_name_refusal(self, name: str) -> str | None:
        if name in (THIS_STATE, ABORT) or "?" in name or "${" in name:
            return f"{code(name)} has a meaning of its own where a state is named."
        return super().new_name_refusal(name)


class FlowScope(StateScope):
    """A flow entry makes a state, so it may also name one that so far has only a definition."""

    def candidates(self, typed: str) -> Iterator[Symbol]:
        definitions = self.loop.top.get("state_defs").pairs()
        yield from (_symbol(self.kind, entry) for entry in definitions if isinstance(entry.name, str))
        yield from super().candidates(typed)


class InheritedScope(Scope):
    """What a key of `states`, `state_defs` or `fragments` overrides."""

    def __init__(self, loop: Loop, section: str) -> None:
        self.kind = "fragment" if section == "fragments" else "state"
        self.loop, self.section, self.inherited = loop, section, loop.chain.inherited.get(section)

    def find(self, name: str) -> Symbol | None:
        entry = self.inherited.entry(name)
        return _symbol(self.kind, entry) if entry else None

    def candidates(self, typed: str) -> Iterator[Symbol]:
        yield from (_symbol(self.kind, entry) for entry in self.inherited.pairs() if isinstance(entry.name, str))
        if self.section == "state_defs":
            yield from StateScope(self.loop).candidates(typed)


class FragmentScope(Scope):
    kind, rule, consequence = "fragment", "unknown-fragment", REFUSED

    def __init__(self, loop: Loop) -> None:
        self.loop = loop

    def find(self, name: str) -> Symbol | None:
        entry = self.loop.fragments.get(name)
        return fragment_symbol(entry) if entry else None

    def candidates(self, typed: str) -> Iterator[Symbol]:
        return (fragment_symbol(entry) for name, entry in self.loop.fragments.items() if isinstance(name, str))

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        name, loop = reference.name, self.loop
        library = hidden = self._in_parents_libraries.get(name)
        if library is None and not nearest(name, map(str, loop.fragments)):
            library = self._in_any_library.get(name)
        if library is None:
            return super().unresolved_finding(reference)
        why = "this loop's `import` replaces its parent's list" if hidden else "that is not imported"
        finding = self.make_finding(reference, f"The fragment {code(name)} is in {code(library)}, but {why}.")
        edit = self._importing(library)
        own = loop.document.root.entry("import")
        # With the state in a parent, the list that hides the library is the line to mend.
        span = own.key.span if own and hidden else finding.span
        return replace(finding, span=span, fixes=(Fix(f"Import {code(library)}", (edit,)),) if edit else ())

    @cached_property
    def _in_any_library(self) -> dict[Any, str]:
        return self._holders([one.name for one in LibraryScope(self.loop.lookup, self.loop.path).candidates("")])

    @cached_property
    def _in_parents_libraries(self) -> dict[Any, str]:
        return self._holders([one.value for one in string_scalars(self.loop.chain.inherited.get("import").elements())])

    def _holders(self, libraries: list[str]) -> dict[Any, str]:
        """For each fragment, the last of these libraries that has it."""
        paths = {library: path for library in libraries if (path := self.loop.library_path(library))}
        roots = {library: self.loop.lookup.document(path).root for library, path in paths.items()}
        return {entry.name: library for library, root in roots.items() for entry in root.get("fragments").pairs()}

    def _importing(self, library: str) -> Edit | None:
        own = self.loop.document.root
        if isinstance(imports := own.get("import"), Sequence):
            return add_items(imports, [library])
        kept = [name.value for name in self.loop.libraries]
        return add_entries(own, {"import": [*kept, library]}) if isinstance(own, Mapping) else None
