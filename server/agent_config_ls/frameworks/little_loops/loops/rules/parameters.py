"""Declared parameters, and what a state's `with` gives to them."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.editing import change_to, quote_fix
from agent_config_ls.model.findings import ERROR, Finding, Related
from agent_config_ls.model.wording import code, code_list, describe_value, nearest
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar

from ..catalog.constants import REFUSED, RUNNER_PARAMETERS, loop_schema
from ..locate.built_ins import ELIDED
from ..resolve.loop import Loop
from ..resolve.state import State
from .lacking import lacking
from .state_keys import clash, given

# Python's own checks, by which a boolean is a number.
_TYPES: dict[str | None, tuple[type | tuple[type, ...], str]] = {
    "string": (str, "text"),
    "integer": (int, "a whole number"),
    "number": ((int, float), "a number"),
    "boolean": (bool, "true or false"),
}


def of_loop(loop: Loop) -> Iterator[Finding]:
    for entry in loop.top.get("parameters").pairs():
        spec = entry.value
        yield from _untyped(entry)
        if spec.get("type").string == "enum" and not spec.get("values"):
            yield _lacks(entry, "values", f"The `enum` parameter {code(entry.name)} needs `values`.")
        if default := given(spec, "default"):
            yield from _mistyped(default, entry)
            if (required := spec.entry("required")) and required.value:
                message = f"A required parameter cannot have a `default`. {REFUSED}"
                yield clash(loop, "incompatible-keys", ERROR, message, required, default)


def of_fragment(state: State) -> Iterator[Finding]:
    """Of a fragment's own declarations, little-loops demands only that each is a mapping with a `type`."""
    if not state.fragment or not (declared := state.fragment.value.entry("parameters")) or not declared.value:
        return
    malformed = [one for one in declared.value.pairs() if not isinstance(one.value, Mapping)]
    for entry in malformed if isinstance(declared.value, Mapping) else [declared]:
        message = f"{code(entry.name)} must be a mapping, but this is {describe_value(entry.value)}. {REFUSED}"
        yield Finding("wrong-type", ERROR, entry.value_span, message)
    for entry in declared.value.pairs():
        yield from _untyped(entry)
    bindings, owner = state.node.entry("with"), f"The fragment {code(state.fragment.name)}"
    if bindings and bindings.value.is_null:
        message = f"`with` is empty, but must be a mapping when the fragment has parameters. {REFUSED}"
        yield Finding("wrong-type", ERROR, bindings.key.span, message)
    elif isinstance(declared.value, Mapping):
        place = bindings.key if bindings else state.fragment_name
        yield from _bound(state.fragment_bindings, declared.value, owner, place, RUNNER_PARAMETERS)


def of_sub_loop(loop: Loop, state: State) -> Iterator[Finding]:
    """A call with no `with` is not checked: the child's parameters may come through its context."""
    bindings = state.loop_bindings
    child = loop.sub_loop(state) if isinstance(bindings, Mapping) and bindings else None
    if child and child.chain.is_whole and not child.document.has_errors and not child.lacking:
        declared, place = child.top.get("parameters"), state.node.entry("with")
        if isinstance(declared, Mapping) and declared and place:
            yield from _bound(bindings, declared, f"The loop {code(state.facts.loop.string)}", place.key, ())


def _bound(bindings: Node, declared: Mapping, owner: str, place: Node, optional: tuple[str, ...]) -> Iterator[Finding]:
    unbound = {entry.name: entry for entry in declared.pairs() if not bindings.entry(entry.name)}
    for binding in bindings.pairs():
        if parameter := declared.entry(binding.name):
            if "${" not in (binding.value.string or ""):
                yield from _mistyped(binding, parameter)
            continue
        meant = nearest(str(binding.name), [name for name in unbound if isinstance(name, str)])
        advice = f"Did you mean {code(meant)}?" if meant else f"It takes {code_list(declared.entries)}."
        message = f"{owner} has no parameter {code(binding.name)}. {REFUSED} {advice}"
        fixes = (change_to(binding.key, meant),) if meant else ()
        yield Finding("unknown-parameter", ERROR, binding.key.span, message, fixes, unknown_name=str(binding.name))
        unbound.pop(meant, None)
    if needed := [one for name, one in unbound.items() if one.value.get("required") and name not in optional]:
        message = f"{owner} requires {code_list(one.name for one in needed)} under `with`. {REFUSED}"
        yield Finding("unbound-parameter", ERROR, place.span, message, related=_declared(needed[0]))


def _untyped(parameter: Entry) -> Iterator[Finding]:
    if isinstance(parameter.value, Mapping) and not parameter.value.entry("type"):
        yield _lacks(parameter, "type", f"The parameter {code(parameter.name)} needs a `type`.")


def _lacks(parameter: Entry, key: str, fault: str) -> Finding:
    return lacking(parameter.value, loop_schema().definition("parameter"), [key], parameter.key.span, fault)


def _mistyped(entry: Entry, parameter: Entry) -> Iterator[Finding]:
    node, value, spec = entry.value, entry.value.plain(), parameter.value
    kind, choices = spec.get("type").string, [item.plain() for item in spec.get("values").elements()]
    if value == ELIDED or ELIDED in choices:
        return
    if kind == "enum" and choices and value not in choices:
        meant = nearest(str(value), [choice for choice in choices if isinstance(choice, str)])
        message = f"{code(parameter.name)} must be {code_list(choices, 'or')}, not {code(value)}. {REFUSED}"
        fixes = (change_to(node, meant),) if meant and isinstance(node, Scalar) else ()
        yield Finding("invalid-value", ERROR, entry.value_span, message, fixes, _declared(parameter))
    elif kind in _TYPES and not isinstance(value, _TYPES[kind][0]):
        fault = f"{code(parameter.name)} must be {_TYPES[kind][1]}, but this is {describe_value(node, parameter.name)}."
        fixes = (quote_fix(node),) if kind == "string" and isinstance(node, Scalar) and not node.is_null else ()
        yield Finding("wrong-type", ERROR, entry.value_span, f"{fault} {REFUSED}", fixes, _declared(parameter))


def _declared(parameter: Entry) -> tuple[Related, ...]:
    return (Related(parameter.key.span, "The parameter is declared here."),)
