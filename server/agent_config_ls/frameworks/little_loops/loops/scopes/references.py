"""The references that each part of a loop makes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agent_config_ls.model.symbols import Reference, Scope
from agent_config_ls.syntax.tree import Entry, Scalar, string_scalars

from ..catalog.constants import BLOCK_SECTIONS, THIS_STATE
from ..resolve.flow import Step, parts_of
from ..resolve.loop import Loop
from ..resolve.reachability import entrances
from ..resolve.state import State
from ..resolve.variables import Variable, variables_under
from .files import LibraryScope, ParentScope, SubLoopScope
from .states import FlowScope, FragmentScope, InheritedScope, StateScope
from .variables import InputScope, scope_after

# Deeper than any real path, and a bound on the sub-loops that one variable can make us read.
_MOST_NAMES = 8


class Names:
    """The rules look names up for themselves, as what a miss means depends on the resolved loop."""

    def __init__(self, loop: Loop) -> None:
        self.loop = loop
        self.states, self.fragments = StateScope(loop), FragmentScope(loop)
        self.sub_loops = SubLoopScope(loop.lookup, loop.path)

    def everything(self) -> Iterator[Reference]:
        """Those in effect, wherever they are written, and then this file's that are not."""
        loop = self.loop
        found = [*self.outside_blocks(), *(one for state in loop.states.values() for one in self.in_state(state))]
        yield from found
        seen = {id(reference.scalar) for reference in found}
        for section in BLOCK_SECTIONS:
            for entry in loop.document.root.get(section).pairs():
                yield from self._overriding(section, entry)
                state = loop.states.get(entry.name)
                if state is None or state.entry.value is not entry.value:
                    yield from (one for one in self.in_state(State(entry, {})) if id(one.scalar) not in seen)

    def in_block(self, section: str, entry: Entry) -> Iterator[Reference]:
        """Those of one state or fragment of this file."""
        state = self.loop.states.get(entry.name) if section == self.loop.section else None
        yield from self._overriding(section, entry)
        found = list(self.in_state(state)) if state else []
        seen = {id(reference.scalar) for reference in found}
        yield from found
        yield from (one for one in self.in_state(State(entry, {})) if id(one.scalar) not in seen)

    def outside_blocks(self) -> Iterator[Reference]:
        loop, top = self.loop, self.loop.top
        yield from _whole([loop.document.root.get("from")], ParentScope(loop.lookup, loop.path))
        for name in loop.libraries:
            yield Reference(name, self.library_scope(name.value))
        output = top.get("artifact_output")
        watched = [*output.get("on").elements(), *output.get(True).elements()]
        yield from _whole([*(entry.value for entry in entrances(top)), *watched], self.states)
        for step in string_scalars(top.get("flow").elements()):
            parts = parts_of(step.value)
            yield from (Reference(step, FlowScope(loop), part if len(parts) > 1 else None) for part in parts)
        for entry in top.pairs():
            if entry.name not in (*BLOCK_SECTIONS, "description"):
                yield from self._in_variables(None, variables_under(entry.value))

    def library_scope(self, name: str) -> LibraryScope:
        loop, home = self.loop, self.loop.lookup.home
        is_from_top = loop.lacking and not loop.lookup.library(name, loop.path.parent)
        return LibraryScope(loop.lookup, home.folder / loop.path.name if is_from_top else loop.path)

    def in_state(self, state: State) -> Iterator[Reference]:
        node, facts = state.node, state.facts
        routes = [entry for entry in node.pairs() if entry.name == "next" or str(entry.name).startswith("on_")]
        targets = string_scalars(entry.value for entry in (*routes, *node.get("route").pairs()))
        yield from _whole((one for one in targets if one.value != THIS_STATE and type(one) is not Step), self.states)
        yield from _whole([state.fragment_name], self.fragments)
        if "${" not in (facts.loop.string or ""):
            yield from _whole([facts.loop], self.sub_loops)
        yield from self._bindings(state)
        yield from self._in_variables(state, facts.variables)
        if (captures := scope_after(self.loop, state, ["captured"])) and facts.capture.string not in self.loop.states:
            yield from (Reference(name, captures, is_secondary=True) for name in string_scalars([facts.capture]))

    def _bindings(self, state: State) -> Iterator[Reference]:
        if keys := [entry.key for entry in state.node.get("with").pairs()]:
            child = None if state.fragment else self.loop.sub_loop(state)
            if child:
                scope = InputScope(("parameter", child.top.get("parameters") or child.top.get("context")))
            else:
                scope = InputScope(("parameter", state.parameters))
            yield from _whole(keys, scope)

    def _overriding(self, section: str, entry: Entry) -> Iterator[Reference]:
        yield from _whole([entry.key], InheritedScope(self.loop, section))

    def _in_variables(self, state: State | None, variables: Iterable[Variable]) -> Iterator[Reference]:
        for variable in variables:
            names = variable.names
            for index in range(min(len(names), _MOST_NAMES)):
                if variable.field[:1] != ("description",) and (scope := scope_after(self.loop, state, names[:index])):
                    yield Reference(variable.text, scope, variable.part(index))


def _whole(nodes: Iterable[object], scope: Scope) -> Iterator[Reference]:
    return (Reference(node, scope) for node in nodes if isinstance(node, Scalar) and node.string is not None)
