"""States that no route leads to."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import HINT, WARNING, Finding
from agent_config_ls.model.wording import code, code_list

from ..resolve.loop import Loop
from ..resolve.reachability import reachable_states
from ..resolve.routes import checked_entry_points


def states_in_reach(loop: Loop) -> set[object]:
    """The names of the states that a run can get to from `initial`, or from a handler at the top level."""
    return reachable_states(loop, [entry.value.plain() for entry in checked_entry_points(loop.merged)])


def unreachable_state_findings(loop: Loop, reachable: set[object]) -> Iterator[Finding]:
    """A warning for each unreachable state in the loop's own file, and one hint for all the inherited ones."""
    inherited = []
    for name, state in loop.states.items():
        if name in reachable:
            continue
        if state.entry.key.source.path == loop.path:
            message = f"No route leads to {code(state.name)}, so it never runs. Route to it or remove it."
            yield Finding("unreachable-state", WARNING, state.entry.key.span, message, is_unnecessary=True)
        else:
            inherited.append(state.name)
    own_from = loop.document.root.entry("from")
    # An inherited state cannot be removed, so there is nothing to fix.
    if inherited and own_from is not None:
        message = f"No route in this loop leads to these inherited states: {code_list(inherited)}."
        yield Finding("unreachable-state", HINT, own_from.value_span, message)
