"""The names under which the model sees an agent's tools."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cached_property

from agent_config_ls.model.walk import every_file
from agent_config_ls.syntax.python import Binding, last_name
from agent_config_ls.syntax.tree import Node

from ..catalog import BUILT_IN_TOOLS
from ..scopes.references import Names
from .spec import Agent, agents_in_tool, kinds_of

_RESOURCE_FOLDERS = ("scripts", "references", "assets")


class ToolNames:
    """The tools of an MCP server or a custom type cannot be known, and have no names here."""

    def __init__(self, names: Names) -> None:
        self.names, self.spec = names, names.spec

    def of_agent(self, agent: Agent) -> Iterator[tuple[str, Node]]:
        """Each name with the line that brings it."""
        for item, tool in self.spec.tools_of(agent):
            yield from ((name, item) for name in self.of_tool(tool, agent))
        if (planner := agent.read("planner").get("type")).string == "task":
            yield "write_todos", planner
        for skill in agent.skills[:1]:
            yield from (("list_skills", skill), ("load_skill", skill))
        for skill in filter(self._has_resources, agent.skills):
            yield "load_skill_resource", skill

    def of_tool(self, tool: Node, agent: Agent | None = None) -> tuple[str, ...]:
        match kinds_of(tool):
            case ["builtin"]:
                return BUILT_IN_TOOLS.get(tool.get("builtin").string or "", ())
            case ["transfer"]:
                return ("transfer_to_agent",)
            case ["agent"]:
                return tuple(filter(None, [tool.get("agent").string]))
            case ["function"]:
                shared = self._tool_object(tool)
                given = self._renamed.get(agent.node, {}).get(shared) if shared and agent else None
                return tuple(filter(None, [given or tool.get("name").string or self._own_name(tool.get("function"))]))
        return ()

    def _has_resources(self, skill: Node) -> bool:
        directory = self.spec.skills.get(skill.string, "directory").string
        found = self.names.skill_folders.find(directory) if directory else None
        folders = [found.span.path.parent / name for name in _RESOURCE_FOLDERS] if found else []
        return any(next(every_file(self.names.files, folder, ("",)), None) for folder in folders)

    def _own_name(self, path: Node) -> str:
        defined = self.names.defined(path)
        function = defined and defined.binding.value
        if not isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
            return (path.string or "").rpartition(".")[2]
        for decorator in function.decorator_list:
            match decorator:
                case ast.Call(func=ast.Name("tool"), args=[ast.Constant(str(name)), *_]):
                    return name
        return function.name

    def _tool_object(self, tool: Node) -> Binding | None:
        """The LangChain tool that a `function` names, if it is one."""
        defined = self.names.defined(tool.get("function"))
        decorators = getattr(defined.binding.value, "decorator_list", ()) if defined else ()
        return defined.binding if defined and "tool" in map(last_name, decorators) else None

    @cached_property
    def _renamed(self) -> dict[Node, dict[Binding, str]]:
        """`name` is set on a LangChain tool itself, so it also holds for each agent that is finished later."""
        agents, started = self.spec.agents, set()
        current: dict[Binding, str] = {}
        when_finished: dict[Node, dict[Binding, str]] = {}
        # Each step is an agent to start, a tool to resolve, or an agent to finish.
        steps: list[str | Node | Agent | None] = [self.spec.main]
        while steps:
            step = steps.pop()
            if isinstance(step, Agent):
                when_finished[step.node] = current
            elif isinstance(step, Node):
                if (name := step.get("name").string) and (shared := self._tool_object(step)):
                    current = {**current, shared: name}
                steps += [name.string for name in reversed(agents_in_tool(step))]
            elif step in agents and step not in started:
                started.add(step)
                agent = agents[step]
                inner = [*(member.string for member in agent.members), *(tool for _, tool in self.spec.tools_of(agent))]
                steps += [agent, *reversed(inner)]
        return when_finished
