"""Packages as LLLM loads them: a manifest's folders, its dependencies, and their names."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.merging import make_node
from agent_config_ls.model.paths import real_path
from agent_config_ls.syntax import limits
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import ABSENT, Node, Scalar

MANIFEST_NAMES = ("lllm.toml", ".lllm.toml", "LLLM.toml")
SECTIONS = ("tactics", "services", "configs", "assets", "prompts", "tools", "proxies")


class Part(NamedTuple):
    """A string of the manifest, or a part of one."""

    scalar: Scalar
    start: int
    end: int

    @property
    def text(self) -> str:
        return str(self.scalar.value[self.start : self.end])

    @property
    def span(self) -> Span:
        return self.scalar.span_of(self.start, self.end)


class PathItem(NamedTuple):
    """`dir under prefix` or `dir as alias`, as a string or as a table."""

    path: Part
    label: Part | None


class Mount(NamedTuple):
    """A folder of resources. `lead` starts each of their keys."""

    folder: Path
    lead: str = ""


@dataclass(eq=False)
class Package:
    """Each of `dependencies` comes with the alias that this package gives it."""

    name: str
    folder: Path
    mounts: dict[str, list[Mount]]
    dependencies: list[tuple[Package, str | None]] = field(default_factory=list)

    def config_key(self, path: Path, moved: Callable[[Path], Path] = lambda path: path) -> str | None:
        for mount in reversed(self.mounts["configs"]):
            if path.suffix in (".yaml", ".yml") and path.is_relative_to(folder := moved(mount.folder)):
                return mount.lead + path.relative_to(folder).with_suffix("").as_posix()
        return None


@dataclass(eq=False)
class Registry:
    """What one root package loads. With a manifest that does not parse, it `is_partial`."""

    packages: list[Package] = field(default_factory=list)
    named: dict[str, list[Package]] = field(default_factory=dict)
    aliases: dict[str, Span] = field(default_factory=dict)
    is_partial: bool = False

    @property
    def root(self) -> Package:
        return self.packages[0]

    def at(self, folder: Path) -> Package | None:
        real = real_path(folder)
        return next((package for package in self.packages if package.folder == real), None)

    def owner(self, config: Path) -> Package | None:
        return next((package for package in self.packages if package.config_key(config) is not None), None)

    def label(self, package: Package) -> str:
        """The name to write for a package: its alias, if it has one."""
        return next((alias for alias in self.aliases if package in self.named[alias]), package.name)


def folder_items(section: Node) -> list[PathItem]:
    items = section.get("paths").elements()
    return [found for item in items if (found := _item(item, " under ", ("prefix", "under")))]


def dependency_items(manifest: Node) -> list[PathItem]:
    items = manifest.get("dependencies", "packages").elements()
    return [found for item in items if (found := _item(item, " as ", ("alias", "as")))]


def manifest_in(files: Files, folder: Path) -> Path | None:
    return next((folder / name for name in MANIFEST_NAMES if files.is_file(folder / name)), None)


def load_registry(files: Files, manifest: Path) -> Registry:
    registry = Registry()
    _load(files, manifest, registry, depth=0)
    _load_drop_ins(files, registry)
    return registry


def load_bare_folder(files: Files, folder: Path) -> Registry:
    """With no manifest, the working folder is a package named after itself."""
    package = _package(folder, ABSENT)
    registry = Registry([package], {package.name: [package]})
    _load_drop_ins(files, registry)
    return registry


def _load_drop_ins(files: Files, registry: Registry) -> None:
    for shelf in (registry.root.folder / "lllm_packages", Path.home() / ".lllm" / "packages"):
        listing = files.listing(shelf)
        for name in sorted((*listing.folders, *listing.links)):
            if files.is_file(manifest := real_path(shelf / name) / "lllm.toml"):
                _load(files, manifest, registry, depth=0)


def _load(files: Files, manifest: Path, registry: Registry, depth: int) -> Package:
    if loaded := next((package for package in registry.packages if package.folder == manifest.parent), None):
        return loaded
    document, is_too_deep = files.document(manifest, "toml"), depth >= limits.MAX_CHAIN_LENGTH
    package = _package(manifest.parent, document.root)
    registry.packages.append(package)
    registry.is_partial |= document.has_errors or is_too_deep
    for path, alias in () if is_too_deep else dependency_items(document.root):
        if found := manifest_in(files, real_path(package.folder / path.text)):
            dependency = _load(files, found, registry, depth + 1)
            package.dependencies.append((dependency, alias.text if alias else None))
            if alias:
                registry.named.setdefault(alias.text, []).append(dependency)
                registry.aliases[alias.text] = alias.span
    # A package's own resources are registered after those of its dependencies, and so win over a namesake's.
    registry.named.setdefault(package.name, []).append(package)
    return package


def _package(folder: Path, manifest: Node) -> Package:
    name = manifest.get("package", "name")
    mounts = {section: mounts_of(folder, section, manifest.get(section)) for section in SECTIONS}
    return Package(str(name.plain()) if name.is_written else folder.name, folder, mounts)


def mounts_of(folder: Path, section: str, table: Node) -> list[Mount]:
    paths = table.get("paths")
    if not paths:
        return [Mount(real_path(folder / section))]
    if paths.string is not None:
        # LLLM tries it letter by letter, and a dot or a space names the package's own folder.
        return [Mount(folder)] if set(". ") & set(paths.string) else []
    return [Mount(real_path(folder / path.text), _lead(prefix)) for path, prefix in folder_items(table)]


def _lead(prefix: Part | None) -> str:
    return f"{prefix.text}/".lstrip("/") if prefix else ""


def _item(item: Node, separator: str, label_keys: tuple[str, str]) -> PathItem | None:
    if isinstance(item, Scalar) and (text := item.string) is not None:
        split = text.rfind(separator)
        if split < 0:
            return PathItem(_stripped(item, 0, len(text)), None)
        label = _stripped(item, split + len(separator), len(text))
        return PathItem(_stripped(item, 0, split), label if label.text else None)
    path = _whole(item.get("path"))
    return PathItem(path, _label(item.get(label_keys[0]) or item.get(label_keys[1]))) if path else None


def _label(node: Node) -> Part | None:
    """LLLM formats a label into its keys, so a number will do."""
    if not node or not isinstance(node, Scalar):
        return None
    return _whole(node if node.string else make_node(str(node.value), like=node))


def _whole(node: Node) -> Part | None:
    return Part(node, 0, len(node.value)) if isinstance(node, Scalar) and node.string is not None else None


def _stripped(scalar: Scalar, start: int, end: int) -> Part:
    text = scalar.value[start:end]
    start += len(text) - len(text.lstrip())
    return Part(scalar, start, start + len(text.strip()))
