"""A spec's agents and tools, and which of them the composer builds."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from agent_config_ls.model.node_cache import cached_on
from agent_config_ls.syntax.tree import ABSENT, Mapping, Node, Scalar, string_scalars

from ..catalog import ALL_FIELDS, FIELDS_READ, TOOL_KINDS


class Agent:
    """What follows from one agent's own lines. It is kept with them, and so outlives edits elsewhere.

    Only fields that its type reads are here. An agent of no valid type is taken to read them all,
    so that one bad `type` does not make everything behind it look unused.
    """

    __slots__ = ("fields", "inline_tools", "is_quiet", "members", "model", "node", "skills", "tools", "type")

    def __init__(self, node: Node) -> None:
        self.node = node
        self.type: str = (node.get("type").string or "") if node.entry("type") else "llm"
        self.fields = FIELDS_READ.get(self.type, ALL_FIELDS)
        self.model = self.read("model")
        self.members = string_scalars(self.read("agents").elements())
        self.skills = string_scalars(self.read("skills").elements())
        self.tools = string_scalars(self.read("tools").elements())
        self.inline_tools = [tool for tool in self.read("tools").elements() if isinstance(tool, Mapping)]
        # Set once these lines are known to hold nothing but names to look up.
        self.is_quiet = False

    def read(self, field: str) -> Node:
        return self.node.get(field) if field in self.fields else ABSENT


class Cycle(NamedTuple):
    """`closing` is the name that leads back to the first of `names`."""

    names: list[str]
    closing: Scalar


class Spec:
    def __init__(self, root: Node) -> None:
        self.root = root
        self.tools, self.models, self.skills = root.get("tools"), root.get("models"), root.get("skills")
        self.main = root.get("main_agent").string

    @cached_property
    def agents(self) -> dict[Any, Agent]:
        return {entry.key.value: agent_of(entry.value) for entry in self.root.get("agents").pairs()}

    def tools_of(self, agent: Agent) -> Iterator[tuple[Node, Node]]:
        """Each item of the agent's `tools`, with the definition that it stands for."""
        for item in agent.read("tools").elements():
            yield item, item if item.string is None else self.tools.get(item.string)

    def edges(self, agent: Agent) -> list[Scalar]:
        """The names of the agents that are built for this one."""
        if not (agent.inline_tools or (agent.tools and self._has_agent_tools)):
            return agent.members
        return [*agent.members, *(name for _, tool in self.tools_of(agent) for name in agents_in_tool(tool))]

    @cached_property
    def reached(self) -> set[Any]:
        """With no valid `main_agent` nothing is known, and every agent counts."""
        return self._walk[0] if self.main in self.agents else set(self.agents)

    @property
    def cycles(self) -> list[Cycle]:
        return self._walk[1]

    @cached_property
    def after_output(self) -> set[str]:
        """The agents that run after an earlier step has stored its `output_key`, so that state is not empty."""
        found: set[str] = set()
        for name, agent in self.agents.items():
            if agent.type in ("sequential", "loop") and name in self.reached:
                has_output = False
                for member in agent.members:
                    inside = self._with_members(member.value)
                    found |= inside if has_output else set()
                    has_output = has_output or any(self.agents[one].read("output_key") for one in inside)
        return found

    def _with_members(self, name: str) -> set[str]:
        found, pending = set(), [name]
        while pending:
            if (name := pending.pop()) in self.agents and name not in found:
                found.add(name)
                pending += [member.value for member in self.agents[name].members]
        return found

    @cached_property
    def _has_agent_tools(self) -> bool:
        return any(agents_in_tool(entry.value) for entry in self.tools.pairs())

    @cached_property
    def _walk(self) -> tuple[set[Any], list[Cycle]]:
        """Depth first from `main_agent`, as the composer goes, and then through the agents that it left."""
        agents, cycles = self.agents, []
        seen: set[Any] = set()
        reached: set[Any] = set()
        for start in (self.main, *agents):
            if start in seen or start not in agents:
                continue
            seen.add(start)
            building: dict[Any, Iterator[Scalar]] = {start: iter(self.edges(agents[start]))}
            while building:
                for target in next(reversed(building.values())):
                    name = target.value
                    if name in building:
                        cycles.append(Cycle([*building][[*building].index(name) :], target))
                    elif name not in seen and name in agents:
                        seen.add(name)
                        if edges := self.edges(agents[name]):
                            building[name] = iter(edges)
                            break
                else:
                    building.popitem()
            reached = reached or set(seen)
        return reached, cycles


def agent_of(node: Node) -> Agent:
    return cached_on(node, Agent)


def kinds_of(tool: Node) -> list[str]:
    return [kind for kind in TOOL_KINDS if not tool.get(kind).is_null]


def agents_in_tool(tool: Node) -> list[Scalar]:
    return string_scalars([tool.get("agent"), *tool.get("transfer", "targets").elements()])
