"""Declared parameters, and what a state's `with` gives to them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from agent_config_ls.model.editing import change_to, quote_fix
from agent_config_ls.model.findings import ERROR, Finding, Fix, Related
from agent_config_ls.model.missing_keys import missing_key_finding
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, code_list, describe_value, format_value
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar

from ..catalog.constants import REFUSED, RUNNER_PARAMETERS
from ..catalog.schema import loop_schema
from ..locate.built_ins import ELIDED
from ..resolve.loop import Loop
from ..resolve.state import State
from ..resolve.variables import holds_variable
from .related_keys import conflict_finding, non_null_entry, truthy_entry


class _ParameterType(NamedTuple):
    """The Python types that little-loops accepts for a parameter's `type`, and our words for them."""

    accepted: tuple[type, ...]
    wording: str


class _Callee(NamedTuple):
    """The fragment or loop that a `with` goes to. `label` names it at the start of a sentence."""

    label: str
    parameters: Mapping
    may_stay_unbound: tuple[str, ...] = ()


# These are Python's own checks, by which a boolean is a number.
_PARAMETER_TYPES = {
    "string": _ParameterType((str,), "text"),
    "integer": _ParameterType((int,), "a whole number"),
    "number": _ParameterType((int, float), "a number"),
    "boolean": _ParameterType((bool,), "true or false"),
}


def loop_parameter_findings(loop: Loop) -> Iterator[Finding]:
    """The errors in the declarations under a loop's own `parameters`."""
    for parameter in loop.merged.get("parameters").pairs():
        declaration = parameter.value
        yield from _missing_type_findings(parameter)
        if declaration.get("type").string == "enum" and not declaration.get("values"):
            problem = f"The `enum` parameter {code(parameter.name)} needs `values`."
            yield _missing_field_finding(parameter, "values", problem)
        default = non_null_entry(declaration, "default")
        if default is None:
            continue
        yield from _value_findings(default, parameter)
        required = truthy_entry(declaration, "required")
        if required is not None:
            message = f"A required parameter cannot have a `default`. {REFUSED}"
            yield conflict_finding(loop, "incompatible-keys", ERROR, message, required, default)


def fragment_parameter_findings(state: State) -> Iterator[Finding]:
    """The errors in the parameters of a state's fragment, and in the `with` that binds them."""
    if state.fragment is None:
        return
    parameters = truthy_entry(state.fragment.value, "parameters")
    if parameters is None:
        return
    yield from _fragment_declaration_findings(parameters)
    bindings = state.node.entry("with")
    if bindings is not None and bindings.value.is_null:
        message = f"`with` is empty, but must be a mapping when the fragment has parameters. {REFUSED}"
        yield Finding("wrong-type", ERROR, bindings.key.span, message)
    elif isinstance(parameters.value, Mapping):
        callee = _Callee(f"The fragment {code(state.fragment.name)}", parameters.value, RUNNER_PARAMETERS)
        call_span = state.fragment_name.span
        if bindings is not None:
            call_span = bindings.key.span
        yield from _binding_findings(state.fragment_bindings, callee, call_span)


def sub_loop_parameter_findings(loop: Loop, state: State) -> Iterator[Finding]:
    """The errors in the `with` that a state gives to its sub-loop.

    A call with no `with` is not checked: the sub-loop's parameters may come through its context.
    """
    bindings = state.sub_loop_bindings
    with_entry = state.node.entry("with")
    if with_entry is None or not isinstance(bindings, Mapping) or not bindings:
        return
    sub_loop = loop.sub_loop(state)
    if sub_loop is None or not sub_loop.chain.is_complete or sub_loop.document.has_errors or sub_loop.missing_keys:
        return
    parameters = sub_loop.merged.get("parameters")
    if isinstance(parameters, Mapping) and parameters:
        callee = _Callee(f"The loop {code(state.facts.sub_loop_name.string)}", parameters)
        yield from _binding_findings(bindings, callee, with_entry.key.span)


def _fragment_declaration_findings(parameters: Entry) -> Iterator[Finding]:
    """The errors in a fragment's `parameters`. little-loops demands only that each is a mapping with a `type`."""
    for entry in (parameters, *parameters.value.pairs()):
        if not isinstance(entry.value, Mapping):
            message = f"{code(entry.name)} must be a mapping, but this is {describe_value(entry.value)}. {REFUSED}"
            yield Finding("wrong-type", ERROR, entry.value_span, message)
    for parameter in parameters.value.pairs():
        yield from _missing_type_findings(parameter)


