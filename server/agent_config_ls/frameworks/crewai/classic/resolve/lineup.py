"""Who is in a `Crew(...)`: its tasks in the order of the run, its agents, and its manager."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from agent_config_ls.model.pydantic_coercion import coerce_like_pydantic
from agent_config_ls.model.python_values import Code
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Node, Sequence

from ...catalog import changes
from ..python.classes import Member
from ..python.kickoffs import Kickoff, origin_of
from .builds import Build
from .crew import Crew


class Part(NamedTuple):
    """An agent or a task, where it is named at `span`. `build` is None if we cannot tell how it is made.

    `identity` is equal for one object: a decorated method always returns the same, and another makes a new one.
    """

    identity: object
    span: Span
    build: Build | None = None
    method: Member | None = None

    @property
    def name(self) -> str:
        """What messages and graphs call it."""
        if self.method is not None:
            return self.method.name
        if self.build is not None and self.build.entry is not None:
            return self.build.label
        return " ".join(self.span.first_line.text.split())

    @property
    def is_known(self) -> bool:
        """Whether we can tell it from every other."""
        return self.build is not None or self.method is not None

    @property
    def is_async(self) -> bool:
        """Whether it is a task that is known to run beside the following ones."""
        value = self.known("async_execution")
        return value is not None and coerce_like_pydantic(value.plain(), ("boolean",)) is True

    def known(self, key: str) -> Node | None:
        """A key's value, as `Build.known` has it."""
        if self.build is None:
            return None
        return self.build.known(key)


@dataclass(eq=False)
class Lineup:
    """One call of `Crew`. Each list is None if only running the code would tell."""

    crew: Crew
    build: Build

    @cached_property
    def tasks(self) -> list[Part] | None:
        """The tasks, in the order in which they run."""
        if self.takes_collected("tasks"):
            return [
                _part_of_method(self.crew, method, method.identifier.span) for method in self.crew.collected("task")
            ]
        return self._listed("tasks")

    @cached_property
    def agents(self) -> list[Part] | None:
        """The agents. Of those in `self.agents`, one whose role another has already is left out."""
        if not self.takes_collected("agents"):
            return self._listed("agents")
        left_out = {second.identity for _, second in self.repeated_roles}
        return [agent for agent in self._agents_on_offer if agent.identity not in left_out]

    @cached_property
    def repeated_roles(self) -> list[tuple[Part, Part]]:
        """Each agent that `self.agents` leaves out, after the earlier one that has its role."""
        if not self.takes_collected("agents"):
            return []
        first_by_role: dict[str, Part] = {}
        pairs = []
        for agent in self._agents_on_offer:
            role = agent.known("role")
            if role is not None and role.string is not None:
                first = first_by_role.setdefault(role.string, agent)
                if first is not agent:
                    pairs.append((first, agent))
        return pairs

    @cached_property
    def process(self) -> str | None:
        """`sequential` or `hierarchical`, or None if it is computed."""
        expression = self.build.argument("process")
        if expression is None:
            return None if self.build.is_open else "sequential"
        value = self.build.values.get("process").string
        installed = self.crew.code.resolver.installed_name(self.build.document, expression)
        if installed.startswith("crewai.") and ".Process." in installed:
            return installed.rpartition(".")[2]
        return value

    @cached_property
    def manager(self) -> Part | None:
        """The `manager_agent`, or None if none is given."""
        expression = self.build.argument("manager_agent")
        if expression is None or self.build.values.get("manager_agent").is_null:
            return None
        return part_at(self.crew, self.build.document, expression)

    def takes_collected(self, key: str) -> bool:
        """Whether the `agents` or the `tasks` are those that a `@crew` method gathers, unchanged."""
        return key in self._collected_keys

    @cached_property
    def _collected_keys(self) -> list[str]:
        return [key for key in ("agents", "tasks") if self._is_given_collected(key)]

    def _is_given_collected(self, key: str) -> bool:
        expression = self.build.argument(key)
        python_class = self.crew.python_class
        method = self.build.method
        if expression is None or method is None or method.decorator != "crew":
            return False
        if any(member.may_be_decorated and member.decorator is None for member in self._own_methods):
            return False
        source = self.crew.code.resolver.resolve(self.build.document, expression)
        uses = python_class.own_attributes.get(key, [])
        is_collected = isinstance(source, Code) and any(attribute is source.node for _, attribute in uses)
        # A `@crew` method overwrites what `__init__` assigned.
        later_uses = [(user.document, attribute) for user, attribute in uses if user.name != "__init__"]
        return is_collected and all(_is_only_passed(document, attribute) for document, attribute in later_uses)

    @property
    def _own_methods(self) -> list[Member]:
        members = self.crew.python_class.own_members.values()
        return [member for member in members if not isinstance(member.node, ast.Name)]

    @cached_property
    def _agents_on_offer(self) -> list[Part]:
        """The agents in the order in which a `@crew` method considers them: those of the tasks come first."""
        agents = []
        for method in self.crew.collected("task"):
            task = self.crew.built_by(method)
            agent = agent_of(self.crew, task) if task else None
            if agent is not None:
                agents.append(agent)
        agents += [
            _part_of_method(self.crew, method, method.identifier.span) for method in self.crew.collected("agent")
        ]
        by_identity: dict[object, Part] = {}
        for agent in agents:
            by_identity.setdefault(agent.identity, agent)
        return list(by_identity.values())

    def _listed(self, key: str) -> list[Part] | None:
        expression = self.build.argument(key)
        if expression is None:
            return None if self.build.is_open else []
        return parts_in_list(self.crew, self.build.document, expression)


