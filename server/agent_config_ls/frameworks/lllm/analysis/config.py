"""The analysis of an agent config."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Graph, InlayHint
from agent_config_ls.model.effective_parts import EffectiveParts
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Finding, Fix
from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Entry, KeyPath, Node

from ..catalog import config_schema
from ..conventions import CONFIG_CONVENTIONS
from ..editor.effective_config import requested_config
from ..editor.graph import base_graph
from ..editor.inlay_hints import agent_inlay_hints
from ..editor.refactorings import vendor_base_fixes
from ..locate.packages import Registry
from ..resolve.effective import config_parts, entry_in_effect
from ..resolve.inheritance import Chain, chain_for
from ..resolve.models import model_use_of, model_uses
from ..rules.findings import config_findings, span_for_inherited_finding
from ..scopes.references import agent_references, config_references
from ..scopes.symbols import agent_symbols, config_symbols


class ConfigAnalysis(Analysis):
    """An agent config. `registries` are those of the root packages that load it."""

    title = "LLLM agent config"
    conventions = CONFIG_CONVENTIONS

    def __init__(self, files: Files, path: Path, registries: tuple[Registry, ...]) -> None:
        super().__init__(files, files.document(path), config_schema())
        self.registries = registries

    @cached_property
    def chain(self) -> Chain:
        """The config with its bases."""
        return chain_for(self.files, self.path, self.registries)

    @cached_property
    def symbols(self) -> list[Symbol]:
        return config_symbols(self.chain)

    @cached_property
    def references(self) -> list[Reference]:
        return config_references(self.chain)

    @cached_property
    def model_uses(self) -> list[ModelUse]:
        return list(model_uses(self.chain))

    def symbols_near(self, offset: int) -> list[Symbol]:
        agent = self.chain.agent_at(offset)
        if agent is None:
            return self.symbols
        return agent_symbols(self.chain, agent)

    def references_near(self, offset: int) -> list[Reference]:
        agent = self.chain.agent_at(offset)
        if agent is None:
            return self.references
        return agent_references(self.chain, agent)

    def model_uses_near(self, offset: int) -> list[ModelUse]:
        agent = self.chain.agent_at(offset)
        if agent is None:
            return self.model_uses
        return [model_use_of(self.chain, agent)]

    def findings(self) -> Iterator[Finding]:
        return config_findings(self.chain)

    def local_span_for(self, finding: Finding) -> Span | None:
        return span_for_inherited_finding(self.chain, finding)

    def effective(self, agent: str | None = None) -> Node:
        return requested_config(self.chain, agent)

    def effective_parts(self) -> EffectiveParts:
        self.checked_effective(None)
        return config_parts(self.chain)

    def effective_entry(self, path: KeyPath) -> Entry | None:
        return entry_in_effect(self.chain, path)

    def offers_key(self, path: KeyPath) -> bool:
        """Every key is offered but `name` in `global`, where it has no effect."""
        return path != ("global", "name")

    def inlay_hints(self, start: int, end: int) -> Iterator[InlayHint]:
        return agent_inlay_hints(self.chain)

    def refactorings(self, offset: int) -> Iterator[Fix]:
        return vendor_base_fixes(self.chain, offset)

    def graph(self) -> Graph:
        return base_graph(self.chain)
