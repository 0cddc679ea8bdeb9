"""Findings about the order of a crew's tasks: their contexts, and those that are asynchronous or conditional."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.wording import code

from ...catalog import changes
from ...shared.crew_shape import TaskKind, async_context_finding, task_kind_findings
from ..resolve.lineup import Lineup, Part, context_of, is_copied, kickoffs_of


def task_order_findings(lineup: Lineup) -> Iterator[Finding]:
    """The findings for what `Crew` checks of its tasks, and for a context task that never runs."""
    crew = lineup.crew
    tasks = lineup.tasks
    if tasks is None or not crew.release.has(changes.CREW_IS_CHECKED):
        return
    if not tasks and not lineup.build.is_open:
        yield from _no_tasks_findings(lineup)
    if not crew.python.is_changed_later("async_execution"):
        yield from task_kind_findings([_kind_of(task) for task in tasks])
    if not crew.python.is_changed_later("context"):
        yield from _context_findings(lineup, tasks)


def _no_tasks_findings(lineup: Lineup) -> Iterator[Finding]:
    if lineup.agents == []:
        consequence = "`Crew` raises"
    elif kickoffs_of(lineup) and not lineup.crew.python.is_changed_later("tasks"):
        consequence = "the kickoff raises"
    else:
        return
    advice = "Pass `tasks`."
    if lineup.takes_collected("tasks"):
        advice = "`self.tasks` holds only the `@task` methods of the class's own body."
    message = f"This crew has no tasks, so {consequence}. {advice}"
    yield Finding("missing-key", ERROR, lineup.build.name_span, message)


def _context_findings(lineup: Lineup, tasks: list[Part]) -> Iterator[Finding]:
    positions = {task.identity: position for position, task in enumerate(tasks)}
    are_all_known = all(task.is_known for task in tasks) and not lineup.crew.python.is_changed_later("tasks")
    # Where the run of asynchronous tasks that ends at the present one starts.
    first_async = 0
    for position, task in enumerate(tasks):
        if not task.is_async:
            first_async = position + 1
        if task.build is None:
            continue
        for other in context_of(lineup.crew, task.build):
            other_position = positions.get(other.identity)
            if other_position is None:
                if are_all_known and other.build is not None:
                    yield _outside_finding(lineup, task, other)
            elif other.identity == task.identity:
                if task.build.argument("context") is not None:
                    message = f"{code(task.name)} is in its own context, so it calls itself without end. Remove it."
                    yield Finding("context-order", ERROR, other.span, message)
            elif other_position > position:
                yield _later_finding(lineup, task, other)
            elif other_position >= first_async:
                yield async_context_finding(task.name, other.name, other.span)


def _later_finding(lineup: Lineup, task: Part, other: Part) -> Finding:
    advice = f"List it before {code(task.name)} in `tasks`."
    if lineup.takes_collected("tasks"):
        advice = f"Tasks run in the order of their methods: move it above {code(task.name)}."
    message = f"{code(other.name)} runs later than this task, so `Crew` raises. {advice}"
    return Finding("context-order", ERROR, other.span, message)


def _outside_finding(lineup: Lineup, task: Part, other: Part) -> Finding:
    problem = f"{code(other.name)} is not among the crew's tasks"
    if other.method is not None and other.method.decorator is None:
        problem = f"{code(other.name)} has no `@task`, so this call makes a task that is not in the crew"
    if is_copied(lineup):
        message = f"{problem}, and `kickoff_for_each` raises a KeyError when it copies the crew."
        return Finding("context-outside-crew", ERROR, other.span, message)
    message = f"{problem}. It never runs, and {code(task.name)} gets nothing from it. Add it to the crew."
    return Finding("context-outside-crew", WARNING, other.span, message)


def _kind_of(task: Part) -> TaskKind:
    build = task.build
    async_span = None
    conditional_span = None
    if build is not None and task.is_async:
        async_span = build.values.entries["async_execution"].span.first_line
    if build is not None and build.is_conditional:
        conditional_span = build.document.span(build.call.func)
    return TaskKind(task.name, async_span, conditional_span)
