"""The analysis of a composer spec."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Graph, InlayHint
from agent_config_ls.model.effective_parts import EffectiveParts
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.model.violations import Violation
from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Node

from .catalog import spec_schema
from .conventions import SPEC_CONVENTIONS
from .editor.completion import is_key_useful
from .editor.graph import agent_graph
from .editor.inlay_hints import agent_hints
from .locate import Project
from .resolve.effective import effective_config, effective_entry, spec_parts
from .resolve.models import model_uses, model_uses_of_agent
from .resolve.spec import Spec, agent_of, section_entry_at
from .rules.findings import not_a_mapping_finding, spec_findings
from .rules.schema_violations import finding_for_violation
from .scopes.references import entry_references, spec_references
from .scopes.spec_scopes import SpecScopes
from .scopes.symbols import entry_symbols, spec_symbols


class SpecAnalysis(Analysis):
    """An `orx.yaml`, or another file that holds a spec."""

    title = "orxhestra spec"
    conventions = SPEC_CONVENTIONS

    def __init__(self, files: Files, path: Path) -> None:
        super().__init__(files, files.document(path), spec_schema())
        self.spec = Spec(self.root)

    @cached_property
    def scopes(self) -> SpecScopes:
        """Where each kind of name in this spec is looked up."""
        return SpecScopes(Project(self.files, self.path), self.spec)

    @cached_property
    def symbols(self) -> list[Symbol]:
        return spec_symbols(self.scopes)

    @cached_property
    def references(self) -> list[Reference]:
        return list(spec_references(self.scopes))

    @cached_property
    def model_uses(self) -> list[ModelUse]:
        return list(model_uses(self.spec))

    def references_near(self, offset: int) -> Iterable[Reference]:
        around = section_entry_at(self.document, offset)
        if around is None:
            return self.references
        return entry_references(self.scopes, around.section, around.entry.value)

    def model_uses_near(self, offset: int) -> Iterable[ModelUse]:
        around = section_entry_at(self.document, offset)
        if around is None or around.section != "agents":
            return self.model_uses
        return model_uses_of_agent(self.spec, agent_of(around.entry.value))

    def symbols_near(self, offset: int) -> list[Symbol]:
        around = section_entry_at(self.document, offset)
        if around is None:
            return self.symbols
        return entry_symbols(self.scopes, around, offset)

    def findings(self) -> Iterator[Finding]:
        if not isinstance(self.root, Mapping):
            yield not_a_mapping_finding(self.source)
            return
        yield from self.schema_findings(self.root, spec_schema())
        yield from spec_findings(self.scopes, self.root)

    def finding_for_violation(self, violation: Violation) -> Finding | None:
        return finding_for_violation(self.document, violation)

    def effective(self, agent: str | None = None) -> Node:
        return effective_config(self.spec, self.scopes.tool_names, agent)

    def effective_parts(self) -> EffectiveParts:
        self.require_parsable()
        return spec_parts(self.spec, self.scopes.tool_names)

    def effective_entry(self, path: KeyPath) -> Entry | None:
        return effective_entry(self.spec, path)

    def offers_key(self, path: KeyPath) -> bool:
        return is_key_useful(self.root, path)

    def inlay_hints(self, start: int, end: int) -> Iterator[InlayHint]:
        return agent_hints(self.spec, start, end)

    def graph(self) -> Graph:
        return agent_graph(self.spec)
