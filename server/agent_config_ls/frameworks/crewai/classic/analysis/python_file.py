"""The analysis of a Python file that defines a crew or uses one."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.analysis import require_no_parse_error
from agent_config_ls.model.effective_parts import EffectiveParts
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.model.python_values import python_document
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.tree import Node

from ..python.constructor_calls import constructor_calls
from ..resolve.builds import Build
from ..resolve.crew import Crew
from ..resolve.effective import effective_crews
from ..resolve.models import class_files, python_model_uses
from ..resolve.parts import class_parts
from ..resolve.project import crews_in
from ..rules.findings import loose_build_findings
from ..scopes.references import python_references
from ..scopes.symbols import python_symbols
from .crew_file import CrewFileAnalysis


def python_analysis(files: Files, path: Path) -> PythonAnalysis | None:
    """The analysis of a Python file, or None if it concerns no crew class."""
    crews = crews_in(files, path)
    if not crews:
        return None
    return PythonAnalysis(files, python_document(files, path), crews)


class PythonAnalysis(CrewFileAnalysis):
    """A file such as `crew.py` or `main.py`."""

    reports_parse_errors = False

    def __init__(self, files: Files, document: PythonDocument, crews: list[Crew]) -> None:
        super().__init__(files, document, crews)
        self.python = document
        defines_crew = any(document in crew.python_class.documents for crew in crews)
        self.title = "CrewAI crew" if defines_crew else "CrewAI kickoff"

    @cached_property
    def symbols(self) -> list[Symbol]:
        symbols = [symbol for scopes in self.scopes for symbol in python_symbols(scopes)]
        return [symbol for symbol in symbols if symbol.span.path == self.path]

    @cached_property
    def references(self) -> list[Reference]:
        # Those in the crew's other Python count too, as a file that only calls a method has no analysis.
        return [reference for scopes in self.scopes for reference in python_references(scopes)]

    @cached_property
    def model_uses(self) -> list[ModelUse]:
        first_crew = self.crews[0]
        return list(python_model_uses(first_crew.code, first_crew.release, self.python, class_files(self.crews)))

    def findings(self) -> Iterator[Finding]:
        yield from super().findings()
        first_crew = self.crews[0]
        for found in constructor_calls(first_crew.code, self.python):
            if not any(found.call in crew.builds for crew in self.crews):
                yield from loose_build_findings(first_crew.release, Build(found))

    def require_parsable(self) -> None:
        """Raise `Unavailable` if this file does not parse, or another file of one of its crews."""
        super().require_parsable()
        for crew in self.crews:
            configs = [config.document for config in crew.configs.values() if config.document is not None]
            for document in (*crew.python_class.documents, *configs):
                require_no_parse_error(document)

    def effective(self, agent: str | None = None) -> Node:
        return effective_crews(self.crews, agent)

    def effective_parts(self) -> EffectiveParts | None:
        own_crews = [crew for crew in self.crews if crew.python_class.path == self.path]
        if not own_crews:
            return None
        self.require_parsable()
        return class_parts(own_crews)
