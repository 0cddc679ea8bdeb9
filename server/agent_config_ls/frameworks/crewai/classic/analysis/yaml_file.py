"""The analysis of a crew's `agents.yaml` or `tasks.yaml`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.effective_parts import EffectiveParts
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.syntax.tree import Entry, KeyPath, Node

from ...catalog.constants import Section
from ...catalog.schemas import file_schema
from ..conventions import CONVENTIONS_BY_SECTION
from ..resolve.crew import Crew
from ..resolve.effective import effective_file, entry_in_effect
from ..resolve.models import yaml_model_uses
from ..resolve.parts import file_parts
from ..resolve.project import crews_reading
from ..rules.config_files import unused_entry_findings
from ..scopes.references import entry_references
from ..scopes.symbols import yaml_symbols
from .crew_file import CrewFileAnalysis


def yaml_analysis(files: Files, path: Path) -> YamlAnalysis | None:
    """The analysis of a YAML file, or None if no crew class leads to it."""
    readers = crews_reading(files, path)
    if readers is None:
        return None
    section, crews = readers
    return YamlAnalysis(files, path, section, crews)


class YamlAnalysis(CrewFileAnalysis):
    """The agents or the tasks of the `crews` that read the file."""

    def __init__(self, files: Files, path: Path, section: Section, crews: list[Crew]) -> None:
        super().__init__(files, files.document(path), crews, file_schema(section, crews[0].release))
        self.title = f"CrewAI {section.kind}s file"
        self.conventions = CONVENTIONS_BY_SECTION[section]
        self.section = section

    @cached_property
    def symbols(self) -> list[Symbol]:
        return yaml_symbols(self.scopes, self.section, self.root.pairs())

    @cached_property
    def references(self) -> list[Reference]:
        return self._references_in(self.root.pairs())

    @cached_property
    def model_uses(self) -> list[ModelUse]:
        return list(yaml_model_uses(self.crews, self.section, self.root.pairs()))

    def symbols_near(self, offset: int) -> Iterable[Symbol]:
        return yaml_symbols(self.scopes, self.section, self.document.entries_near(self.root, offset))

    def references_near(self, offset: int) -> Iterable[Reference]:
        return self._references_in(self.document.entries_near(self.root, offset))

    def model_uses_near(self, offset: int) -> Iterable[ModelUse]:
        return yaml_model_uses(self.crews, self.section, self.document.entries_near(self.root, offset))

    def findings(self) -> Iterator[Finding]:
        yield from super().findings()
        yield from unused_entry_findings(self.crews, self.section)

    def effective(self, agent: str | None = None) -> Node:
        return effective_file(self.crews, self.crews[0].configs[self.section], agent)

    def effective_parts(self) -> EffectiveParts:
        self.require_parsable()
        return file_parts(self.crews, self.crews[0].configs[self.section])

    def effective_entry(self, path: KeyPath) -> Entry | None:
        return entry_in_effect(self.crews, self.section, path) or super().effective_entry(path)

    def _references_in(self, entries: Iterable[Entry]) -> list[Reference]:
        references: list[Reference] = []
        for entry in entries:
            references += entry_references(self.scopes, self.section, entry)
        return references