def lineups_of(crew: Crew) -> dict[Build, Lineup]:
    """The lineup of each `Crew(...)` in the class."""
    return {build: Lineup(crew, build) for build in crew.builds.values() if build.class_name == "Crew"}


def agent_of(crew: Crew, task: Build) -> Part | None:
    """A task's agent, or None if it has none that we can see."""
    expression = task.argument("agent")
    if expression is not None and not task.values.get("agent").is_null:
        return part_at(crew, task.document, expression)
    return _part_named(crew, "agent", task.known("agent"))


def context_of(crew: Crew, task: Build) -> list[Part]:
    """The tasks that a task's `context` is known to hold."""
    expression = task.argument("context")
    if expression is not None:
        return parts_in_list(crew, task.document, expression) or []
    names = task.known("context")
    if not isinstance(names, Sequence):
        return []
    parts = [_part_named(crew, "task", name) for name in names.items]
    return [part for part in parts if part is not None]


def has_tools(crew: Crew, agent: Build) -> bool:
    """Whether an agent surely has a tool."""
    expression = agent.argument("tools")
    if expression is not None:
        return bool(items_of_list(crew, agent.document, expression))
    return bool(agent.known("tools"))


def kickoffs_of(lineup: Lineup) -> list[Kickoff]:
    """The kickoffs that run one `Crew(...)`."""
    return [
        kickoff for kickoff in lineup.crew.python.kickoffs if _build_kicked_off(lineup.crew, kickoff) is lineup.build
    ]


def is_copied(lineup: Lineup) -> bool:
    """Whether a `kickoff_for_each` runs copies of a crew."""
    return any(kickoff.is_for_each for kickoff in kickoffs_of(lineup))


def part_at(crew: Crew, document: PythonDocument, expression: ast.expr) -> Part:
    """The agent or task that an expression gives."""
    span = document.span(expression).first_line
    origin = origin_of(crew.code, document, expression)
    if origin is None:
        return Part(expression, span)
    method = crew.python.method_called_by(origin)
    if method is None:
        return Part(origin.node, span, crew.builds.get(origin.node))
    part = _part_of_method(crew, method, span)
    # A decorated method remembers one result for each set of arguments.
    if isinstance(origin.node, ast.Call) and (origin.node.args or origin.node.keywords):
        return Part(origin.node, span, part.build)
    if method.decorator is None:
        is_new_each_time = method.is_plain_method and part.build is not None and part.build.method is method
        return part._replace(identity=origin.node) if is_new_each_time else Part(origin.node, span)
    return part


def items_of_list(crew: Crew, document: PythonDocument, expression: ast.expr) -> list[Code] | None:
    """The items of a list that is written out and never changed, or None for any other expression."""
    value = crew.code.resolver.resolve(document, expression)
    if not isinstance(value, Code) or not isinstance(value.node, ast.List | ast.Tuple):
        return None
    if any(isinstance(item, ast.Starred) for item in value.node.elts) or not _is_only_passed(*value):
        return None
    return [Code(value.document, item) for item in value.node.elts]


def parts_in_list(crew: Crew, document: PythonDocument, expression: ast.expr) -> list[Part] | None:
    """The agents or tasks in a list, or None unless it is written out and never changed."""
    items = items_of_list(crew, document, expression)
    if items is None:
        return None
    return [part_at(crew, item.document, item.node) for item in items if isinstance(item.node, ast.expr)]


def _build_kicked_off(crew: Crew, kickoff: Kickoff) -> Build | None:
    """The `Crew(...)` that a kickoff runs, or None if that cannot be told."""
    source = kickoff.source.node
    if source in crew.builds:
        return crew.builds[source]
    match source:
        case ast.Call(ast.Attribute(_, name)) if name in crew.python_class.members:
            return crew.built_by(crew.python_class.members[name])
    return None


def _part_named(crew: Crew, decorator: str, name: Node | None) -> Part | None:
    if name is None or not crew.release.has(changes.NAMES_ARE_LOOKED_UP):
        return None
    method = crew.python_class.members.get(name.string or "")
    if method is None or method.decorator != decorator:
        return None
    return _part_of_method(crew, method, name.span.first_line)


def _part_of_method(crew: Crew, method: Member, span: Span) -> Part:
    return Part(method, span, crew.built_by(method), method)


def _is_only_passed(document: PythonDocument, expression: ast.AST) -> bool:
    """Whether a list is only ever an argument of `Agent`, `Task` or `Crew`, or is counted or printed."""
    if not isinstance(expression, ast.expr):
        return False
    for use in document.variables.uses_of_value(expression):
        match document.variables.parent(use):
            case ast.keyword("agents" | "tasks" | "context" | "tools") | ast.Call(ast.Name("len" | "print")):
                continue
        return False
    return True
