"""Whether what a state reads from `captured` will be there."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.wording import code, code_list, nearest

from ..catalog.constants import CAPTURE_FIELDS, REFUSED, SUB_LOOP_CAPTURE_FIELDS
from ..resolve.loop import Loop
from ..resolve.reachability import surely_made, ways_around
from ..resolve.state import CaptureUse, State
from .variables import outcome_of_failure

_SWITCH = "capture_reachability_ok"
_MOST_STEPS = 8


def unmade(loop: Loop, state: State) -> Iterator[Finding]:
    for use in () if _SWITCH in loop.switches else state.facts.capture_uses:
        if _is_state_with_captures(loop, use.name):
            continue
        if use.name not in loop.captures:
            yield _unknown(loop, use)
        elif callers := [maker for maker in loop.captures[use.name] if not maker.facts.loop.is_null]:
            yield from _beyond_event_stream(use, callers[0])
    yield from _unknown_fields(loop, state)


def bypassed(loop: Loop) -> Iterator[tuple[State, Finding]]:
    """Only for a loop whose routes all name states."""
    if _SWITCH in loop.switches:
        return
    makers = {name: [state.name for state in states] for name, states in loop.captures.items()}
    makers |= {name: [name] for name, state in loop.states.items() if state.facts.has_own_captures}
    bits = {name: 1 << index for index, name in enumerate(makers)}
    made: dict[Any, int] = {}
    for name, states in makers.items():
        for maker in states:
            made[maker] = made.get(maker, 0) | bits[name]
    detours: dict[str, dict[Any, Any]] = {}
    for name, sure in surely_made(loop, made).items():
        state = loop.states[name]
        for use in state.facts.capture_uses:
            if bits.get(use.name, 0) & ~sure:
                if use.name not in detours:
                    detours[use.name] = ways_around(loop, set(makers[use.name]))
                yield state, _bypassed(use, detours[use.name], name)


def _is_state_with_captures(loop: Loop, name: str) -> bool:
    return name in loop.states and loop.states[name].facts.has_own_captures


def _unknown(loop: Loop, use: CaptureUse) -> Finding:
    fault = f"No state captures {code(use.name)}."
    consequence = "Validation warns, and the state raises unless the value is there." if loop.has_sub_loop else REFUSED
    meant = loop.capture_meant_by(use.name)
    advice = (
        f"Did you mean {code(meant)}?" if meant else f"Add {code(f'capture: {use.name}')} to the state that makes it."
    )
    if use.rest.startswith("-"):
        meant, advice = None, "Validation ends a capture's name at a hyphen, so write it with `_`."
    return Finding(
        "unknown-capture",
        WARNING if loop.has_sub_loop else ERROR,
        use.text.span_of(*use.part).first_line,
        f"{fault} {consequence} {advice}",
        (change_to(use.text, meant, use.part),) if meant else (),
        unknown_name=use.name,
    )


def _beyond_event_stream(use: CaptureUse, caller: State) -> Iterator[Finding]:
    """Validation takes a suffix for part of the field's name, so it refuses `.output:shell` too."""
    fields = [field for field in use.rest.split(".") if field]
    if fields and (len(fields) > 1 or fields[0] not in SUB_LOOP_CAPTURE_FIELDS):
        fault = (
            f"{code(use.name)} is the `capture` of a `loop` state, which allows only a bare `.output` or `.exit_code`."
        )
        advice = f"What the sub-loop captured is under {code(f'captured.{caller.name}')}."
        span = use.text.span_of(*use.part).first_line
        yield Finding("unknown-capture", ERROR, span, f"{fault} {REFUSED} {advice}")


def _unknown_fields(loop: Loop, state: State) -> Iterator[Finding]:
    for variable in state.facts.odd_captured:
        name, field = variable.names[1:3]
        is_plain = name in loop.captures and all(maker.facts.loop.is_null for maker in loop.captures[name])
        if is_plain and not _is_state_with_captures(loop, name) and (outcome := outcome_of_failure(state, variable)):
            meant, part = nearest(field, CAPTURE_FIELDS), variable.part(2)
            advice = f"Did you mean {code(meant)}?" if meant else f"It has {code_list(CAPTURE_FIELDS)}."
            message = f"A capture has no {code(field)}. {outcome[1]} {advice}"
            fixes = (change_to(variable.text, meant, part),) if meant else ()
            yield Finding("bad-interpolation", outcome[0], variable.text.span_of(*part).first_line, message, fixes)


def _bypassed(use: CaptureUse, before: dict[Any, Any], goal: Any) -> Finding:
    way = [goal]
    while before[way[0]] != way[0] and len(way) < _MOST_STEPS:
        way.insert(0, before[way[0]])
    steps = ["…"] * (before[way[0]] != way[0]) + [code(name) for name in way]
    fault = f"A run can get here without capturing {code(use.name)}: {' → '.join(steps)}."
    message = f"{fault} The variable then cannot be resolved. Add `:default=` or `?` to it."
    return Finding("bypassed-capture", WARNING, use.text.span_of(*use.part).first_line, message)
