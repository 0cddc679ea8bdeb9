"""Findings for what `Crew` rejects in the order of its tasks, and in its manager."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from agent_config_ls.model.findings import ERROR, Finding
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.source import Span

NEEDS_AN_AGENT = "In a sequential process every task needs an agent, so `Crew` raises."


class TaskKind(NamedTuple):
    """A task by its name, with the text that makes it asynchronous and that which makes it conditional, if any does."""

    name: str
    async_span: Span | None
    conditional_span: Span | None


def task_kind_findings(tasks: list[TaskKind]) -> Iterator[Finding]:
    """Errors for asynchronous and conditional tasks in places where a crew cannot have them."""
    if len(tasks) > 1 and tasks[-1].async_span and tasks[-2].async_span:
        problem = f"The crew ends with two asynchronous tasks, {code(tasks[-2].name)} and {code(tasks[-1].name)}"
        message = f"{problem}, so `Crew` raises. Make this one synchronous, or add a task after it."
        yield Finding("task-order", ERROR, tasks[-1].async_span, message)
    for position, task in enumerate(tasks):
        if task.conditional_span is None:
            continue
        if position == 0:
            message = "A `ConditionalTask` cannot be the first task, so `Crew` raises. Put another before it."
            yield Finding("task-order", ERROR, task.conditional_span, message)
        elif task.async_span:
            message = "A `ConditionalTask` cannot be asynchronous, so `Crew` raises. Remove this."
            yield Finding("task-order", ERROR, task.async_span, message)


def async_context_finding(task_name: str, context_name: str, span: Span) -> Finding:
    """The error for an asynchronous task whose context has one that runs beside it."""
    problem = f"{code(task_name)} and {code(context_name)} are both asynchronous, with no other task between"
    return Finding("context-order", ERROR, span, f"{problem}, so `Crew` raises. Make one of them synchronous.")


def missing_manager_finding(span: Span, advice: str) -> Finding:
    """The error for a hierarchical crew that has no manager."""
    message = f"A hierarchical process needs a manager, so `Crew` raises. {advice}"
    return Finding("invalid-manager", ERROR, span, message)


def listed_manager_finding(name: str, span: Span, advice: str) -> Finding:
    """The error for a manager that is among the crew's agents."""
    message = f"The manager {code(name)} is also in `agents`, so `Crew` raises. {advice}"
    return Finding("invalid-manager", ERROR, span, message)


def manager_tools_finding(name: str, span: Span) -> Finding:
    """The error for a manager that has tools."""
    message = f"The manager {code(name)} may have no tools, so the kickoff raises. Give them to an agent."
    return Finding("invalid-manager", ERROR, span, message)
