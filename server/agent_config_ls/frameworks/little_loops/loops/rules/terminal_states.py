"""A loop with no terminal state, and an action in one."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.missing_keys import misspelt_key_finding

from ..catalog.constants import REFUSED
from ..catalog.schema import state_schema
from ..resolve.loop import Loop
from ..resolve.state import State
from .related_keys import truthy_entry


def no_terminal_state_findings(loop: Loop) -> Iterator[Finding]:
    """The error for a complete loop with no terminal state. It is on a misspelt `terminal` if a state has one."""
    if any(state.facts.is_terminal for state in loop.states.values()):
        return
    message = f"No state has `terminal: true`. {REFUSED}"
    for state in loop.states.values():
        misspelt = misspelt_key_finding(state.node, state_schema(), ["terminal"], ERROR, message)
        if misspelt is not None:
            yield misspelt
            return
    span = loop.document.source.first_line
    if loop.state_list is not None:
        span = loop.state_list.key.span
    yield Finding("no-terminal-state", ERROR, span, message)


def terminal_action_findings(loop: Loop, state: State) -> Iterator[Finding]:
    """The warning for a terminal state's action. The handler of a step or iteration limit may still act."""
    action = truthy_entry(state.node, "action")
    if action is None or "terminal_action_ok" in loop.lint_switches:
        return
    limit_handlers = [loop.merged.get(key).plain() for key in ("on_max_steps", "on_max_iterations")]
    if state.name not in limit_handlers:
        message = "A run ends on entering a terminal state, so this `action` never runs. Move it to an earlier state."
        yield Finding("inert-key", WARNING, action.key.span, message)
