"""A spec's agents as a graph."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.analysis import Edge, Graph
from agent_config_ls.model.wording import format_value

from ..resolve.spec import Agent, Spec, agents_in_tool
from .inlay_hints import model_label


def agent_graph(spec: Spec) -> Graph:
    """Each agent with its type and model, and arrows to its members and to the agents that its tools name."""
    graph = Graph(start=spec.main_agent)
    for key, agent in spec.agents.items():
        name = format_value(key)
        graph.nodes[name] = agent.type
        model = model_label(spec, agent)
        if model is not None:
            graph.nodes[name] += f", {model}"
        graph.edges += _edges(spec, name, agent)
    return graph


def _edges(spec: Spec, name: str, agent: Agent) -> Iterator[Edge]:
    for step, member in enumerate(agent.members, start=1):
        label = "" if agent.type == "parallel" else str(step)
        yield Edge(name, member.value, label)
    for tool in spec.tools_of(agent):
        label = "tool" if tool.definition.get("agent") else "transfer"
        for target in agents_in_tool(tool.definition):
            yield Edge(name, target.value, label)
