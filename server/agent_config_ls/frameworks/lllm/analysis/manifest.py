"""The analysis of `lllm.toml`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Graph
from agent_config_ls.model.effective_parts import EffectiveParts
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Edit, Finding, Fix
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.model.violations import Violation
from agent_config_ls.model.walk import every_file
from agent_config_ls.syntax.tree import Node

from ..catalog import CONFIG_SUFFIXES, manifest_schema
from ..conventions import MANIFEST_CONVENTIONS
from ..editor.effective_config import requested_manifest
from ..editor.graph import dependency_graph
from ..editor.moved_folders import default_folder_edits
from ..editor.refactorings import vendor_dependency_fixes
from ..resolve.resources import ResourceIndex, manifest_resources
from ..rules.manifest import manifest_findings
from ..rules.manifest_schema_violations import manifest_violation_finding
from ..scopes.references import manifest_references
from ..scopes.symbols import manifest_symbols


class ManifestAnalysis(Analysis):
    """A manifest, taken as that of the root package."""

    title = "LLLM manifest"
    conventions = MANIFEST_CONVENTIONS
    rejects_bom = True

    def __init__(self, files: Files, path: Path) -> None:
        super().__init__(files, files.document(path, "toml"), manifest_schema())

    @cached_property
    def resources(self) -> ResourceIndex:
        """The resources of this package and of those that it loads."""
        return manifest_resources(self.files, self.path)

    @cached_property
    def symbols(self) -> list[Symbol]:
        return manifest_symbols(self.root)

    @cached_property
    def references(self) -> list[Reference]:
        return manifest_references(self.files, self.document)

    def findings(self) -> Iterator[Finding]:
        yield from super().findings()
        yield from manifest_findings(self.files, self.resources.registry, self.document)

    def finding_for_violation(self, violation: Violation) -> Finding | None:
        return manifest_violation_finding(violation)

    def effective(self, agent: str | None = None) -> Node:
        return requested_manifest(self.files, self.document, agent)

    def effective_parts(self) -> EffectiveParts:
        return EffectiveParts(self.checked_effective(None))

    def companions(self) -> Iterator[Path]:
        for mount in self.resources.root.mounts["configs"]:
            yield from every_file(self.files, mount.folder, CONFIG_SUFFIXES)

    def refactorings(self, offset: int) -> Iterator[Fix]:
        return vendor_dependency_fixes(self.resources, self.document, offset)

    def edits_after_move(self, moved: Callable[[Path], Path]) -> Iterator[Edit]:
        return default_folder_edits(self.files, self.document, moved)

    def graph(self) -> Graph:
        return dependency_graph(self.resources.registry)
