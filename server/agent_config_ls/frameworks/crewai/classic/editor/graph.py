"""A crew's tasks as a graph."""

from __future__ import annotations

from agent_config_ls.model.analysis import Graph, Unavailable
from agent_config_ls.model.wording import code

from ...shared.graph import TaskBox, add_tasks, management_label
from ..resolve.crew import Crew
from ..resolve.lineup import Lineup, Part, agent_of, context_of, lineups_of
from ..resolve.reachability import methods_that_run


def task_graph(crews: list[Crew]) -> Graph:
    """Each crew's tasks in the order of the run, with their agents, and an arrow from each task in a `context`."""
    lineups = [lineup for crew in crews for lineup in _lineups_in_effect(crew) if lineup.tasks]
    if not lineups:
        raise Unavailable(f"Only running the code of {code(crews[0].name)} would show which tasks it runs.")
    graph = Graph()
    for lineup in lineups:
        prefix = ""
        if len(lineups) > 1:
            prefix = f"{lineup.crew.name}.{lineup.build.label}: "
        boxes = [_box(lineup.crew, task) for task in lineup.tasks or []]
        management = management_label(lineup.process, lineup.manager.name if lineup.manager else None)
        add_tasks(graph, boxes, management, prefix)
    return graph


def _lineups_in_effect(crew: Crew) -> list[Lineup]:
    """A class's lineups, without that of a method which it overrides and never calls."""
    methods = {*crew.python_class.members.values(), *methods_that_run(crew)}
    return [lineup for lineup in lineups_of(crew).values() if lineup.build.method in methods]


def _box(crew: Crew, task: Part) -> TaskBox:
    if task.build is None:
        return TaskBox(task.name)
    agent = agent_of(crew, task.build)
    context = tuple(other.name for other in context_of(crew, task.build))
    return TaskBox(task.name, agent.name if agent else None, context, task.is_async, task.build.is_conditional)
