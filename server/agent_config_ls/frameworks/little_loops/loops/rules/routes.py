"""Whether a state has a way out, and which of its routes the executor never takes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.editing import change_to, remove_entry
from agent_config_ls.model.findings import HINT, WARNING, Finding, Fix
from agent_config_ls.model.missing_keys import missing_key_finding
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Entry, Mapping

from ..catalog.constants import (
    FALLBACK_ROUTE_KEYS,
    KNOWN_ROUTES,
    REFUSED,
    ROUTE_ALIASES,
    SUB_LOOP_ROUTES,
    THIS_STATE,
)
from ..catalog.schema import state_schema
from ..resolve.loop import Loop
from ..resolve.routes import verdict_routes
from ..resolve.state import State
from .related_keys import conflict_finding, non_null_entry, truthy_entry

# A typo for one of these explains why a state has no way out.
_WAYS_OUT = ["next", "route", "terminal", "loop", "fragment", "on_yes", "on_no", "on_success", "on_failure"]
_KNOWN_VERDICTS = [key.removeprefix("on_") for key in sorted(KNOWN_ROUTES)]
_EVALUATORS_WITH_CUSTOM_VERDICTS = ("classify", "advisor_consult")
# A custom verdict that is shorter than this, such as `go`, is close to a known one only by chance.
_MIN_LENGTH_OF_SUSPECT_VERDICT = 5
_MIN_LENGTH_FOR_TWO_TYPOS = 10


def route_findings(loop: Loop, state: State) -> Iterator[Finding]:
    """The error for a state with no way out, and a finding for each of its routes that never fires."""
    routes = verdict_routes(state.node)
    if not routes and not _has_other_way_out(state):
        yield _dead_end_finding(state)
    outranked = _outranked_routes_finding(loop, state, routes)
    if outranked is not None:
        yield outranked
    yield from _misspelt_verdict_findings(state, routes)
    yield from _route_table_findings(state)
    yield from _hidden_alias_findings(loop, state)
    next_target = state.node.get("next")
    if next_target.string == THIS_STATE:
        message = "`next` does not resolve `$current`, so the run fails here. Write the state's own name."
        yield Finding("route-never-fires", WARNING, next_target.span, message)


def _has_other_way_out(state: State) -> bool:
    """Whether a run can leave a state, or end in it, other than through an `on_<verdict>` key."""
    if state.facts.is_terminal or state.facts.calls_sub_loop:
        return True
    return state.node.entry("route") is not None or not state.node.get("next").is_null


def _dead_end_finding(state: State) -> Finding:
    problem = f"The state {code(state.name)} has no transition."
    if state.node.get("on_error"):
        problem += " `on_error` alone is not enough."
    message = f"{problem} {REFUSED} Add `next`, `route`, `on_yes` and `on_no`, or `terminal: true`."
    span = state.entry.key.span
    return missing_key_finding(state.node, state_schema(), _WAYS_OUT, span, message, rule="dead-end-state")


def _outranked_routes_finding(loop: Loop, state: State, routes: list[Entry]) -> Finding | None:
    """The finding for the routes that another key keeps from being used, or None if there are none.

    The executor goes by the first that it finds of `terminal`, `loop`, `next`, `route` and `on_*`.
    """
    node = state.node
    terminal = truthy_entry(node, "terminal")
    if terminal is not None:
        return _outranked_by_terminal(loop, terminal, routes + _non_null_entries(state, "next", "route"))
    sub_loop = non_null_entry(node, "loop")
    if sub_loop is not None:
        return _outranked_by_sub_loop(loop, state, sub_loop, routes)
    next_entry = truthy_entry(node, "next")
    if next_entry is not None and not _ignores_next(state):
        return _outranked_by_next(loop, state, next_entry, routes + _non_null_entries(state, "route"))
    table = non_null_entry(node, "route")
    if table is not None and routes:
        reason = "The `route` table takes precedence"
        return _never_used_finding(loop, reason, table, routes, "Use one of the two forms.")
    return None


def _outranked_by_terminal(loop: Loop, terminal: Entry, routes: list[Entry]) -> Finding | None:
    """The finding for the routes that a nearer file adds to a terminal state, or None if it adds none."""
    added = [route for route in routes if loop.inheritance_distance(route) < loop.inheritance_distance(terminal)]
    if not added:
        return None
    reason = "The state inherits `terminal: true`, so the run ends on entering it"
    return _never_used_finding(loop, reason, terminal, added, "Set `terminal: false`.")


def _outranked_by_sub_loop(loop: Loop, state: State, sub_loop: Entry, routes: list[Entry]) -> Finding | None:
    unused = _non_null_entries(state, "next", "route")
    unused.extend(route for route in routes if route.name not in SUB_LOOP_ROUTES)
    if not unused:
        return None
    reason = "A `loop` state routes only by `on_yes`, `on_no`, `on_error` and `on_timeout`"
    return _never_used_finding(loop, reason, sub_loop, unused)


def _outranked_by_next(loop: Loop, state: State, next_entry: Entry, unused: list[Entry]) -> Finding | None:
    if not unused:
        return None
    own_state = loop.document.root.get(loop.states_section, state.name)
    own_next = own_state.entry("next")
    if own_next is not None and own_next.key is next_entry.key:
        reason = "`next` is followed without evaluating the result"
        advice = "Remove one or the other."
    else:
        reason = "An inherited `next` is followed without evaluating the result"
        advice = "Clear it with `next: null`."
    finding = _never_used_finding(loop, reason, next_entry, unused, advice)
    # Many built-in loops keep this one beside `next` as a precaution, and go where they should.
    if len(unused) == 1 and unused[0].name == "on_blocked":
        return replace(finding, severity=HINT, span=unused[0].key.span, related=(), is_unnecessary=True)
    if not isinstance(own_state, Mapping) or finding.span.path != loop.path:
        return finding
    if own_next is None:
        fix = Fix("Clear the inherited `next`", (add_entries(own_state, {"next": None}),))
        return replace(finding, fixes=(fix,))
    # Removing a `next` that overrides another would only bring that one back.
    if next_entry.overridden:
        return finding
    return replace(finding, fixes=remove_entry(own_state, own_next))


def _ignores_next(state: State) -> bool:
    """Whether a state is an approval or a learning state, which does its own routing."""
    return state.facts.action_type == "human_approval" or state.node.get("type").string == "learning"


def _non_null_entries(state: State, *keys: str) -> list[Entry]:
    entries = [non_null_entry(state.node, key) for key in keys]
    return [entry for entry in entries if entry is not None]


def _never_used_finding(loop: Loop, reason: str, winner: Entry, unused: list[Entry], advice: str = "") -> Finding:
    """The warning that, because of the key `winner`, some routes are never used."""
    names = code_list(route.name for route in unused)
    verb = "is" if len(unused) == 1 else "are"
    message = f"{reason}: {names} {verb} never used. {advice}".strip()
    finding = conflict_finding(loop, "route-never-fires", WARNING, message, winner, loop.nearest_entry(*unused))
    return replace(finding, names=tuple(entry.name for entry in (winner, *unused)))


def _misspelt_verdict_findings(state: State, routes: list[Entry]) -> Iterator[Finding]:
    """A warning for each route that is close to a known one. little-loops accepts any `on_<verdict>`, even a typo."""
    for route in routes:
        if route.name in KNOWN_ROUTES:
            continue
        verdict = route.name.removeprefix("on_")
        suggestion = _suggested_verdict(state, verdict)
        if not suggestion:
            continue
        key = f"on_{suggestion}"
        message = f"No evaluator gives the verdict {code(verdict)}, so this is never used. Did you mean {code(key)}?"
        fixes: tuple[Fix, ...] = ()
        if state.node.entry(key) is None:
            fixes = (change_to(route.key, key),)
        yield Finding("route-never-fires", WARNING, route.key.span, message, fixes, unknown_name=route.name)


def _suggested_verdict(state: State, verdict: str) -> str | None:
    """The known verdict that another is a typo for, or None if it may well be one of the user's own."""
    if len(verdict) < _MIN_LENGTH_OF_SUSPECT_VERDICT and _gives_custom_verdicts(state):
        return None
    if len(verdict) < _MIN_LENGTH_FOR_TWO_TYPOS:
        return nearest(verdict, _KNOWN_VERDICTS, most_edits=1)
    return nearest(verdict, _KNOWN_VERDICTS, most_edits=2)


