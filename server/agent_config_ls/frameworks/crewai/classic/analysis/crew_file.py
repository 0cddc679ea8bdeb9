"""What the analyses of a crew's YAML and of its Python share."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Graph
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.schema import Schema
from agent_config_ls.syntax.document import Document

from ...shared.effective import release_sentence
from ..editor.graph import task_graph
from ..resolve.crew import Crew
from ..rules.findings import crew_findings
from ..scopes.crew_scopes import CrewScopes


class CrewFileAnalysis(Analysis):
    """A file of one or more `crews`. It gets those of their findings that lie in it."""

    def __init__(self, files: Files, document: Document, crews: list[Crew], schema: Schema | None = None) -> None:
        super().__init__(files, document, schema)
        self.crews = crews

    @cached_property
    def scopes(self) -> list[CrewScopes]:
        """The scopes of each crew."""
        return [CrewScopes(crew) for crew in self.crews]

    @property
    def assumption(self) -> str:
        return release_sentence(self.crews[0].release)

    def findings(self) -> Iterator[Finding]:
        for scopes in self.scopes:
            yield from crew_findings(scopes)

    def companions(self) -> Iterator[Path]:
        for crew in self.crews:
            yield from (document.source.path for document in crew.python.documents)
            yield from (config.location.path for config in crew.configs.values() if config.location.path)

    def graph(self) -> Graph:
        return task_graph(self.crews)
