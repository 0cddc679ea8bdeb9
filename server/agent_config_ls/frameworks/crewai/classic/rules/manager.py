"""Findings about the manager of a hierarchical crew."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, Finding

from ...catalog import changes
from ...shared.crew_shape import listed_manager_finding, manager_tools_finding, missing_manager_finding
from ..resolve.lineup import Lineup, has_tools, is_copied


def manager_findings(lineup: Lineup) -> Iterator[Finding]:
    """Findings for a manager that is missing, is among the agents, or has tools."""
    crew = lineup.crew
    build = lineup.build
    if lineup.process != "hierarchical" or not crew.release.has(changes.MANAGER_IS_CHECKED):
        return
    manager = lineup.manager
    if manager is None:
        manager_llm = build.known("manager_llm")
        if manager_llm is not None and not manager_llm:
            span = build.values.entries["process"].span.first_line
            yield missing_manager_finding(span, "Pass `manager_llm` or `manager_agent`.")
        return

    if any(agent.identity == manager.identity for agent in lineup.agents or []):
        advice = "Take it out of `agents`."
        if lineup.takes_collected("agents"):
            advice = "`self.agents` holds every `@agent` method: remove that decorator, or list the other agents."
        yield listed_manager_finding(manager.name, manager.span, advice)
    if not crew.release.has(changes.MANAGER_CAN_BE_COPIED) and is_copied(lineup):
        problem = f"`kickoff_for_each` copies the crew, and CrewAI {crew.release.version} raises on a `manager_agent`."
        yield Finding("invalid-manager", ERROR, manager.span, f"{problem} Pass `manager_llm`, or call `kickoff`.")
    if manager.build is not None and has_tools(crew, manager.build) and not crew.python.is_changed_later("tools"):
        yield manager_tools_finding(manager.name, manager.build.values.entries["tools"].value_span)
