"""Findings for how a crew's tasks, agents and manager fit together."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, HINT, Finding
from agent_config_ls.model.wording import code, describe_value
from agent_config_ls.syntax.tree import Mapping, string_scalars

from ...shared.crew_shape import (
    TaskKind,
    async_context_finding,
    listed_manager_finding,
    manager_tools_finding,
    missing_manager_finding,
    task_kind_findings,
)
from ...shared.values import agent_limit_findings
from ..catalog.constants import DOES_NOT_LOAD, PLATFORM_PREFIX
from ..resolve.blocks import Agent, Task
from ..resolve.crew import Crew
from .unknown_keys import keys_meant_by_unknown_ones


def task_list_findings(crew: Crew) -> Iterator[Finding]:
    """Errors for items of `tasks` that are no objects, and for an order of tasks that `Crew` rejects."""
    for item in crew.node.get("tasks").elements():
        if not isinstance(item, Mapping):
            message = (
                f"A task is an object with `description` and `expected_output`, but this is {describe_value(item)}."
            )
            yield Finding("wrong-type", ERROR, item.span.first_line, f"{message} {DOES_NOT_LOAD}")
    yield from task_kind_findings([_kind_of(task) for task in crew.tasks])

    last_synchronous = -1
    for task in crew.tasks:
        if not task.is_on("async_execution"):
            last_synchronous = task.index
            continue
        for name in string_scalars(task.node.get("context").elements()):
            other = crew.task_before(name.value, task)
            if other is not None and other.index > last_synchronous:
                yield async_context_finding(task.label, other.label, name.inner_span)


def manager_findings(crew: Crew) -> Iterator[Finding]:
    """Errors for a hierarchical crew that has no manager, or has it among its agents."""
    if crew.process != "hierarchical":
        return
    manager = crew.node.get("manager_agent")
    has_manager = bool(crew.node.get("manager_llm")) or not manager.is_null
    if not has_manager and not keys_meant_by_unknown_ones(crew) & {"manager_llm", "manager_agent"}:
        yield missing_manager_finding(crew.node.get("process").span, "Add `manager_llm` or `manager_agent`.")
    for name in string_scalars(crew.node.get("agents").elements()):
        if name.value == crew.manager_name:
            yield listed_manager_finding(name.value, name.inner_span, "Remove it here.")


def idle_agent_findings(crew: Crew) -> Iterator[Finding]:
    """A hint for each agent of a sequential crew that has no task, if no agent can hand it work."""
    assigned = crew.assigned_names
    if crew.process != "sequential" or not assigned or not all(crew.loads(name or "") for name in assigned):
        return
    idle = [name for name in string_scalars(crew.node.get("agents").elements()) if name.value not in assigned]
    if not idle or any(_may_delegate(agent) for agent in crew.listed_agents.values()):
        return
    for name in idle:
        if name.value in crew.listed_agents:
            problem = f"No task has the agent {code(name.value)}, and no agent may delegate"
            message = f"{problem}, so it never runs. Give it a task, or remove it."
            yield Finding("unused-agent", HINT, name.inner_span, message, is_unnecessary=True)


def findings_for_part_in_crew(crew: Crew, agent: Agent) -> Iterator[Finding]:
    """The errors in an agent file that come of what the agent does in a crew."""
    names = crew.names_for(agent.path)
    is_manager = crew.process == "hierarchical" and crew.manager_name in names
    has_task = crew.process == "sequential" and any(name in crew.assigned_names for name in names)
    if is_manager or has_task:
        yield from agent_limit_findings(agent.release, agent.values.entry)
    # An app on the platform may bring no tool.
    tools = [tool for tool in agent.values.get("tools").elements() if tool]
    if is_manager and any(not (tool.string or "").startswith(PLATFORM_PREFIX) for tool in tools):
        yield manager_tools_finding(str(crew.manager_name), agent.values.entries["tools"].key.span)


def _kind_of(task: Task) -> TaskKind:
    async_span = task.values.get("async_execution").span if task.is_on("async_execution") else None
    conditional_span = task.node.get("type").span.first_line if task.is_conditional else None
    return TaskKind(task.label, async_span, conditional_span)


def _may_delegate(agent: Agent) -> bool:
    return agent.is_on("allow_delegation") or agent.own_class is not None or agent.document.has_errors
