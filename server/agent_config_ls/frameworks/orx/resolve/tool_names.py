"""The names under which the model sees an agent's tools."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from agent_config_ls.model.walk import every_file
from agent_config_ls.syntax.python import Binding
from agent_config_ls.syntax.tree import Node

from ..catalog import BUILT_IN_TOOLS
from ..locate import Project
from ..python import function_tool_name, langchain_tool
from .spec import Agent, Spec, agents_in_tool, tool_kinds

_SKILL_RESOURCE_FOLDERS = ("scripts", "references", "assets")


class ToolName(NamedTuple):
    """A name that the model sees, and the value in the spec that brings it."""

    name: str
    origin: Node


class ToolNames:
    """The names of a spec's tools. Those of an MCP server or a custom type cannot be known, and are left out."""

    def __init__(self, project: Project, spec: Spec) -> None:
        self.project = project
        self.spec = spec

    def of_agent(self, agent: Agent) -> Iterator[ToolName]:
        """The names of an agent's own tools, then of those that its planner and its skills add."""
        for tool in self.spec.tools_of(agent):
            for name in self.of_tool(tool.definition, agent):
                yield ToolName(name, tool.item)
        planner_type = agent.read("planner").get("type")
        if planner_type.string == "task":
            yield ToolName("write_todos", planner_type)
        if agent.skills:
            yield ToolName("list_skills", agent.skills[0])
            yield ToolName("load_skill", agent.skills[0])
        for skill in agent.skills:
            if self._has_resources(skill.value):
                yield ToolName("load_skill_resource", skill)

    def of_tool(self, tool: Node, agent: Agent | None = None) -> tuple[str, ...]:
        """The names that one tool brings, as `agent` sees them if that is given. A built-in may bring several."""
        name = None
        match tool_kinds(tool):
            case ["builtin"]:
                return BUILT_IN_TOOLS.get(tool.get("builtin").string or "", ())
            case ["transfer"]:
                name = "transfer_to_agent"
            case ["agent"]:
                name = tool.get("agent").string
            case ["function"]:
                name = self._function_name(tool, agent)
        if not name:
            return ()
        return (name,)

    def _function_name(self, tool: Node, agent: Agent | None) -> str:
        tool_object = langchain_tool(self.project, tool.get("function"))
        if tool_object is not None and agent is not None:
            renamed = self._renames_by_agent.get(agent.node, {})
            if tool_object in renamed:
                return renamed[tool_object]
        return tool.get("name").string or function_tool_name(self.project, tool.get("function"))

    def _has_resources(self, skill_name: str) -> bool:
        skill_file = self.project.skill_file(self.spec.skills.get(skill_name, "directory").string)
        if skill_file is None:
            return False
        for folder in _SKILL_RESOURCE_FOLDERS:
            if any(every_file(self.project.files, skill_file.parent / folder, suffixes=("",))):
                return True
        return False

    @cached_property
    def _renames_by_agent(self) -> dict[Node, dict[Binding, str]]:
        """For each agent, the name that each renamed LangChain tool has once the agent is built.

        The composer sets `name` on the tool object itself, so it also holds for each agent that is finished later.
        """
        agents = self.spec.agents
        renames_by_agent = {}
        renames: dict[Binding, str] = {}
        started = set()
        # Each step is an agent's name, to start it; a tool, to resolve it; or an agent, to finish it.
        steps: list[str | Node | Agent | None] = [self.spec.main_agent]
        while steps:
            step = steps.pop()
            if isinstance(step, Agent):
                renames_by_agent[step.node] = renames
            elif isinstance(step, Node):
                renames = self._after_resolving(step, renames)
                steps += [name.string for name in reversed(agents_in_tool(step))]
            elif step in agents and step not in started:
                started.add(step)
                agent = agents[step]
                members = [member.string for member in agent.members]
                tools = [tool.definition for tool in self.spec.tools_of(agent)]
                steps += [agent, *reversed(tools), *reversed(members)]
        return renames_by_agent

    def _after_resolving(self, tool: Node, renames: dict[Binding, str]) -> dict[Binding, str]:
        """The renames with that of a tool added, if it gives a `name` to a LangChain tool."""
        name = tool.get("name").string
        if not name:
            return renames
        tool_object = langchain_tool(self.project, tool.get("function"))
        if tool_object is None:
            return renames
        return renames | {tool_object: name}
