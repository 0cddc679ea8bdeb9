"""The lints on a run that fails, or gives up part of its work, without saying so."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import WARNING, Finding
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Scalar

from ...locate.built_ins import ELIDED
from ...resolve.loop import Loop
from .actions import span_of_match
from .settings import opt_out


def silent_failure_findings(loop: Loop, reachable: set[object]) -> Iterator[Finding]:
    """A warning for each failure state that only states with no action lead to. One not `reachable` has its own."""
    handlers = [loop.merged.get(key).plain() for key in ("on_max_steps", "on_max_iterations")]
    unexplained = {name: state for name, state in loop.states.items() if state.facts.is_terminal and state.is_failure}
    for name, state in loop.states.items():
        if not unexplained:
            return
        if state.facts.does_work:
            for target in state.facts.targets:
                if target != name:
                    unexplained.pop(target, None)
    for name, state in unexplained.items():
        if name in reachable and name not in handlers:
            message = (
                f"No state with an action leads to the failure state {code(name)}, so a run that ends here does not "
                "say why. Route through a state whose action reports the cause."
            )
            yield Finding("unexplained-failure", WARNING, state.entry.key.span, message)


def abandonment_findings(loop: Loop) -> Iterator[Finding]:
    """The warning for a loop that can give up a step, and has no action that reports how many it gave up."""
    if "abandonment_verdict_ok" in loop.lint_switches:
        return
    first = next((state.facts for state in loop.states.values() if state.facts.abandonment_mention), None)
    if first is None or first.abandonment_mention is None or not isinstance(first.action, Scalar):
        return
    # An action that the index of built-in loops has left out may report it.
    if any(state.facts.reports_abandonment or state.facts.action.string == ELIDED for state in loop.states.values()):
        return
    message = (
        'This lets the loop abandon a step, but no action writes an `"abandoned"` key, so the summary of a run hides '
        f"that work was given up. Add that key to the summary JSON. {opt_out('abandonment_verdict_ok')}"
    )
    span = span_of_match(first.action, first.abandonment_mention)
    yield Finding("unreported-abandonment", WARNING, span, message, is_about_file=True)
