"""The analysis of `lllm.toml`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Edge, Graph, Unavailable
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import WARNING, Finding, Fix
from agent_config_ls.model.merging import make_node, merge
from agent_config_ls.model.schema import load_schema
from agent_config_ls.model.symbols import Reference, Scope, Symbol
from agent_config_ls.model.violations import Violation
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Node

from ..editor.refactorings import vendored
from ..locate.packages import SECTIONS, Package, Part, dependency_items, folder_items, load_registry
from ..resolve.resources import Library
from ..rules import manifest as manifest_rules
from ..scopes.manifest_paths import DependencyScope, FolderScope
from ..scopes.resources import AliasScope


class ManifestAnalysis(Analysis):
    title = "LLLM manifest"
    rejects_bom = True

    def __init__(self, files: Files, path: Path) -> None:
        super().__init__(files, files.document(path, "toml"), load_schema("lllm-manifest"))
        self.folder = path.parent

    @cached_property
    def library(self) -> Library:
        return Library(self.files, (self.files.memo(load_registry, self.path),))

    @cached_property
    def symbols(self) -> list[Symbol]:
        aliases = [alias for _, alias in dependency_items(self.root) if alias]
        sections = manifest_rules.sections_of(self.root)
        fixed = "A section's name is part of every URL into it."
        return [
            *(Symbol("alias", alias.text, alias.span, full_span=alias.scalar.span) for alias in aliases),
            *(Symbol("section", entry.name, entry.key.inner_span, rename_refusal=fixed) for entry in sections),
        ]

    @cached_property
    def references(self) -> list[Reference]:
        folders, packages = FolderScope(self.files, [self.folder]), DependencyScope(self.files, [self.folder])
        found = []
        for section in manifest_rules.sections_of(self.root):
            found += [_reference(path, folders) for path, _ in folder_items(section.value)]
        for path, alias in dependency_items(self.root):
            found.append(_reference(path, packages))
            if alias:
                found.append(_reference(alias, AliasScope(self.library, alias.text), is_secondary=True))
        return found

    def findings(self) -> Iterator[Finding]:
        yield from super().findings()
        yield from manifest_rules.section_findings(self.files, self.document)
        yield from self._namesakes()

    def finding_for_violation(self, breach: Violation) -> Finding | None:
        return manifest_rules.judge(breach)

    def effective(self, agent: str | None = None) -> Node:
        if agent is not None:
            raise Unavailable("A manifest has no agents. Name a config instead.")
        present = [name for name in SECTIONS if self.files.is_dir(self.folder / name)]
        defaults = {"package": {"name": self.folder.name}, **{name: {"paths": [name]} for name in present}}
        return merge(make_node(defaults), self.root)

    def refactorings(self, offset: int) -> Iterator[Fix]:
        for path, package in self._dependencies():
            if path.scalar.span.touches(offset):
                configs = self.library.discovery(package).everything("configs")
                yield from (copy.fix for config in configs if (copy := vendored(self.library, config)))

    def graph(self) -> Graph:
        registry = self.library.registry
        edges = [
            Edge(package.name, dependency.name, f"as {alias}" if alias else "")
            for package in registry.packages
            for dependency, alias in package.dependencies
        ]
        return Graph({package.name: "" for package in registry.packages}, edges, start=registry.root.name)

    def _dependencies(self) -> Iterator[tuple[Part, Package]]:
        for path, _ in dependency_items(self.root):
            if package := self.library.registry.at(self.folder / path.text):
                yield path, package

    def _namesakes(self) -> Iterator[Finding]:
        loaded = self.library.registry.packages
        for path, package in self._dependencies():
            if any(other.name == package.name for other in loaded[: loaded.index(package)]):
                message = (
                    f"Another package is called {code(package.name)} too. LLLM warns and merges the two, "
                    "so that a key which both have finds only one of them."
                )
                yield Finding("duplicate-package", WARNING, path.span, message)


def _reference(part: Part, scope: Scope, is_secondary: bool = False) -> Reference:
    return Reference(part.scalar, scope, (part.start, part.end), is_secondary=is_secondary)
