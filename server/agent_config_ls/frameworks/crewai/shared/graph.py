"""A crew's tasks as a graph."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from agent_config_ls.model.analysis import Edge, Graph


class TaskBox(NamedTuple):
    """What a graph shows of a task. `context` has the names of the tasks whose outputs it asks for."""

    name: str
    agent: str | None = None
    context: tuple[str, ...] = ()
    is_async: bool = False
    is_conditional: bool = False


def add_tasks(graph: Graph, tasks: list[TaskBox], management: str, prefix: str = "") -> None:
    """Draw tasks in the order of the run, and an arrow from each in a `context`. `prefix` starts each name."""
    for task in tasks:
        graph.nodes[prefix + task.name] = _label(task, management)
    for task, following in pairwise(tasks):
        graph.edges.append(Edge(prefix + task.name, prefix + following.name))
    for task in tasks:
        graph.edges += [Edge(prefix + other, prefix + task.name, "context") for other in task.context]
    graph.start = graph.start or prefix + tasks[0].name
    graph.ends.add(prefix + tasks[-1].name)


def management_label(process: str | None, manager: str | None) -> str:
    """Words for who hands out a crew's tasks. A sequential crew has nobody."""
    if process != "hierarchical":
        return ""
    if manager is None:
        return "managed"
    return f"managed by {manager}"


def _label(task: TaskBox, management: str) -> str:
    """Who does a task, and whether it runs beside the next one or only on a condition."""
    labels = [task.agent, management]
    if task.is_async:
        labels.append("async")
    if task.is_conditional:
        labels.append("conditional")
    return ", ".join(label for label in labels if label)
