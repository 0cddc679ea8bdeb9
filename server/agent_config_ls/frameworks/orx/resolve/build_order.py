"""Which agents the composer builds, where it runs in a circle, and which agents run after which."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from agent_config_ls.syntax.tree import Scalar

from ..catalog import FIELDS_READ
from .output_order import OutputOrder
from .spec import Agent, Spec


class Cycle(NamedTuple):
    """Agents that each lead to the next. `closing` is the name that leads back to the first."""

    names: list[str]
    closing: Scalar


class BuildOrder:
    """A walk through the agents: depth first from `main_agent`, as the composer goes, and then through the rest.

    `built` holds the agents that `main_agent` reaches. With no valid `main_agent` that cannot be
    known, and it holds them all.
    """

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.cycles: list[Cycle] = []
        self._visited: set[Any] = set()
        if spec.main_agent in spec.agents:
            self._visit(spec.main_agent)
            self.built = set(self._visited)
        else:
            self.built = set(spec.agents)
        for name in spec.agents:
            if name not in self._visited:
                self._visit(name)

    @cached_property
    def agents_after_output(self) -> set[str]:
        """The agents that run after an earlier step has stored its `output_key`, so that state is not empty."""
        agents = self.spec.agents
        names: set[str] = set()
        for name, agent in agents.items():
            if agent.type not in ("sequential", "loop") or name not in self.built:
                continue
            is_output_stored = False
            for member in agent.members:
                step = self._with_members(member.value)
                if is_output_stored:
                    names |= step
                else:
                    is_output_stored = any(agents[inner].read("output_key") for inner in step)
        return names

    @cached_property
    def output_order(self) -> OutputOrder | None:
        """When the agents that are built store their outputs. None if a mistake in the spec leaves that open."""
        spec = self.spec
        if spec.main_agent not in spec.agents or self.cycles:
            return None
        started = {}
        for name in self.built:
            agent = spec.agents[name]
            if _may_run_unknown_agents(spec, agent):
                return None
            started[name] = [other.value for other in spec.dependencies(agent)]
        if not all(other in started for others in started.values() for other in others):
            return None
        return OutputOrder(spec, started)

    def _visit(self, start: Any) -> None:
        """Visit an agent and all that it leads to. A stack stands in for recursion, as a chain can be long."""
        agents = self.spec.agents
        self._visited.add(start)
        # The agents being built, outermost first, each with the dependencies that it has yet to build.
        stack: dict[Any, Iterator[Scalar]] = {start: iter(self.spec.dependencies(agents[start]))}
        while stack:
            remaining = next(reversed(stack.values()))
            for dependency in remaining:
                name = dependency.value
                if name in stack:
                    names = list(stack)
                    self.cycles.append(Cycle(names[names.index(name) :], dependency))
                elif name in agents and name not in self._visited:
                    self._visited.add(name)
                    dependencies = self.spec.dependencies(agents[name])
                    if dependencies:
                        stack[name] = iter(dependencies)
                        break
            else:
                stack.popitem()

    def _with_members(self, name: str) -> set[str]:
        """An agent's name, with those of its members at any depth."""
        names = set()
        pending = [name]
        while pending:
            name = pending.pop()
            if name in self.spec.agents and name not in names:
                names.add(name)
                pending += [member.value for member in self.spec.agents[name].members]
        return names


def _may_run_unknown_agents(spec: Spec, agent: Agent) -> bool:
    """Whether a mistake hides which agents one is meant to run: a bad `type`, ignored `agents` or an unknown tool."""
    if agent.type not in FIELDS_READ or (not agent.members and agent.node.entry("agents") is not None):
        return True
    return any(spec.tools.entry(tool.value) is None for tool in agent.tools)
