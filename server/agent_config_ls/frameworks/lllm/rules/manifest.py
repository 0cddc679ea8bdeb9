"""The mistakes in a manifest that neither its schema nor its paths show."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import INFO, WARNING, Finding
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.walk import every_file
from agent_config_ls.model.wording import code
from agent_config_ls.syntax import limits
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import Entry, Node

from ..catalog import MANIFEST_TABLES, TABLES_OF_LATER_RELEASES
from ..locate.manifest_items import section_entries
from ..locate.packages import Mount, Package, Registry, listed_dependencies, section_mounts

# These singulars are too far from their tables' names to count as typos.
_TABLE_BY_SINGULAR = {"proxy": "proxies", "dependency": "dependencies"}


def manifest_findings(files: Files, registry: Registry, manifest: Document) -> Iterator[Finding]:
    """Findings for misspelt sections, for Python where LLLM cannot load it, and for the packages that it loads."""
    custom_sections = [entry for entry in section_entries(manifest.root) if entry.name not in MANIFEST_TABLES]
    for section in custom_sections:
        if section.name not in TABLES_OF_LATER_RELEASES or section.value.entry("paths"):
            yield from _misspelt_section_findings(manifest.root, section)
    yield from _python_in_section_findings(files, manifest, "services")
    for section in custom_sections:
        yield from _python_in_section_findings(files, manifest, section.name)
    yield from _duplicate_package_findings(files, registry, manifest)
    yield from _long_chain_findings(files, registry, manifest)


def _misspelt_section_findings(manifest: Node, section: Entry) -> Iterator[Finding]:
    name = section.name
    suggestion = nearest(name, MANIFEST_TABLES) or _TABLE_BY_SINGULAR.get(name)
    if suggestion is None:
        return
    message = f"LLLM takes {code(name)} for a custom section, without a warning. Did you mean {code(suggestion)}?"
    fixes = []
    if not manifest.entry(suggestion):
        fixes.append(change_to(section.key, suggestion))
    yield Finding("unknown-key", WARNING, section.key.span, message, tuple(fixes), unknown_name=name)


def _python_in_section_findings(files: Files, manifest: Document, section: str) -> Iterator[Finding]:
    mounts = section_mounts(files, manifest.source.path.parent, section, manifest.root.get(section))
    module = _first_scanned_module(files, mounts)
    if module is None:
        return
    message = (
        f"LLLM 0.2.1 fails to load a package with Python in {code(section)}, such as {code(module.name)}. "
        "0.1.x loads it. For 0.2.1, move the file to another folder."
    )
    # `services/` is scanned even if the manifest does not mention it.
    span = manifest.source.first_line
    entry = manifest.root.entry(section)
    if entry is not None:
        span = entry.key.span
    yield Finding("python-in-section", INFO, span, message)


def _first_scanned_module(files: Files, mounts: list[Mount]) -> Path | None:
    """A Python file in these folders that LLLM would load, or None if there is none."""
    for mount in mounts:
        for path in every_file(files, mount.folder, (".py",)):
            if not path.name.startswith("_"):
                return path
    return None


def _duplicate_package_findings(files: Files, registry: Registry, manifest: Document) -> Iterator[Finding]:
    for path, package in listed_dependencies(files, registry, manifest):
        loaded_earlier = registry.packages[: registry.packages.index(package)]
        if any(other.name == package.name for other in loaded_earlier):
            message = (
                f"Another package is called {code(package.name)} too. LLLM warns and merges the two, "
                "and of two resources with one name it keeps only one. Change one `package.name`."
            )
            yield Finding("duplicate-package", WARNING, path.span, message)


def _long_chain_findings(files: Files, registry: Registry, manifest: Document) -> Iterator[Finding]:
    """One warning if dependencies are nested too deep to follow, on the first that leads there."""
    if not registry.too_deep:
        return
    last = registry.too_deep[0]
    # A chain may also start at a package that LLLM loads unasked, which the manifest does not list.
    span = manifest.source.first_line
    for path, package in listed_dependencies(files, registry, manifest):
        if _leads_to(package, last):
            span = path.span
            break
    message = (
        f"These dependencies are nested more than {limits.MAX_CHAIN_LENGTH} deep. Those of {code(last.name)} "
        "are not read, so names that they may define are not checked."
    )
    yield Finding("limit-exceeded", WARNING, span, message)


def _leads_to(package: Package, wanted: Package) -> bool:
    """Whether a package is the wanted one, or depends on it, however indirectly."""
    reached = {package}
    pending = [package]
    while pending:
        unseen = {dependency.package for dependency in pending.pop().dependencies} - reached
        reached |= unseen
        pending += unseen
    return wanted in reached
