"""A crew's tasks as a graph."""

from __future__ import annotations

from itertools import pairwise

from agent_config_ls.model.analysis import Edge, Graph, Unavailable
from agent_config_ls.model.wording import code

from ..resolve.crew import Crew
from ..resolve.lineup import Lineup, Part, agent_of, context_of, lineups_of
from ..resolve.reachability import methods_that_run


def task_graph(crews: list[Crew]) -> Graph:
    """Each crew's tasks in the order of the run, with their agents, and an arrow from each task in a `context`."""
    lineups = [lineup for crew in crews for lineup in _lineups_in_effect(crew) if lineup.tasks]
    if not lineups:
        raise Unavailable(f"Which tasks {code(crews[0].name)} runs cannot be told without running its code.")
    graph = Graph()
    for lineup in lineups:
        prefix = ""
        if len(lineups) > 1:
            prefix = f"{lineup.crew.name}.{lineup.build.label}: "
        _add_tasks(graph, lineup, prefix)
    return graph


def _lineups_in_effect(crew: Crew) -> list[Lineup]:
    """A class's lineups, without that of a method which it overrides and never calls."""
    methods = {*crew.python_class.members.values(), *methods_that_run(crew)}
    return [lineup for lineup in lineups_of(crew).values() if lineup.build.method in methods]


def _add_tasks(graph: Graph, lineup: Lineup, prefix: str) -> None:
    tasks = lineup.tasks or []
    for task in tasks:
        graph.nodes[prefix + task.name] = _agent_label(lineup, task)
    for task, following in pairwise(tasks):
        graph.edges.append(Edge(prefix + task.name, prefix + following.name))
    for task in tasks:
        if task.build is not None:
            context = context_of(lineup.crew, task.build)
            graph.edges += [Edge(prefix + other.name, prefix + task.name, "context") for other in context]
    graph.start = graph.start or prefix + tasks[0].name
    graph.ends.add(prefix + tasks[-1].name)


def _agent_label(lineup: Lineup, task: Part) -> str:
    """Who does a task, and whether it runs beside the next one or only on a condition."""
    if task.build is None:
        return ""
    labels = []
    agent = agent_of(lineup.crew, task.build)
    if agent is not None:
        labels.append(agent.name)
    if lineup.process == "hierarchical":
        labels.append(f"managed by {lineup.manager.name}" if lineup.manager else "managed")
    if task.is_async:
        labels.append("async")
    if task.build.is_conditional:
        labels.append("conditional")
    return ", ".join(labels)
