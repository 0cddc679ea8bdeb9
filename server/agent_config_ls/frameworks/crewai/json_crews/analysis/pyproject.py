"""The analysis of a `pyproject.toml` that names a crew file. Nothing else in that file is ours."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.pinned_releases import project_pin
from agent_config_ls.model.symbols import Reference, unresolved_findings
from agent_config_ls.syntax.tree import string_scalars

from ...catalog import changes
from ...catalog.release import release_for
from ..rules.definition import definition_findings
from ..scopes.definition import DefinitionScope


class PyprojectAnalysis(Analysis):
    """The table `[tool.crewai]`, which has a `definition`."""

    title = "CrewAI project file"
    reports_parse_errors = False

    def __init__(self, files: Files, path: Path) -> None:
        super().__init__(files, files.document(path, "toml"))
        self.table = self.root.get("tool", "crewai")

    @cached_property
    def references(self) -> list[Reference]:
        scope = DefinitionScope(self.files, self.path.parent)
        return [Reference(path, scope) for path in string_scalars([self.table.get("definition")])]

    def findings(self) -> Iterator[Finding]:
        release = release_for(project_pin(self.files, self.path.parent, "crewai"))
        definition = self.table.entry("definition")
        if definition is not None and release.is_known and release.has(changes.DEFINITION_IS_READ):
            yield from list(definition_findings(self.table, definition)) or unresolved_findings(self.references)
