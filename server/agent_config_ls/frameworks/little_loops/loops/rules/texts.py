"""Gathering the findings inside the texts of one state."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, Finding

from ..catalog.constants import REFUSED
from ..locate.built_ins import ELIDED
from ..resolve.state import State
from ..resolve.variables import Variable, holds_variable
from .lints.blocking import action_lint_findings
from .variables import (
    Outcome,
    outcome_if_unresolved,
    shell_default_findings,
    unbound_param_finding,
    unresolvable_variable_finding,
)


def merged_text_findings(state: State, switches: frozenset[str]) -> Iterator[Finding]:
    """The findings in the texts of a state that has its parents and its fragment merged in."""
    shell_defaults = shell_default_findings(state, switches)
    yield from shell_defaults
    yield from action_lint_findings(state, switches)
    for variable, outcome in _variables_to_check(state, shell_defaults):
        finding = unresolvable_variable_finding(variable, outcome) or unbound_param_finding(state, variable, outcome)
        if finding is not None:
            yield finding
    yield from _append_to_messages_findings(state)


def written_text_findings(state: State, switches: frozenset[str]) -> Iterator[Finding]:
    """The findings that the texts of a state or a fragment show alone, whatever other layers add to it."""
    shell_defaults = shell_default_findings(state, switches)
    yield from shell_defaults
    for variable, outcome in _variables_to_check(state, shell_defaults):
        finding = unresolvable_variable_finding(variable, outcome)
        if finding is not None:
            yield finding
    yield from _append_to_messages_findings(state)


def _variables_to_check(state: State, shell_defaults: list[Finding]) -> Iterator[tuple[Variable, Outcome]]:
    """The variables that little-loops interpolates, each with what happens if it fails.

    One that has a finding among `shell_defaults` is left out.
    """
    for variable in state.facts.variables:
        if not variable.is_closed:
            continue
        if shell_defaults and variable.text is state.facts.action and ":-" in variable.written:
            continue
        outcome = outcome_if_unresolved(state, variable)
        if outcome is not None:
            yield variable, outcome


def _append_to_messages_findings(state: State) -> Iterator[Finding]:
    text = state.node.get("append_to_messages")
    if text.string not in (None, ELIDED) and not holds_variable(text):
        message = f"`append_to_messages` must hold a variable, such as `${{captured.NAME.output}}`. {REFUSED}"
        yield Finding("invalid-value", ERROR, text.span.first_line, message)
