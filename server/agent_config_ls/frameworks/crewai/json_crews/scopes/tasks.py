"""The scope for the names in a task's `context`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from agent_config_ls.model.findings import ERROR, Finding, Related
from agent_config_ls.model.rename_refusals import python_string_refusal
from agent_config_ls.model.symbols import Reference, Scope, Symbol
from agent_config_ls.model.typos import KnownNames
from agent_config_ls.model.wording import code

from ..catalog.constants import DOES_NOT_LOAD
from ..resolve.blocks import Task
from ..resolve.crew import Crew
from .hovers import describe_block

# Code that tells tasks or their outputs apart by name, as in `output.name == "draft"`.
_READS_TASK_NAMES = re.compile(r"\.(?:task_)?name\b")


class EarlierTaskScope(Scope):
    """The tasks before one `task`. A later one is still found. `all_names` are those of the crew's tasks."""

    kind = "task"
    rule = "unknown-task"
    consequence = DOES_NOT_LOAD

    def __init__(self, crew: Crew, task: Task, all_names: KnownNames) -> None:
        self.crew = crew
        self.task = task
        self.all_names = all_names

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for task in self.crew.tasks:
            if task.name is not None and task.index < self.task.index:
                yield task_symbol(task)

    def find(self, name: str) -> Symbol | None:
        if name not in self.crew.tasks_by_name:
            return None
        return task_symbol(self.crew.task_before(name, self.task) or self.crew.tasks_by_name[name][0])

    def check(self, reference: Reference) -> Finding | None:
        name = reference.name
        if self.crew.task_before(name, self.task) is not None:
            return None
        if name not in self.crew.tasks_by_name:
            return self.unresolved_finding(reference)
        other = self.crew.tasks_by_name[name][0]
        if other is self.task:
            message = f"{code(name)} is this task, which cannot be its own context. {DOES_NOT_LOAD} Remove it."
            return Finding("context-order", ERROR, reference.span, message)
        message = (
            f"{code(name)} comes after this task, and `context` takes only earlier ones. {DOES_NOT_LOAD} Move it up."
        )
        return Finding(
            "context-order", ERROR, reference.span, message, related=(Related(other.span, "The later task."),)
        )

    def unresolved_finding(self, reference: Reference) -> Finding:
        problem = f"No earlier task has the `name` {code(reference.name)}."
        suggestion = self.all_names.nearest(reference.name)
        if suggestion is not None and self.crew.task_before(suggestion, self.task) is not None:
            return self.make_finding(reference, problem, suggestion)
        return self.make_finding(reference, problem, advice="Give that task this `name`, or remove this.")


def task_symbol(task: Task) -> Symbol:
    """The symbol for a task that has a name."""
    summary = task.node.get("description").string or ""
    symbol = Symbol("task", task.label, task.span, partial(describe_block, task), summary, task.node.span)
    symbol.new_name_refusal = partial(_python_refusal, task)
    return symbol


def _python_refusal(task: Task, new_name: str) -> str | None:
    return python_string_refusal(task.folder.files, task.folder.project, task.label, _READS_TASK_NAMES)
