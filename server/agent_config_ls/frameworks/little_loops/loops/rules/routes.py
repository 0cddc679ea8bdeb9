"""Whether a state has a way out, and which of its routes the executor never takes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from agent_config_ls.model.editing import add_entries, change_to, remove_entry
from agent_config_ls.model.findings import HINT, WARNING, Finding, Fix
from agent_config_ls.model.wording import code, code_list, nearest
from agent_config_ls.syntax.tree import Entry, Mapping

from ..catalog.constants import ALIASES, KNOWN_ROUTES, SUB_LOOP_ROUTES, THIS_STATE, loop_schema
from ..resolve.loop import Loop
from ..resolve.state import State, verdict_routes
from .lacking import lacking
from .state_keys import clash, given

_RULE = "route-never-fires"
_VERDICTS = [key.removeprefix("on_") for key in sorted(KNOWN_ROUTES)]


def findings(loop: Loop, state: State) -> Iterator[Finding]:
    node, routes = state.node, verdict_routes(state.node)
    if not (routes or node.entry("route") or given(node, "next") or given(node, "loop") or state.facts.is_terminal):
        yield _dead_end(state)
    yield from _outranked(loop, state, routes)
    yield from _misspelt_verdicts(state, routes)
    yield from _table_keys(state)
    yield from _hidden_aliases(loop, state)
    if (target := node.get("next")).string == THIS_STATE:
        message = "`next` does not resolve `$current`, so the run fails here. Write the state's own name."
        yield Finding(_RULE, WARNING, target.span, message)


def _dead_end(state: State) -> Finding:
    fault = f"The state {code(state.name)} has no way out: no `next`, `route`, `on_yes`, `on_no` or `terminal: true`."
    fault += " `on_error` alone is not enough." * bool(state.node.get("on_error"))
    wanted = ["next", "route", "terminal", "loop", "fragment", "on_yes", "on_no", "on_success", "on_failure"]
    return lacking(state.node, loop_schema().definition("state"), wanted, state.entry.key.span, fault, "dead-end-state")


def _outranked(loop: Loop, state: State, routes: list[Entry]) -> Iterator[Finding]:
    """The executor goes by the first that it finds of `terminal`, `loop`, `next`, `route` and `on_*`."""
    node = state.node
    following, table = given(node, "next"), given(node, "route")
    if (terminal := node.entry("terminal")) and terminal.value:
        ways = [*routes, *filter(None, (following, table))]
        if added := [way for way in ways if loop.distance(way) < loop.distance(terminal)]:
            reason = "The state inherits `terminal: true`, so the run ends on entering it"
            yield _beaten(loop, reason, terminal, added, "Set `terminal: false`.")
    elif call := given(node, "loop"):
        if lost := [*filter(None, (following, table)), *(one for one in routes if one.name not in SUB_LOOP_ROUTES)]:
            reason = "A `loop` state routes only by `on_yes`, `on_no`, `on_error` and `on_timeout`"
            yield _beaten(loop, reason, call, lost)
    elif following and following.value and not _has_own_routing(state):
        if lost := [*routes, *filter(None, [table])]:
            yield _beaten_by_next(loop, state, following, lost)
    elif table and routes:
        yield _beaten(
            loop, "A state with a `route` table goes by that alone", table, routes, "Use one of the two forms."
        )


def _has_own_routing(state: State) -> bool:
    return state.facts.action_type == "human_approval" or state.node.get("type").string == "learning"


def _beaten(loop: Loop, reason: str, winner: Entry, lost: list[Entry], advice: str = "") -> Finding:
    names = code_list(entry.name for entry in lost)
    message = f"{reason}: {names} {'is' if len(lost) == 1 else 'are'} never used. {advice}".strip()
    return clash(loop, _RULE, WARNING, message, winner, loop.nearest_of(*lost))


def _beaten_by_next(loop: Loop, state: State, following: Entry, lost: list[Entry]) -> Finding:
    own = loop.document.root.get(loop.section, state.name)
    is_own = (written := own.entry("next")) is not None and written.key is following.key
    reason = f"{'The' if is_own else 'An inherited'} `next` is followed without judging the result"
    advice = "Remove one or the other." if is_own else "Clear it with `next: null`."
    finding = _beaten(loop, reason, following, lost, advice)
    # Many built-in loops keep this one beside `next` as a precaution, and go where they are meant to.
    if [route.name for route in lost] == ["on_blocked"]:
        return replace(finding, severity=HINT, span=lost[0].key.span, related=(), is_unnecessary=True)
    if not isinstance(own, Mapping) or finding.span.path != loop.path:
        return finding
    if written is None:
        return replace(finding, fixes=(Fix("Clear the inherited `next`", (add_entries(own, {"next": None}),)),))
    return finding if following.overridden else replace(finding, fixes=remove_entry(own, written))


def _misspelt_verdicts(state: State, routes: list[Entry]) -> Iterator[Finding]:
    """Any `on_<verdict>` is a route, so a slip is accepted. Some evaluators do give verdicts of the user's own."""
    node = state.node
    gives_any = state.facts.evaluator in ("classify", "advisor_consult") or bool(node.get("evaluate", "schema"))
    for route in routes:
        verdict = route.name.removeprefix("on_")
        if route.name in KNOWN_ROUTES or (gives_any and len(verdict) < 5):
            continue
        if meant := nearest(verdict, _VERDICTS, most_edits=1 if len(verdict) < 10 else 2):
            key = f"on_{meant}"
            message = (
                f"{code(route.name)} waits for a verdict {code(verdict)}, and never fires. Did you mean {code(key)}?"
            )
            fixes = () if node.entry(key) else (change_to(route.key, key),)
            yield Finding(_RULE, WARNING, route.key.span, message, fixes, unknown_name=route.name)


def _table_keys(state: State) -> Iterator[Finding]:
    table = state.node.get("route")
    for entry in table.pairs():
        if entry.name == "default" and not table.entry("_"):
            message = "`default` is only a verdict of that name. The route for every other verdict is `_`."
            yield Finding(_RULE, WARNING, entry.key.span, message, (change_to(entry.key, "_"),), unknown_name="default")
        elif str(entry.name).startswith("_") and entry.name not in ("_", "_error"):
            message = f"{code(entry.name)} is dropped: `_` and `_error` are the only keys that may start with `_`."
            yield Finding(_RULE, WARNING, entry.key.span, message)


def _hidden_aliases(loop: Loop, state: State) -> Iterator[Finding]:
    for key, alias in ALIASES.items():
        main, other = state.node.entry(key), given(state.node, alias)
        if not (main and main.value and other) or main.value.plain() == other.value.plain():
            continue
        if loop.distance(other) <= loop.distance(main):
            yield _beaten(loop, f"{code(key)} wins over its other spelling", main, [other])
