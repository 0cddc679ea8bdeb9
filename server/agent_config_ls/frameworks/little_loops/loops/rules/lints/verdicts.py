"""The lints on verdicts that a state can get, and has no route for."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import WARNING, Finding
from agent_config_ls.model.wording import code_list

from ...catalog.constants import ROUTE_ALIASES
from ...resolve.state import State
from .settings import opt_out


def unrouted_verdict_findings(state: State, switches: frozenset[str]) -> Iterator[Finding]:
    """The warnings for `no`, `partial`, `cannot_judge` and the verdicts of `classify` that lead nowhere."""
    if "partial_route_ok" not in switches:
        yield from _only_yes_findings(state)
        yield from _classify_findings(state)
    if "abstention_route_ok" not in switches:
        yield from _abstention_findings(state)


def _only_yes_findings(state: State) -> Iterator[Finding]:
    if not state.facts.is_judged_by_model or state.node.entry("route") is not None:
        return
    routes = {route.name: route for route in state.facts.routes}
    on_yes = routes.get("on_yes") or routes.get(ROUTE_ALIASES["on_yes"])
    if on_yes is None or "next" in routes:
        return
    verdicts = []
    if "on_no" not in routes and ROUTE_ALIASES["on_no"] not in routes:
        verdicts.append("no")
    if "on_partial" not in routes:
        verdicts.append("partial")
    if verdicts:
        keys = code_list(f"on_{verdict}" for verdict in verdicts)
        message = (
            f"The model that judges this state can also answer {code_list(verdicts, 'or')}, which has no route. "
            f"The run then ends as failed. Add {keys}. {opt_out('partial_route_ok')}"
        )
        yield Finding("unrouted-verdict", WARNING, on_yes.key.span, message, names=tuple(verdicts))


def _classify_findings(state: State) -> Iterator[Finding]:
    table = state.node.entry("route")
    if state.facts.evaluator_type == "classify" and table is not None and table.value.get("_").is_null:
        message = (
            "`classify` can give any verdict, and one that this table does not list ends the run as failed. "
            f"Add the default route, `_`. {opt_out('partial_route_ok')}"
        )
        yield Finding("unrouted-verdict", WARNING, table.key.span, message)


def _abstention_findings(state: State) -> Iterator[Finding]:
    node = state.node
    if state.facts.evaluator_type == "llm_structured":
        cause = node.get("evaluate", "type")
    elif state.facts.evaluator_type == "exit_code" and node.get("evaluate", "abstain_on_exit_3"):
        cause = node.get("evaluate", "abstain_on_exit_3")
    else:
        return
    routes = [node.get("on_cannot_judge"), node.get("on_error")]
    routes += [node.get("route", "cannot_judge"), node.get("route", "_error")]
    if all(route.is_null for route in routes):
        keys = "`cannot_judge` or `_error` to `route`" if node.entry("route") else "`on_cannot_judge` or `on_error`"
        message = (
            "This evaluator can answer `cannot_judge`, which has no route. The action is then run twice more, "
            f"and the run fails. Add {keys}. {opt_out('abstention_route_ok')}"
        )
        yield Finding("unrouted-verdict", WARNING, cause.span, message)
