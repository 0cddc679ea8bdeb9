"""Where else an agent's name is written: in the tactic's Python, and in the config's bases."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cached_property

from agent_config_ls.model.python_imports import NAMED_IN_PYTHON
from agent_config_ls.model.symbols import Reference, Scope, Symbol
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.python import literal_string
from agent_config_ls.syntax.tree import Scalar, string_scalars

from ..python.values import Class
from ..resolve.inheritance import Chain


class TacticAgentScope(Scope):
    """The names in the `agent_group` of the tactics that may run a config."""

    kind = "agent"

    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self.listed = {agent.name for agent in chain.agents}

    @cached_property
    def choices(self) -> list[Class]:
        """With no `tactic_type`, Python picks one."""
        if self.chain.merged.get("tactic_type"):
            return [self.chain.tactic] if self.chain.tactic else []
        return [one.value for one in self.chain.library.everything("tactics") if isinstance(one.value, Class)]

    @cached_property
    def tactics(self) -> list[Class]:
        """The one that is named, or else any whose agents are all listed."""
        if self.chain.tactic:
            return self.choices
        return [one for one in self.choices if all(name.value in self.listed for name in one.agent_group or ())]

    def find(self, name: str) -> Symbol | None:
        return next((symbol for symbol in _grouped(self.tactics) if symbol.name == name), None)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        inherited = InheritedAgentScope(self.chain).candidates(typed)
        return (symbol for symbol in (*inherited, *_grouped(self.choices)) if symbol.name not in self.listed)

    def obstacle(self, agent: str) -> str | None:
        """Why the tactic's Python could not be made to follow an agent's new name."""
        if self.chain.merged.get("tactic_type") and self.chain.group is None:
            return "The tactic's `agent_group` cannot be read from its source, so it could not be changed to match."
        for holder in self._classes:
            keys = list(_agent_keys(holder.node))
            methods = (node for node in holder.node.body if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef))
            loose = (node for method in methods for node in ast.walk(method) if node not in keys)
            if not all(map(literal_string, keys)) and agent in map(literal_string, loose):
                return f"{code(holder.node.name)} looks agents up by a variable, and also writes {code(agent)} itself."
        return None

    def uses_in_python(self) -> Iterator[Reference]:
        for holder in self._classes:
            for key in _agent_keys(holder.node):
                if name := literal_string(key):
                    yield Reference(Scalar(*holder.module.span(key), name), self, is_unchecked=True)

    @cached_property
    def _classes(self) -> list[Class]:
        """The tactics, any other that inherits the same `agent_group`, and the classes above them."""
        groups = [_group_places(tactic) for tactic in self.tactics if tactic.agent_group]
        others = (one.value for one in self.chain.library.everything("tactics")) if groups else ()
        sharing = [one for one in others if isinstance(one, Class) and _group_places(one) in groups]
        return list({holder.node: holder for one in (*self.tactics, *sharing) for holder in one.ancestors}.values())


class InheritedAgentScope(Scope):
    """The agents that the bases list, nearest base first."""

    kind = "agent"

    def __init__(self, chain: Chain) -> None:
        self.chain = chain

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for name in string_scalars(self.chain.inherited_names()):
            yield Symbol("agent", name.value, name.inner_span, summary=f"listed in {name.source.path.name}")


def _grouped(tactics: list[Class]) -> Iterator[Symbol]:
    for tactic in tactics:
        summary = f"needed by {tactic.node.name}"
        for name, span in tactic.agent_group or ():
            fixed = "" if span else NAMED_IN_PYTHON
            yield Symbol("agent", name, span or tactic.defined.span, summary=summary, rename_refusal=fixed)


def _group_places(tactic: Class) -> list[object]:
    return [span and span.identity for _, span in tactic.agent_group or ()]


def _agent_keys(tactic: ast.ClassDef) -> Iterator[ast.expr]:
    """What stands in each `self.agents[...]` and `self.agents.get(...)`, or in those of a variable set to it."""
    spellings = {"self.agents"}
    for node in ast.walk(tactic):
        match node:
            case ast.Assign([ast.Name(alias)], ast.Attribute(ast.Name("self"), "agents")):
                spellings.add(alias)
    for node in ast.walk(tactic):
        match node:
            case ast.Subscript(value=agents, slice=key) | ast.Call(ast.Attribute(agents, "get"), [key, *_]):
                if isinstance(agents, ast.Name | ast.Attribute) and ast.unparse(agents) in spellings:
                    yield key
