"""A loop's states and routes as a graph."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.analysis import Edge, Graph
from agent_config_ls.model.wording import format_value

from ..catalog.constants import THIS_STATE
from ..resolve.loop import Loop
from ..resolve.reachability import entrances
from ..resolve.state import State


def graph_of(loop: Loop) -> Graph:
    states = loop.states.values()
    handlers = (
        Edge("(any state)", entry.value.string, entry.name.removeprefix("on_"))
        for entry in entrances(loop.top)
        if entry.name != "initial" and entry.value.string
    )
    return Graph(
        {format_value(state.name): _second_line(state) for state in states},
        [*(edge for state in states for edge in _edges(state)), *handlers],
        loop.top.get("initial").string,
        {format_value(state.name) for state in states if state.facts.is_terminal},
    )


def _edges(state: State) -> Iterator[Edge]:
    name = format_value(state.name)
    for route in state.facts.routes:
        if not state.facts.is_terminal or route.name == "on_maintain":
            target = name if route.value.string == THIS_STATE else format_value(route.value.plain())
            yield Edge(name, target, "" if route.name == "next" else format_value(route.name).removeprefix("on_"))


def _second_line(state: State) -> str:
    facts = state.facts
    if facts.loop.string:
        return f"loop: {facts.loop.string}"
    return format_value(facts.action_type or ("prompt" if facts.is_prompt else "shell")) if facts.action else ""