def _missing_type_findings(parameter: Entry) -> Iterator[Finding]:
    if isinstance(parameter.value, Mapping) and parameter.value.entry("type") is None:
        yield _missing_field_finding(parameter, "type", f"The parameter {code(parameter.name)} needs a `type`.")


def _missing_field_finding(parameter: Entry, key: str, problem: str) -> Finding:
    schema = loop_schema().definition("parameter")
    return missing_key_finding(parameter.value, schema, [key], parameter.key.span, f"{problem} {REFUSED}")


def _binding_findings(bindings: Node, callee: _Callee, call_span: Span) -> Iterator[Finding]:
    """The errors for bindings that are unknown or have a bad value, and at `call_span` for those that are missing."""
    unbound = {entry.name: entry for entry in callee.parameters.pairs() if bindings.entry(entry.name) is None}
    for binding in bindings.pairs():
        parameter = callee.parameters.entry(binding.name)
        if parameter is None:
            suggestion = nearest(str(binding.name), [name for name in unbound if isinstance(name, str)])
            yield _unknown_parameter_finding(binding, callee, suggestion)
            # A misspelt parameter is one mistake, and is not also reported as unbound.
            unbound.pop(suggestion, None)
        elif not holds_variable(binding.value):
            yield from _value_findings(binding, parameter)
    missing = []
    for parameter in unbound.values():
        if parameter.value.get("required") and parameter.name not in callee.may_stay_unbound:
            missing.append(parameter)
    if missing:
        names = tuple(format_value(parameter.name) for parameter in missing)
        message = f"{callee.label} requires {code_list(names)} under `with`. {REFUSED}"
        related = _link_to_declaration(missing[0])
        yield Finding("unbound-parameter", ERROR, call_span, message, related=related, names=names)


def _unknown_parameter_finding(binding: Entry, callee: _Callee, suggestion: str | None) -> Finding:
    fixes: tuple[Fix, ...] = ()
    if suggestion:
        advice = f"Did you mean {code(suggestion)}?"
        fixes = (change_to(binding.key, suggestion),)
    else:
        advice = f"It takes {code_list(callee.parameters.entries)}."
    message = f"{callee.label} has no parameter {code(binding.name)}. {REFUSED} {advice}"
    return Finding("unknown-parameter", ERROR, binding.key.span, message, fixes, unknown_name=str(binding.name))


def _value_findings(entry: Entry, parameter: Entry) -> Iterator[Finding]:
    """The error for a binding or a default whose value does not suit its parameter."""
    value = entry.value.plain()
    type_name = parameter.value.get("type").string
    choices = [item.plain() for item in parameter.value.get("values").elements()]
    # The index of built-in loops has left out a text that we would need.
    if value == ELIDED or ELIDED in choices:
        return
    if type_name == "enum" and choices and value not in choices:
        yield _invalid_choice_finding(entry, parameter, choices)
    elif type_name in _PARAMETER_TYPES and not isinstance(value, _PARAMETER_TYPES[type_name].accepted):
        yield _wrong_type_finding(entry, parameter, type_name)


def _invalid_choice_finding(entry: Entry, parameter: Entry, choices: list[Any]) -> Finding:
    value = entry.value.plain()
    message = f"{code(parameter.name)} must be {code_list(choices, 'or')}, not {code(value)}. {REFUSED}"
    suggestion = nearest(str(value), [choice for choice in choices if isinstance(choice, str)])
    fixes: tuple[Fix, ...] = ()
    if suggestion and isinstance(entry.value, Scalar):
        fixes = (change_to(entry.value, suggestion),)
    return Finding("invalid-value", ERROR, entry.value_span, message, fixes, _link_to_declaration(parameter))


def _wrong_type_finding(entry: Entry, parameter: Entry, type_name: str) -> Finding:
    value = entry.value
    expected = _PARAMETER_TYPES[type_name].wording
    actual = describe_value(value, parameter.name)
    message = f"{code(parameter.name)} must be {expected}, but this is {actual}. {REFUSED}"
    fixes: tuple[Fix, ...] = ()
    if type_name == "string" and isinstance(value, Scalar) and not value.is_null:
        fixes = (quote_fix(value),)
    return Finding("wrong-type", ERROR, entry.value_span, message, fixes, _link_to_declaration(parameter))


def _link_to_declaration(parameter: Entry) -> tuple[Related, ...]:
    return (Related(parameter.key.span, "The parameter is declared here."),)
