"""The scope of each segment of `${namespace.name.field}`, and of the keys of `with`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from agent_config_ls.model.symbols import Scope, Symbol
from agent_config_ls.syntax.tree import Node, Scalar

from ..catalog.constants import (
    APPROVAL_FIELDS,
    CAPTURE_FIELDS,
    INJECTED_CONTEXT,
    NAMESPACE_FIELDS,
    NAMESPACES,
    SUB_LOOP_FIELDS,
)
from ..resolve.loop import Loop
from ..resolve.state import State
from .hovers import describe_provided_name
from .symbols import capture_symbol, input_symbol, state_symbol


class ProvidedNameScope(Scope):
    """Names that little-loops itself provides. `explanations` has what a hover says of each, which may be nothing."""

    def __init__(self, kind: str, explanations: dict[str, str]) -> None:
        self.kind = kind
        self.explanations = explanations

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for name, explanation in self.explanations.items():
            yield Symbol(self.kind, name, describe=partial(describe_provided_name, explanation))


class Inputs(NamedTuple):
    """A mapping whose keys are inputs of one kind: `variable` for context keys, or `parameter`."""

    kind: str
    mapping: Node


class InputScope(Scope):
    """The keys of some mappings of inputs, and then the names that the runner sets. The first with a name wins."""

    def __init__(self, *inputs: Inputs, set_by_runner: Iterable[str] = ()) -> None:
        self.inputs = inputs
        self.runner_scope = ProvidedNameScope("variable", dict.fromkeys(set_by_runner, "`ll-loop run` sets this."))

    def find(self, name: str) -> Symbol | None:
        for kind, mapping in self.inputs:
            entry = mapping.entry(name)
            if entry is not None:
                return input_symbol(kind, entry)
        return self.runner_scope.find(name)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        yield from self.runner_scope.candidates(typed)
        for kind, mapping in reversed(self.inputs):
            for entry in mapping.pairs():
                if isinstance(entry.name, str):
                    yield input_symbol(kind, entry)


class CaptureScope(Scope):
    """What may follow `captured.`: a capture, or the name of a `loop` or `human_approval` state.

    `extra_fields` are those that a caller finds beside the captures of its sub-loop.
    """

    kind = "capture"

    def __init__(self, loop: Loop, extra_fields: tuple[str, ...] = ()) -> None:
        self.loop = loop
        self.extra_fields = extra_fields

    def find(self, name: str) -> Symbol | None:
        loop = self.loop
        if loop.captures_under_state_name(name):
            return state_symbol(loop, loop.states[name])
        if name in loop.capturing_states:
            first_state = loop.capturing_states[name][0]
            if isinstance(first_state.facts.capture_name, Scalar):
                return capture_symbol(loop, first_state.facts.capture_name)
        if name in self.extra_fields:
            return _field_scope(self.extra_fields).find(name)
        return None

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for name in (*self.loop.capturing_states, *self.loop.states, *self.extra_fields):
            if not isinstance(name, str):
                continue
            symbol = self.find(name)
            if symbol is not None:
                yield symbol

    def new_name_refusal(self, name: str) -> str | None:
        if not re.fullmatch(r"\w+", name):
            return "The name is read through `${captured...}`, where validation allows only letters, digits and `_`."
        return super().new_name_refusal(name)


def scope_after_segments(loop: Loop, state: State | None, segments: list[str]) -> Scope | None:
    """The scope of the segment that follows these in a variable, or None if we know of no names there.

    `state` is None for a variable outside the states.
    """
    if not segments:
        return ProvidedNameScope("namespace", NAMESPACES)
    namespace, *path = segments
    if namespace == "captured":
        return _captured_scope(loop, path)
    if namespace == "context" and path:
        return InputScope(Inputs("variable", loop.merged.get("context", *path)))
    if path:
        return None
    if namespace == "context":
        return context_scope(loop)
    if namespace == "param" and state is not None:
        declared = state.fragment_parameters or state.node.get("parameters")
        return InputScope(Inputs("parameter", declared), Inputs("parameter", state.fragment_bindings))
    if namespace in NAMESPACE_FIELDS:
        return _field_scope(NAMESPACE_FIELDS[namespace])
    return None


def context_scope(loop: Loop) -> InputScope:
    """What may follow `context.`: the loop's context keys and parameters, its input, and what the runner adds."""
    input_key = loop.merged.get("input_key").string or "input"
    return InputScope(
        Inputs("variable", loop.merged.get("context")),
        Inputs("parameter", loop.merged.get("parameters")),
        set_by_runner=(input_key, *INJECTED_CONTEXT),
    )


def binding_scope(loop: Loop, state: State) -> InputScope:
    """What the keys of a state's `with` name: the parameters of its fragment, or else the inputs of its sub-loop."""
    if state.fragment is None:
        sub_loop = loop.sub_loop(state)
        if sub_loop is not None:
            inputs = sub_loop.merged.get("parameters") or sub_loop.merged.get("context")
            return InputScope(Inputs("parameter", inputs))
    return InputScope(Inputs("parameter", state.fragment_parameters))


def _captured_scope(loop: Loop, path: list[str], extra_fields: tuple[str, ...] = ()) -> Scope | None:
    """The scope of the segment after `captured` and then `path`, which may lead through sub-loops."""
    if not path:
        return CaptureScope(loop, extra_fields)
    name, *rest = path
    state = loop.states.get(name)
    if state is not None and state.facts.calls_sub_loop:
        sub_loop = loop.sub_loop(state)
        if sub_loop is None:
            return None
        return _captured_scope(sub_loop, rest, SUB_LOOP_FIELDS)
    if rest:
        return None
    if loop.captures_under_state_name(name):
        return _field_scope(APPROVAL_FIELDS)
    return _field_scope(CAPTURE_FIELDS)


def _field_scope(fields: Iterable[str]) -> ProvidedNameScope:
    return ProvidedNameScope("field", dict.fromkeys(fields, ""))