def _gives_custom_verdicts(state: State) -> bool:
    return state.facts.evaluator_type in _EVALUATORS_WITH_CUSTOM_VERDICTS or bool(state.node.get("evaluate", "schema"))


def _route_table_findings(state: State) -> Iterator[Finding]:
    """The warnings for a `default` key that stands for `_`, and for keys that the `route` table drops."""
    table = state.node.get("route")
    for entry in table.pairs():
        if entry.name == "default" and table.entry("_") is None:
            message = "This route is taken only on a verdict called `default`. For the default route, write `_`."
            fix = change_to(entry.key, "_")
            yield Finding("route-never-fires", WARNING, entry.key.span, message, (fix,), unknown_name="default")
        elif str(entry.name).startswith("_") and entry.name not in FALLBACK_ROUTE_KEYS:
            message = f"{code(entry.name)} is ignored: `_` and `_error` are the only keys that may start with `_`."
            yield Finding("route-never-fires", WARNING, entry.key.span, message)


def _hidden_alias_findings(loop: Loop, state: State) -> Iterator[Finding]:
    """A warning for each `on_success` or `on_failure` that loses to a main key which is not in a nearer file."""
    for key, alias_key in ROUTE_ALIASES.items():
        main = truthy_entry(state.node, key)
        alias = non_null_entry(state.node, alias_key)
        if main is None or alias is None or main.value.plain() == alias.value.plain():
            continue
        if loop.inheritance_distance(alias) <= loop.inheritance_distance(main):
            yield _never_used_finding(loop, f"{code(key)} takes precedence", main, [alias])
