"""The references that each part of a loop makes.

They serve navigation, completion and renaming. The rules look names up for themselves, since what an
unknown name means depends on the resolved loop.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agent_config_ls.model.symbols import Reference, Scope
from agent_config_ls.syntax.tree import Node, string_scalars

from ..catalog.constants import BLOCK_SECTIONS, THIS_STATE
from ..resolve.flow import FlowName, name_ranges
from ..resolve.loop import Loop
from ..resolve.routes import entry_points
from ..resolve.state import State, state_as_written
from ..resolve.variables import Variable, holds_variable, variables_under
from .blocks import Block, blocks_in, state_of_block
from .files import LoopScope, SubLoopScope, scope_of_import
from .fragments import FragmentScope
from .states import FlowScope, OverriddenBlockScope, StateScope
from .variables import CaptureScope, binding_scope, scope_after_segments

# Deeper than any real path, and a bound on the sub-loops that one variable can make us read.
_MAX_SEGMENTS = 8


class LoopReferences:
    """Lists the references of one loop. They share its scopes of states, fragments and sub-loops."""

    def __init__(self, loop: Loop) -> None:
        self.loop = loop
        self.state_scope = StateScope(loop)
        self.fragment_scope = FragmentScope(loop)
        self.sub_loop_scope = SubLoopScope(loop.lookup, loop.path)

    def everywhere(self) -> list[Reference]:
        """The references in effect, wherever they are written, and then this file's that are not in effect."""
        loop = self.loop
        references = list(self.outside_blocks())
        for state in loop.states.values():
            references.extend(self._in_state(state))
        scalars_in_effect = _scalar_ids(references)
        for block in blocks_in(loop.document):
            references.extend(self._to_overridden_block(block))
            if not _is_in_effect_as_written(loop, block):
                references.extend(self._not_in_effect(block, scalars_in_effect))
        return references

    def in_block(self, block: Block) -> Iterator[Reference]:
        """The references of one state or fragment of this file."""
        yield from self._to_overridden_block(block)
        in_effect: list[Reference] = []
        state = state_of_block(self.loop, block)
        if state is not None:
            in_effect.extend(self._in_state(state))
        yield from in_effect
        yield from self._not_in_effect(block, _scalar_ids(in_effect))

    def outside_blocks(self) -> Iterator[Reference]:
        """The references in the loop's top-level settings."""
        loop = self.loop
        yield from _references_to([loop.document.root.get("from")], LoopScope(loop.lookup, loop.path))
        for name in loop.libraries:
            yield Reference(name, scope_of_import(loop, name.value))
        yield from _references_to(_top_level_state_names(loop), self.state_scope)
        yield from _flow_references(loop)
        for entry in loop.merged.pairs():
            if entry.name not in BLOCK_SECTIONS and entry.name != "description":
                yield from _variable_references(loop, None, variables_under(entry.value))

    def _in_state(self, state: State) -> Iterator[Reference]:
        loop = self.loop
        facts = state.facts
        for target in string_scalars(_route_targets(state.node)):
            if target.value != THIS_STATE and not isinstance(target, FlowName):
                yield Reference(target, self.state_scope)
        yield from _references_to([state.fragment_name], self.fragment_scope)
        if not holds_variable(facts.sub_loop_name):
            yield from _references_to([facts.sub_loop_name], self.sub_loop_scope)
        binding_keys = [entry.key for entry in state.node.get("with").pairs()]
        if binding_keys:
            yield from _references_to(binding_keys, binding_scope(loop, state))
        yield from _variable_references(loop, state, facts.variables)
        # This joins all `capture` keys of one name. If a state has that name too, the scope may find it instead.
        for capture_name in string_scalars([facts.capture_name]):
            if capture_name.value not in loop.states:
                yield Reference(capture_name, CaptureScope(loop), is_secondary=True)

    def _to_overridden_block(self, block: Block) -> list[Reference]:
        """The reference from a block's key to the inherited block of that name."""
        return _references_to([block.entry.key], OverriddenBlockScope(self.loop, block.section))

    def _not_in_effect(self, block: Block, scalars_in_effect: set[int]) -> Iterator[Reference]:
        """The references that a block makes as it is written, other than those in the scalars with these ids."""
        for reference in self._in_state(state_as_written(block.entry)):
            if id(reference.scalar) not in scalars_in_effect:
                yield reference


def _references_to(nodes: Iterable[Node], scope: Scope) -> list[Reference]:
    """A reference into a scope from each of the nodes that is a text."""
    return [Reference(name, scope) for name in string_scalars(nodes)]


def _is_in_effect_as_written(loop: Loop, block: Block) -> bool:
    """Whether a block is the body of one of the loop's states, with nothing from a parent or a flow merged in."""
    state = loop.states.get(block.entry.name)
    return state is not None and state.entry.value is block.entry.value


def _scalar_ids(references: list[Reference]) -> set[int]:
    return {id(reference.scalar) for reference in references}


def _top_level_state_names(loop: Loop) -> list[Node]:
    """The values outside the states and the flow that name a state."""
    names = [entry.value for entry in entry_points(loop.merged)]
    artifact_output = loop.merged.get("artifact_output")
    # YAML reads an unquoted `on` as true.
    for key in ("on", True):
        names.extend(artifact_output.get(key).elements())
    return names


def _route_targets(state: Node) -> list[Node]:
    """The values of a state's `next`, `on_*` and `route` keys, even of those that little-loops does not read."""
    targets = [entry.value for entry in state.pairs() if entry.name == "next" or str(entry.name).startswith("on_")]
    targets.extend(entry.value for entry in state.get("route").pairs())
    return targets


def _flow_references(loop: Loop) -> Iterator[Reference]:
    scope = FlowScope(loop)
    for item in string_scalars(loop.merged.get("flow").elements()):
        ranges = name_ranges(item.value)
        if len(ranges) == 1:
            yield Reference(item, scope)
            continue
        for name_range in ranges:
            yield Reference(item, scope, name_range)


def _variable_references(loop: Loop, state: State | None, variables: Iterable[Variable]) -> Iterator[Reference]:
    """A reference for each segment of each variable that has a scope. A `description` is only prose."""
    for variable in variables:
        if variable.key_path[:1] == ("description",):
            continue
        segments = variable.segments[:_MAX_SEGMENTS]
        for index in range(len(segments)):
            scope = scope_after_segments(loop, state, segments[:index])
            if scope is not None:
                yield Reference(variable.text, scope, variable.segment_range(index))
