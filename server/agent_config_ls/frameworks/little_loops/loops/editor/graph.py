"""A loop's states and routes as a graph."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.analysis import Edge, Graph, Unavailable
from agent_config_ls.model.wording import format_value

from ..catalog.constants import THIS_STATE
from ..resolve.loop import Loop
from ..resolve.routes import entry_points
from ..resolve.state import State


def loop_graph(loop: Loop) -> Graph:
    """The graph of a loop's states. Raises `Unavailable` if it has none."""
    if not loop.states:
        raise Unavailable(f"{loop.path.name} has no states to draw.")
    graph = Graph(start=loop.merged.get("initial").string)
    for state in loop.states.values():
        name = format_value(state.name)
        graph.nodes[name] = _second_line(state)
        graph.edges.extend(_route_edges(state))
        if state.facts.is_terminal:
            graph.ends.add(name)
    graph.edges.extend(_handler_edges(loop))
    return graph


def _route_edges(state: State) -> Iterator[Edge]:
    """An edge for each route of a state. A terminal state is left only through `on_maintain`."""
    name = format_value(state.name)
    for route in state.facts.routes:
        if state.facts.is_terminal and route.name != "on_maintain":
            continue
        target = name
        if route.value.string != THIS_STATE:
            target = format_value(route.value.plain())
        if route.name == "next":
            yield Edge(name, target)
        else:
            yield Edge(name, target, format_value(route.name).removeprefix("on_"))


def _handler_edges(loop: Loop) -> Iterator[Edge]:
    """An edge for each top-level key, such as `on_max_steps`, that may send a run to a state from any other."""
    for entry in entry_points(loop.merged):
        if entry.name != "initial" and entry.value.string:
            yield Edge("(any state)", entry.value.string, entry.name.removeprefix("on_"))


def _second_line(state: State) -> str:
    """What goes under a state's name in its box: its sub-loop or the type of its action, if it has either."""
    facts = state.facts
    if facts.sub_loop_name.string:
        return f"loop: {facts.sub_loop_name.string}"
    if not facts.action:
        return ""
    if facts.action_type:
        return format_value(facts.action_type)
    return "prompt" if facts.is_prompt else "shell"
