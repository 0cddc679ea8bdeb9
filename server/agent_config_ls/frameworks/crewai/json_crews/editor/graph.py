"""A JSON crew's tasks as a graph."""

from __future__ import annotations

from agent_config_ls.model.analysis import Graph, Unavailable
from agent_config_ls.syntax.tree import string_scalars

from ...shared.graph import TaskBox, add_tasks, management_label
from ..resolve.blocks import Task
from ..resolve.crew import Crew


def task_graph(crews: list[Crew]) -> Graph:
    """The tasks of each crew. With several crews, a task's name starts with that of its file."""
    graph = Graph()
    for crew in crews:
        if crew.tasks:
            prefix = f"{crew.path.name}: " if len(crews) > 1 else ""
            boxes = [_box(crew, task) for task in crew.tasks]
            add_tasks(graph, boxes, management_label(crew.process, crew.manager_name), prefix)
    if not graph.nodes:
        raise Unavailable("No crew with tasks uses this file.")
    return graph


def _box(crew: Crew, task: Task) -> TaskBox:
    earlier = [crew.task_before(name.value, task) for name in string_scalars(task.node.get("context").elements())]
    context = tuple(_unique_label(crew, other) for other in earlier if other is not None)
    agent = task.node.get("agent").string
    return TaskBox(_unique_label(crew, task), agent, context, task.is_on("async_execution"), task.is_conditional)


def _unique_label(crew: Crew, task: Task) -> str:
    if task.name is not None and len(crew.tasks_by_name[task.name]) > 1:
        return f"{task.name} (tasks[{task.index}])"
    return task.label
