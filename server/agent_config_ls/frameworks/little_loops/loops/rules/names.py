"""Whether the states, the fragment and the sub-loop that a state names exist."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agent_config_ls.model.editing import quote_fix
from agent_config_ls.model.findings import ERROR, Finding, Fix
from agent_config_ls.model.symbols import Reference, unresolved_findings
from agent_config_ls.model.wording import code, describe_value
from agent_config_ls.syntax.tree import Entry, Mapping, Scalar

from ..catalog.constants import REFUSED
from ..resolve.loop import Loop
from ..resolve.state import State
from ..resolve.variables import holds_variable
from ..scopes.files import SubLoopScope
from ..scopes.fragments import FragmentScope
from ..scopes.states import StateScope
from .parameters import sub_loop_parameter_findings


def unknown_target_findings(routes: Iterable[Entry], scope: StateScope) -> Iterator[Finding]:
    """An error for each route whose target is not a state of the scope's loop."""
    states = scope.loop.states
    for route in routes:
        target = route.value
        if isinstance(target, Scalar) and target.value in states:
            continue
        if isinstance(target, Scalar) and target.string is not None:
            yield from unresolved_findings([Reference(target, scope)])
            continue
        message = f"{code(route.name)} must name a state, but this is {describe_value(target)}. {REFUSED}"
        fixes: tuple[Fix, ...] = ()
        if isinstance(target, Scalar) and target.span.text in states:
            fixes = (quote_fix(target),)
        yield Finding("wrong-type", ERROR, route.value_span, message, fixes)


def incomplete_state_findings(state: State, scope: FragmentScope) -> Iterator[Finding]:
    """Why a state is not complete: it or its fragment is no mapping, or its `fragment` names none."""
    body = state.entry.value
    name = state.fragment_name
    if not isinstance(body, Mapping):
        yield _not_a_mapping_finding("state", state.entry)
    elif state.fragment is not None:
        yield _not_a_mapping_finding("fragment", state.fragment)
    elif not isinstance(name, Scalar) or name.string is None:
        message = f"`fragment` must be the name of one fragment, but this is {describe_value(name)}. {REFUSED}"
        yield Finding("wrong-type", ERROR, body.entries["fragment"].value_span, message)
    elif scope.loop.knows_fragments:
        yield from unresolved_findings([Reference(name, scope)])


def sub_loop_findings(loop: Loop, state: State, scope: SubLoopScope) -> Iterator[Finding]:
    """The findings for the loop that a state calls, and for its `with`. A name with a variable is not checked."""
    name = state.facts.sub_loop_name
    if isinstance(name, Scalar) and name.string is not None and not holds_variable(name):
        yield from unresolved_findings([Reference(name, scope)])
        yield from sub_loop_parameter_findings(loop, state)


def _not_a_mapping_finding(kind: str, entry: Entry) -> Finding:
    message = f"The {kind} {code(entry.name)} must be a mapping, but this is {describe_value(entry.value)}. {REFUSED}"
    return Finding("wrong-type", ERROR, entry.value_span, message)
