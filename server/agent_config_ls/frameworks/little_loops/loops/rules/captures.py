"""Whether what a state reads from `captured` will be there."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, code_list

from ..catalog.constants import CAPTURE_FIELDS, REFUSED, SUB_LOOP_CAPTURE_FIELDS
from ..resolve.loop import Loop
from ..resolve.reachability import CaptureFlow
from ..resolve.state import State
from ..resolve.state_facts import CaptureUse
from ..resolve.variables import Variable
from .variables import Outcome, outcome_if_unresolved

_LINT_SWITCH = "capture_reachability_ok"
_MAX_STATES_SHOWN = 8
# The indexes of the segments of `${captured.NAME.FIELD}`.
_NAME_SEGMENT = 1
_FIELD_SEGMENT = 2


def unknown_capture_findings(loop: Loop, state: State) -> Iterator[Finding]:
    """The findings for the captures that a state reads and no state makes, and for fields that a capture lacks."""
    if _LINT_SWITCH not in loop.lint_switches:
        for use in state.facts.capture_uses:
            yield from _capture_use_findings(loop, use)
    for variable in state.facts.unknown_field_variables:
        if not _is_captured_only_by_actions(loop, variable.segments[_NAME_SEGMENT]):
            continue
        outcome = outcome_if_unresolved(state, variable)
        if outcome is not None:
            yield _unknown_field_finding(variable, outcome)


def bypassed_capture_findings(loop: Loop) -> Iterator[tuple[State, Finding]]:
    """A warning, with its state, for each capture that is read where some run has not made it.

    Every route of the loop must name a state.
    """
    if _LINT_SWITCH in loop.lint_switches:
        return
    states_by_capture = _state_names_by_capture(loop)
    bit_by_capture = {capture: 1 << index for index, capture in enumerate(states_by_capture)}
    bits_by_state: dict[Any, int] = {}
    for capture, state_names in states_by_capture.items():
        for state_name in state_names:
            bits_by_state[state_name] = bits_by_state.get(state_name, 0) | bit_by_capture[capture]
    flow = CaptureFlow(loop, bits_by_state)
    for state_name, guaranteed_bits in flow.guaranteed.items():
        state = loop.states[state_name]
        for use in state.facts.capture_uses:
            if use.name not in bit_by_capture or bit_by_capture[use.name] & guaranteed_bits:
                continue
            run = flow.run_without(bit_by_capture[use.name], state_name, _MAX_STATES_SHOWN)
            yield state, _bypassed_finding(loop, use, run)


def _capture_use_findings(loop: Loop, use: CaptureUse) -> Iterator[Finding]:
    if loop.captures_under_state_name(use.name):
        return
    if use.name not in loop.capturing_states:
        yield _never_captured_finding(loop, use)
        return
    caller = loop.capturing_callers.get(use.name)
    if caller is not None and not _suits_sub_loop_capture(use):
        yield _sub_loop_capture_finding(use, caller)


def _never_captured_finding(loop: Loop, use: CaptureUse) -> Finding:
    """The finding for a name that no state captures. Validation only warns if a sub-loop might capture it."""
    if loop.has_sub_loop:
        severity = WARNING
        consequence = "The state fails unless a sub-loop supplies the value."
    else:
        severity = ERROR
        consequence = REFUSED
    suggestion = loop.suggested_capture(use.name)
    fixes: tuple[Fix, ...] = ()
    if use.rest.startswith("-"):
        advice = "Validation ends a capture's name at a hyphen, so write it with `_`."
    elif suggestion:
        advice = f"Did you mean {code(suggestion)}?"
        fixes = (change_to(use.text, suggestion, use.name_range),)
    else:
        capture_line = f"capture: {use.name}"
        advice = f"Add {code(capture_line)} to the state that produces it."
    message = f"No state captures {code(use.name)}. {consequence} {advice}"
    return Finding("unknown-capture", severity, use.span, message, fixes, unknown_name=use.name)


def _suits_sub_loop_capture(use: CaptureUse) -> bool:
    """Whether validation allows this use of the `capture` of a `loop` state.

    It takes a suffix for part of the field's name, so it refuses `.output:shell` too.
    """
    fields = [field for field in use.rest.split(".") if field]
    if not fields:
        return True
    return len(fields) == 1 and fields[0] in SUB_LOOP_CAPTURE_FIELDS


def _sub_loop_capture_finding(use: CaptureUse, caller: State) -> Finding:
    results_path = f"captured.{caller.name}"
    message = (
        f"{code(use.name)} is the `capture` of a `loop` state, which allows only a bare `.output` or `.exit_code`. "
        f"{REFUSED} What the sub-loop captured is under {code(results_path)}."
    )
    return Finding("unknown-capture", ERROR, use.span, message)


def _is_captured_only_by_actions(loop: Loop, name: str) -> bool:
    """Whether a name is a capture whose fields are sure to be those of an action."""
    if name not in loop.capturing_states or loop.captures_under_state_name(name):
        return False
    return name not in loop.capturing_callers


def _unknown_field_finding(variable: Variable, outcome: Outcome) -> Finding:
    field = variable.segments[_FIELD_SEGMENT]
    suggestion = nearest(field, CAPTURE_FIELDS)
    fixes: tuple[Fix, ...] = ()
    if suggestion:
        advice = f"Did you mean {code(suggestion)}?"
        fixes = (change_to(variable.text, suggestion, variable.segment_range(_FIELD_SEGMENT)),)
    else:
        advice = f"It has {code_list(CAPTURE_FIELDS)}."
    message = f"A captured result has no {code(field)}. {outcome.consequence} {advice}"
    return Finding("bad-interpolation", outcome.severity, variable.segment_span(_FIELD_SEGMENT), message, fixes)


def _state_names_by_capture(loop: Loop) -> dict[Any, list[Any]]:
    """For each name that may follow `captured.`, the names of the states that make it."""
    states_by_capture: dict[Any, list[Any]] = {}
    for capture, states in loop.capturing_states.items():
        states_by_capture[capture] = [state.name for state in states]
    for name, state in loop.states.items():
        if state.facts.captures_under_own_name:
            states_by_capture[name] = [name]
    return states_by_capture


def _bypassed_finding(loop: Loop, use: CaptureUse, run: list[Any]) -> Finding:
    steps = [code(name) for name in run]
    if run[0] != loop.merged.get("initial").plain():
        steps.insert(0, "…")
    message = (
        f"A run can get here without capturing {code(use.name)}: {' → '.join(steps)}. "
        "The state then fails. Add `:default=` or `?` to the variable."
    )
    return Finding("bypassed-capture", WARNING, use.span, message)
