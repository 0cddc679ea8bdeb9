"""The analysis of an agent config."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Edge, Graph, InlayHint, Unavailable, require_no_parse_error
from agent_config_ls.model.description import Description, Links, Note, Values
from agent_config_ls.model.editing import set_text
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import WARNING, Finding, Fix
from agent_config_ls.model.symbols import Reference, Symbol, file_symbol
from agent_config_ls.model.wording import code, code_list, format_value
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Document, Entry, KeyPath, Node, Scalar, string_scalars

from ..editor.refactorings import vendored
from ..locate.packages import Registry
from ..resolve.agent_block import AgentBlock
from ..resolve.effective import config_schema, effective_agent, in_brief
from ..resolve.inheritance import Agent, Chain, chain_for
from ..resolve.resources import Library
from ..rules import building as chain_rules
from ..rules.findings import config_findings, reports_itself
from ..scopes.agents import InheritedAgentScope, TacticAgentScope
from ..scopes.bases import BaseScope
from ..scopes.resources import alias_reference

_HINT_LEADS = {"model_name": "", "max_interrupt_steps": "cap "}
_LONGEST_CAPTION = 60


class ConfigAnalysis(Analysis):
    title = "LLLM agent config"

    def __init__(self, files: Files, path: Path, registries: tuple[Registry, ...]) -> None:
        super().__init__(files, files.document(path), config_schema())
        self.registries = registries

    @cached_property
    def chain(self) -> Chain:
        return chain_for(self.files, self.path, self.registries)

    @property
    def library(self) -> Library:
        return self.chain.library

    @cached_property
    def symbols(self) -> list[Symbol]:
        symbols = [file_symbol("config", self.chain.name_of(self.document), self.path)]
        for agent in self.chain.own_agents:
            if isinstance(name := agent.entry.get("name"), Scalar) and name.string:
                describe = partial(self._describe_agent, agent)
                symbol = Symbol("agent", name.string, name.inner_span, describe, full_span=agent.entry.span)
                symbol.new_name_refusal = partial(self._obstacle, name.string)
                symbols.append(symbol)
        return symbols

    @cached_property
    def references(self) -> list[Reference]:
        return [*self._top_level_references(), *self._agent_name_references(), *self._block_references()]

    def findings(self) -> Iterator[Finding]:
        return config_findings(self.chain)

    def local_span_for(self, finding: Finding) -> Span | None:
        """A file of the root package reports its own mistakes; a dependency's are news to the root."""
        base = self.root.entry("base")
        if base is None or finding.severity > WARNING:
            return None
        is_in_root = self.library.root.config_key(finding.span.path) is not None
        return None if is_in_root and reports_itself(self.library, finding) else base.value_span

    def effective(self, agent: str | None = None) -> Node:
        for document in self.chain.documents:
            require_no_parse_error(document)
        if not self.chain.is_whole:
            reasons = (finding.message for finding in chain_rules.resolving(self.chain))
            raise Unavailable(next(reasons, "A base of this config is made by code, so it cannot be read."))
        if agent is None:
            return self.chain.merged
        named = {format_value(one.name): one for one in self.chain.agents}
        if agent not in named:
            raise Unavailable(f"There is no agent {code(agent)}. The config lists {code_list(named) or 'none'}.")
        return effective_agent(self.chain, named[agent])

    def effective_entry(self, path: KeyPath) -> Entry | None:
        if path[0] != "agent_configs" or len(path) < 3:
            return self.chain.merged.entry_at(path)
        written = self.root.get(*path[:2])
        agent = next((agent for agent in self.chain.own_agents if agent.entry is written), None)
        return agent.merged.entry_at(path[2:]) if agent else None

    def offers_key(self, path: KeyPath) -> bool:
        return path != ("global", "name")

    def inlay_hints(self, start: int, end: int) -> Iterator[InlayHint]:
        for agent in self.chain.own_agents:
            inherited = [agent.merged.entry(key) for key in _HINT_LEADS if not agent.entry.entry(key)]
            label = ", ".join(
                _HINT_LEADS[entry.name] + format_value(entry.value.plain()) for entry in inherited if entry
            )
            if label and (name := agent.entry.get("name")).string:
                yield InlayHint(name.span, f"inherits {label}")

    def refactorings(self, offset: int) -> Iterator[Fix]:
        base = self.root.entry("base")
        if not (base and isinstance(base.value, Scalar) and base.value.string and base.span.touches(offset)):
            return
        if (resource := self.library.find(base.value.string, "configs")) and (copy := vendored(self.library, resource)):
            yield replace(copy.fix, edits=(set_text(base.value, copy.key),))

    def graph(self) -> Graph:
        chain = self.chain
        captions = {chain.name_of(document): _keys_set_by(document) for document in chain.documents}
        names = list(captions)
        if chain.cycle:
            names.append(chain.name_of(chain.cycle[0]))
        elif unknown := chain.documents[-1].root.get("base").string:
            names.append(unknown)
            captions[unknown] = "not found"
        return Graph(captions, [Edge(child, parent, "base") for child, parent in pairwise(names)], start=names[0])

    def _top_level_references(self) -> Iterator[Reference]:
        base = self.root.get("base")
        for url in string_scalars([base]):
            yield Reference(url, BaseScope(self.library, self.path, self._describe_chain))
        yield from chain_rules.top_references(self.chain, self.root)
        for url in string_scalars([base, self.root.get("tactic_type")]):
            yield from alias_reference(self.library, url)

    def _agent_name_references(self) -> Iterator[Reference]:
        """These tie an agent to its tactic and to its namesakes in the bases, so that a rename takes them all."""
        in_tactic, in_bases = TacticAgentScope(self.chain), InheritedAgentScope(self.chain)
        for name in string_scalars(agent.entry.get("name") for agent in self.chain.agents):
            yield Reference(name, in_tactic, is_unchecked=True)
            yield Reference(name, in_bases, is_unchecked=True)
        yield from in_tactic.uses_in_python()

    def _block_references(self) -> Iterator[Reference]:
        """As each agent sees them, and then those that reach no agent."""
        seen = set()
        for agent in self.chain.agents:
            for reference in AgentBlock.of_agent(self.chain, agent).references():
                seen.add(reference.scalar)
                yield reference
        for block in AgentBlock.written_in(self.chain):
            yield from (reference for reference in block.references() if reference.scalar not in seen)

    def _obstacle(self, agent: str, new_name: str) -> str | None:
        return TacticAgentScope(self.chain).obstacle(agent)

    def _describe_agent(self, agent: Agent) -> Description:
        notes = [] if self.chain.is_whole else [Note("A base cannot be read, so this may be incomplete.")]
        return [*notes, Values(in_brief(effective_agent(self.chain, agent)))]

    def _describe_chain(self) -> Description:
        links = [(self.chain.name_of(document), document.source.first_line) for document in self.chain.documents]
        return [Links("Chain", links, " → "), Values(self.chain.merged)]


def _keys_set_by(document: Document) -> str:
    return ", ".join(str(entry.name) for entry in document.root.pairs() if entry.name != "base")[:_LONGEST_CAPTION]
