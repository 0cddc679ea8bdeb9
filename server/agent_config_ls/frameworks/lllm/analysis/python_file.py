"""The analysis of a Python file that LLLM loads, or that calls LLLM."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.symbols import Reference
from agent_config_ls.syntax.document import ParseError

from ..locate.packages import Registry
from ..python.name_uses import name_uses
from ..resolve.package_module import PackageModule
from ..resolve.resources import ResourceIndex
from ..rules.python_files import python_findings
from ..rules.python_loading import syntax_error_finding
from ..scopes.python_references import use_references

_IMPORT_OF_LLLM = re.compile(r"^[ \t]*(?:from|import) lllm\b", re.M)


def python_analysis(files: Files, path: Path, registries: tuple[Registry, ...]) -> PythonAnalysis | None:
    """The analysis of a Python file in an LLLM project, or None if the file has nothing to do with LLLM."""
    module = PackageModule(ResourceIndex(files, registries), path)
    if module.is_loaded or _IMPORT_OF_LLLM.search(files.text(path)) or name_uses(files, path).uses:
        return PythonAnalysis(module)
    return None


class PythonAnalysis(Analysis):
    """A file of prompts, tools, tactics or proxies, or one such as `main.py`."""

    title = "Python file of an LLLM package"

    def __init__(self, module: PackageModule) -> None:
        super().__init__(module.files, module.document)
        self.module = module
        self.reports_parse_errors = self.document.has_errors and self._syntax_error is not None

    @cached_property
    def references(self) -> list[Reference]:
        uses = name_uses(self.files, self.path).uses
        return [reference for use in uses for reference in use_references(self.module.resources, self.path, use)]

    def findings(self) -> Iterator[Finding]:
        return python_findings(self.module)

    def finding_for_parse_error(self, error: ParseError) -> Finding:
        assert self._syntax_error is not None
        return self._syntax_error

    @cached_property
    def _syntax_error(self) -> Finding | None:
        return syntax_error_finding(self.module)
