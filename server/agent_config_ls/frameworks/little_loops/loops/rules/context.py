"""Context variables that look like a typo for a key that the loop declares."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import HINT, Finding
from agent_config_ls.model.typos import KnownNames
from agent_config_ls.model.wording import code

from ..resolve.loop import Loop
from ..resolve.state import State
from ..scopes.variables import context_scope

# The index of the name in `${context.NAME}`.
_NAME_SEGMENT = 1


class DeclaredContext:
    """The `names` that are sure to be in `context`: those that a loop declares or requires, or the runner sets."""

    def __init__(self, loop: Loop) -> None:
        self.names = {item.string or "" for item in loop.merged.get("required_inputs").elements()}
        self.names.update(symbol.name for symbol in context_scope(loop).candidates(""))
        self.known_names = KnownNames(sorted(self.names))


def misspelt_context_findings(state: State, declared: DeclaredContext) -> Iterator[Finding]:
    """A hint for each near miss of a declared name. Any other undeclared key is a normal way to take input."""
    for variable in state.facts.context_variables:
        name = variable.segments[_NAME_SEGMENT]
        if not name or name in declared.names:
            continue
        suggestion = declared.known_names.nearest(name)
        if not suggestion:
            continue
        message = f"The loop declares no {code(name)}, so a run fails without it. Did you mean {code(suggestion)}?"
        span = variable.segment_span(_NAME_SEGMENT)
        fix = change_to(variable.text, suggestion, variable.segment_range(_NAME_SEGMENT))
        yield Finding("undeclared-context", HINT, span, message, (fix,), unknown_name=name)
