"""A spec's agents and tools, read as the composer reads them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from agent_config_ls.model.node_cache import cached_on
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import ABSENT, Entry, Mapping, Node, Scalar, string_scalars

from ..catalog import ALL_FIELDS, FIELDS_READ, SECTIONS, TOOL_KINDS


class Spec:
    """The top-level parts of a spec."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self.main_agent = root.get("main_agent").string
        self.tools = root.get("tools")
        self.models = root.get("models")
        self.skills = root.get("skills")

    @cached_property
    def agents(self) -> dict[Any, Agent]:
        """Each agent by its key."""
        return {entry.key.value: agent_of(entry.value) for entry in self.root.get("agents").pairs()}

    def tools_of(self, agent: Agent) -> Iterator[ListedTool]:
        """The tools that an agent lists, by name or inline."""
        for item in agent.read("tools").elements():
            if item.string is None:
                yield ListedTool(item, item)
            else:
                yield ListedTool(item, self.tools.get(item.string))

    def dependencies(self, agent: Agent) -> list[Scalar]:
        """The names of the agents that are built for an agent: its members, and those that its tools name."""
        may_use_agent_tools = agent.inline_tools or (agent.tools and self._has_agent_tools)
        if not may_use_agent_tools:
            return agent.members
        names = list(agent.members)
        for tool in self.tools_of(agent):
            names += agents_in_tool(tool.definition)
        return names

    def agents_leading_to(self, part: Node) -> set[Any]:
        """The names of the agents whose building builds an agent or a named tool. That agent is one of them."""
        users: dict[Any, list[Any]] = {}
        pending = []
        for name, agent in self.agents.items():
            for dependency in self.dependencies(agent):
                users.setdefault(dependency.value, []).append(name)
            if agent.node is part or any(self.tools.get(tool.value) is part for tool in agent.tools):
                pending.append(name)
        names = set()
        while pending:
            name = pending.pop()
            if name not in names:
                names.add(name)
                pending += users.get(name, [])
        return names

    @cached_property
    def _has_agent_tools(self) -> bool:
        return any(agents_in_tool(entry.value) for entry in self.tools.pairs())


class Agent:
    """What follows from one agent's own lines. Get it from `agent_of`, which caches it until those lines change.

    Only the `fields` that its type reads count. An agent of no valid type is taken to read them all,
    so that one bad `type` does not make everything behind it look unused.
    """

    __slots__ = ("fields", "inline_tools", "members", "model", "node", "passed_checks", "skills", "tools", "type")

    def __init__(self, node: Node) -> None:
        self.node = node
        self.type = "llm"
        if node.entry("type"):
            self.type = node.get("type").string or ""
        self.fields = FIELDS_READ.get(self.type, ALL_FIELDS)
        self.model = self.read("model")
        self.members = string_scalars(self.read("agents").elements())
        self.skills = string_scalars(self.read("skills").elements())
        self.tools = string_scalars(self.read("tools").elements())
        self.inline_tools = [tool for tool in self.read("tools").elements() if isinstance(tool, Mapping)]
        # The rules set this once they find the lines clean, so that later keystrokes only look up the names in them.
        self.passed_checks = False

    def read(self, field: str) -> Node:
        """A field's value, or `ABSENT` if this type of agent ignores the field."""
        if field not in self.fields:
            return ABSENT
        return self.node.get(field)


class ListedTool(NamedTuple):
    """An `item` of an agent's `tools`, and the `definition` that it names or is."""

    item: Node
    definition: Node


class SectionEntry(NamedTuple):
    """An `entry` of the `section` `agents`, `tools`, `skills` or `models`."""

    section: str
    entry: Entry


def section_entry_at(document: Document, offset: int) -> SectionEntry | None:
    """The agent, tool, skill or model whose lines hold an offset, or None."""
    located = document.scalar_at(offset)
    if located is None or len(located.path) < 2 or located.path[0] not in SECTIONS:
        return None
    entry = document.root.entry_at(located.path[:2])
    if entry is None:
        return None
    return SectionEntry(located.path[0], entry)


def agent_of(node: Node) -> Agent:
    """The agent that a value under `agents` defines."""
    return cached_on(node, Agent)


def tool_kinds(tool: Node) -> list[str]:
    """Which of `function`, `mcp` and the other kinds a tool sets. A valid tool sets one."""
    return [kind for kind in TOOL_KINDS if not tool.get(kind).is_null]


def agents_in_tool(tool: Node) -> list[Scalar]:
    """The names of the agents that a tool calls or transfers to."""
    return string_scalars([tool.get("agent"), *tool.get("transfer", "targets").elements()])
