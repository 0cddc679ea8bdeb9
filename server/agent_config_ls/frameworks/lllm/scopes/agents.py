"""Scopes for the other places where an agent's name is written: the tactic's Python, and the config's bases."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cached_property

from agent_config_ls.model.python_imports import NAMED_IN_PYTHON
from agent_config_ls.model.rename_refusals import does_not_parse, may_also_use
from agent_config_ls.model.symbols import Reference, Scope, Symbol
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.python import literal_string
from agent_config_ls.syntax.source import SpanIdentity
from agent_config_ls.syntax.tree import Scalar, string_scalars

from ..python.agent_lookups import agent_lookup_keys, agent_names_outside, may_look_up_by_variable
from ..python.values import Class
from ..resolve.inheritance import Chain
from .unfollowed import unparsable_module_refusal


class TacticAgentScope(Scope):
    """The names in the `agent_group` of the tactics that may run a config."""

    kind = "agent"

    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self.listed_names = {agent.name for agent in chain.agents}

    def find(self, name: str) -> Symbol | None:
        for symbol in _agent_group_symbols(self._matching_tactics):
            if symbol.name == name:
                return symbol
        return None

    def candidates(self, typed: str) -> Iterator[Symbol]:
        """The agents that a base lists or a tactic needs, and that the config does not list yet."""
        symbols = list(InheritedAgentScope(self.chain).candidates(typed))
        symbols.extend(_agent_group_symbols(self._possible_tactics))
        return (symbol for symbol in symbols if symbol.name not in self.listed_names)

    def rename_refusal_for(self, agent_name: str) -> str | None:
        """Why the tactic's Python could not be made to follow an agent's new name, or None if it can."""
        if self.chain.merged.get("tactic_type") and self.chain.agent_group is None:
            return "The tactic's `agent_group` cannot be read from its source, so it could not be changed to match."
        for class_ in self._classes_using_agents:
            if may_look_up_by_variable(class_.node, agent_name):
                class_name = code(class_.node.name)
                return f"{class_name} looks agents up by a variable, and also writes {code(agent_name)} itself."
        return self._unseen_use_refusal(agent_name)

    def references_in_python(self) -> Iterator[Reference]:
        """A reference for each agent that the tactics look up by a literal name."""
        for class_ in self._classes_using_agents:
            for key in agent_lookup_keys(class_.node):
                name = literal_string(key)
                if name:
                    span = class_.module.span(key)
                    yield Reference(Scalar(span.source, span.start, span.end, name), self, is_unchecked=True)

    def _unseen_use_refusal(self, agent_name: str) -> str | None:
        """Why Python that we cannot read, or that is in no tactic we know, may have an agent's name too."""
        resources = self.chain.resources
        modules = resources.python_mentioning(agent_name)
        if not modules:
            return None
        refusal = unparsable_module_refusal(resources, agent_name, agent_name)
        if refusal is None and not self.chain.merged.get("tactic_type"):
            refusal = self._unreadable_tactic_refusal(agent_name)
        if refusal is not None:
            return refusal
        known_classes = {ancestor.node for tactic in self._all_tactics() for ancestor in tactic.ancestors}
        for module in modules:
            for node in agent_names_outside(module, known_classes):
                if literal_string(node) == agent_name:
                    return may_also_use(module.span(node), agent_name)
        return None

    def _unreadable_tactic_refusal(self, agent_name: str) -> str | None:
        """With no `tactic_type` any tactic may run the config, so the `agent_group` of each must be known."""
        for module in self.chain.resources.python_mentioning("agent_group"):
            if module.tree is None:
                return does_not_parse(module.source.path, agent_name)
        for tactic in self._all_tactics():
            if tactic.agent_group is None:
                return (
                    f"{code(tactic.node.name)} may run this config, and its `agent_group` cannot be read from its "
                    "source, so it could not be changed to match. Add a `tactic_type`, or rename the agent by hand."
                )
        return None

    @cached_property
    def _possible_tactics(self) -> list[Class]:
        """The tactic that `tactic_type` names. With no `tactic_type` Python picks one, so any is possible."""
        if not self.chain.merged.get("tactic_type"):
            return self._all_tactics()
        if self.chain.tactic is None:
            return []
        return [self.chain.tactic]

    @cached_property
    def _matching_tactics(self) -> list[Class]:
        """The tactic that `tactic_type` names, or else every possible one whose agents are all listed."""
        if self.chain.tactic is not None:
            return [self.chain.tactic]
        return [tactic for tactic in self._possible_tactics if self._lists_all_agents_of(tactic)]

    @cached_property
    def _classes_using_agents(self) -> list[Class]:
        """The matching tactics, any other that inherits the same `agent_group`, and the classes above them."""
        tactics = list(self._matching_tactics)
        groups = [_agent_group_identity(tactic) for tactic in tactics if tactic.agent_group]
        if groups:
            tactics.extend(tactic for tactic in self._all_tactics() if _agent_group_identity(tactic) in groups)
        classes_by_node: dict[ast.ClassDef, Class] = {}
        for tactic in tactics:
            for ancestor in tactic.ancestors:
                classes_by_node[ancestor.node] = ancestor
        return list(classes_by_node.values())

    def _all_tactics(self) -> list[Class]:
        resources = self.chain.resources.all_in("tactics")
        return [resource.value for resource in resources if isinstance(resource.value, Class)]

    def _lists_all_agents_of(self, tactic: Class) -> bool:
        return all(name.value in self.listed_names for name in tactic.agent_group or ())


class InheritedAgentScope(Scope):
    """The agents that the bases list, nearest base first."""

    kind = "agent"

    def __init__(self, chain: Chain) -> None:
        self.chain = chain

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for name in string_scalars(self.chain.agent_names_in_bases()):
            yield Symbol("agent", name.value, name.inner_span, summary=f"listed in {name.source.path.name}")


def _agent_group_symbols(tactics: list[Class]) -> Iterator[Symbol]:
    """A symbol for each name in the tactics' `agent_group`. One that is built from pieces cannot be renamed."""
    for tactic in tactics:
        summary = f"needed by {tactic.node.name}"
        for name, span, _ in tactic.agent_group or ():
            if span is None:
                yield Symbol("agent", name, tactic.definition.span, summary=summary, rename_refusal=NAMED_IN_PYTHON)
            else:
                yield Symbol("agent", name, span, summary=summary)


def _agent_group_identity(tactic: Class) -> list[SpanIdentity | None]:
    """Where each name of a tactic's `agent_group` is written. It is equal for tactics that inherit the same list."""
    identities: list[SpanIdentity | None] = []
    for name in tactic.agent_group or ():
        if name.span is None:
            identities.append(None)
        else:
            identities.append(name.span.identity)
    return identities
