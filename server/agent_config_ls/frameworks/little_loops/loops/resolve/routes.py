"""The keys that send a run to a state: the routes of each state, and the loop's own entry points."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.syntax.tree import Entry, KeyPath, Node

from ..catalog.constants import ABORT, EVENT_ROUTES, FALLBACK_ROUTE_KEYS, KNOWN_ROUTES, ROUTE_ALIASES

_ENTRY_POINT_PATHS: tuple[KeyPath, ...] = (
    ("initial",),
    ("on_max_steps",),
    ("on_max_iterations",),
    ("circuit", "repeated_failure", "on_repeated_failure"),
    ("host_guard", "pressure_state"),
    ("host_guard", "budget_state"),
    ("host_guard", "on_abort_route"),
)
_ENTRY_POINTS_THAT_REFUSE_NULL = ("initial", "on_repeated_failure")


def state_routes(state: Node) -> list[Entry]:
    """The entries of a state, and of its `route` table, that validation takes for naming a state."""
    routes = list(_routes_outside_table(state))
    for entry in state.get("route").pairs():
        is_fallback = entry.name in FALLBACK_ROUTE_KEYS and not entry.value.is_null
        if is_fallback or not str(entry.name).startswith("_"):
            routes.append(entry)
    return routes


def verdict_routes(state: Node) -> list[Entry]:
    """A state's `on_*` keys in effect that answer an evaluator's verdict. `on_error` is not one."""
    routes = _routes_outside_table(state)
    return [route for route in routes if route.name != "next" and route.name not in EVENT_ROUTES]


def entry_points(loop: Node) -> Iterator[Entry]:
    """The keys outside the states that send a run to one: `initial`, and the handlers of limits and guards."""
    for path in _ENTRY_POINT_PATHS:
        entry = loop.entry_at(path)
        if entry is None:
            continue
        is_abort = entry.name == "on_repeated_failure" and entry.value.string == ABORT
        if not is_abort:
            yield entry


def checked_entry_points(loop: Node) -> Iterator[Entry]:
    """The entry points that validation checks. Those of the host guard count only when it may route to them."""
    is_used_by_guard = host_guard_routes(loop)
    for entry in entry_points(loop):
        if entry.value.is_null and entry.name not in _ENTRY_POINTS_THAT_REFUSE_NULL:
            continue
        if is_used_by_guard.get(entry.name, True):
            yield entry


def host_guard_routes(loop: Node) -> dict[str, bool]:
    """For `pressure_state` and `budget_state`, whether the loop's host guard is set up to route there."""
    guard = loop.get("host_guard")
    budget = guard.get("max_cumulative_subproc_mb").plain()
    has_budget = isinstance(budget, int | float) and budget > 0
    return {
        "pressure_state": guard.get("on_pressure").string == "route",
        "budget_state": has_budget and guard.get("on_budget_exceeded").string in ("route", None),
    }


def _routes_outside_table(state: Node) -> Iterator[Entry]:
    """A state's `next` and `on_*` keys that are in effect."""
    unused_spellings = _unused_spellings(state)
    for entry in state.pairs():
        key = entry.name
        if key == "next" or key in KNOWN_ROUTES:
            if key not in unused_spellings and not entry.value.is_null:
                yield entry
        elif isinstance(key, str) and key.startswith("on_") and entry.value.string is not None:
            yield entry


def _unused_spellings(state: Node) -> set[str]:
    """Of each route with two spellings, the one that is not read. The alias counts if the main key has no value."""
    unused = set()
    for key, alias in ROUTE_ALIASES.items():
        if state.get(key):
            unused.add(alias)
        else:
            unused.add(key)
    return unused
