"""Packages as LLLM loads them: a manifest's folders, its dependencies, and their names."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.syntax import limits
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import ABSENT, Node

from ..catalog import CONFIG_SUFFIXES, MANIFEST_NAMES, PYTHON_SECTIONS, SECTIONS
from .manifest_items import Substring, dependency_items, folder_items


class Mount(NamedTuple):
    """A folder of resources. `key_prefix` starts each of their keys."""

    folder: Path
    key_prefix: str = ""


class Dependency(NamedTuple):
    """A package that another depends on, with the alias that the other gives it."""

    package: Package
    alias: str | None


@dataclass(eq=False)
class Package:
    """One loaded package. `mounts` holds the folders of each built-in section, in the order that they are loaded."""

    name: str
    folder: Path
    mounts: dict[str, list[Mount]]
    dependencies: list[Dependency] = field(default_factory=list)

    @property
    def project_folder(self) -> Path:
        """The folder of the code that uses the package. A manifest in `template/` serves the project around that."""
        if self.folder.name == "template":
            return self.folder.parent
        return self.folder

    def mounts_of_module(self, path: Path) -> dict[str, Mount]:
        """For each section that scans the folder of a Python file, the mount that does."""
        mounts = {}
        for section in PYTHON_SECTIONS:
            for mount in self.mounts[section]:
                if path.is_relative_to(mount.folder):
                    mounts[section] = mount
        return mounts

    def config_key(self, path: Path, moved: Callable[[Path], Path] = lambda path: path) -> str | None:
        """The key of the config at a path, or None if it is no config of this package.

        While files are being moved, `moved` gives the new location of each config folder.
        """
        if path.suffix not in CONFIG_SUFFIXES:
            return None
        for mount in reversed(self.mounts["configs"]):
            folder = moved(mount.folder)
            if path.is_relative_to(folder):
                return mount.key_prefix + relative_stem(path, folder)
        return None


@dataclass(eq=False)
class Registry:
    """The packages that one root package loads, starting with itself.

    `packages_by_name` holds real names and aliases alike. `aliases` says where each alias is declared.
    The registry `is_partial` if a manifest does not parse, or dependencies are nested too deep to follow.
    `too_deep` then holds the packages whose own dependencies are not followed.
    """

    packages: list[Package] = field(default_factory=list)
    packages_by_name: dict[str, list[Package]] = field(default_factory=dict)
    aliases: dict[str, Span] = field(default_factory=dict)
    is_partial: bool = False
    too_deep: list[Package] = field(default_factory=list)
    _packages_by_config: dict[Path, Package | None] = field(default_factory=dict)

    @property
    def root(self) -> Package:
        """The package that the others are loaded for."""
        return self.packages[0]

    def package_at(self, real_folder: Path) -> Package | None:
        """The package that was loaded from a folder, which is given with its links resolved. None if none was."""
        for package in self.packages:
            if package.folder == real_folder:
                return package
        return None

    def package_of_config(self, path: Path) -> Package | None:
        """The first package that has a file among its configs, or None if none has."""
        if path not in self._packages_by_config:
            holders = (package for package in self.packages if package.config_key(path) is not None)
            self._packages_by_config[path] = next(holders, None)
        return self._packages_by_config[path]

    def package_of_module(self, path: Path) -> Package | None:
        """The package that scans a Python file, or else the innermost that holds it. None if none holds it."""
        holders = [package for package in self.packages if package.mounts_of_module(path)]
        holders = holders or [package for package in self.packages if path.is_relative_to(package.project_folder)]
        return max(holders, key=lambda package: len(package.folder.parts), default=None)

    def alias_or_name(self, package: Package) -> str:
        """The name to write for a package: its alias, if it has one."""
        for alias in self.aliases:
            if package in self.packages_by_name[alias]:
                return alias
        return package.name


def relative_stem(path: Path, folder: Path) -> str:
    """A file's path inside a folder, without its extension, as it appears in a key."""
    return path.relative_to(folder).with_suffix("").as_posix()


def manifest_in(files: Files, folder: Path) -> Path | None:
    """The manifest that lies directly in a folder, or None if there is none."""
    for name in MANIFEST_NAMES:
        path = folder / name
        if files.is_file(path):
            return files.spelling(path)
    return None


def load_registry(files: Files, manifest: Path) -> Registry:
    """The registry that has a manifest's package as its root."""
    registry = Registry()
    _load_package(files, manifest, registry, depth=0)
    _load_drop_ins(files, registry)
    return registry


def load_bare_folder(files: Files, folder: Path) -> Registry:
    """The registry of a working folder with no manifest, which LLLM takes for a package named after the folder."""
    package = _make_package(files, folder, ABSENT)
    registry = Registry([package], {package.name: [package]})
    _load_drop_ins(files, registry)
    return registry


def load_with_configs(files: Files, manifest: Path | None, folder: Path) -> Registry:
    """The registry of a manifest, or with None that of a folder's parent, with that folder among its configs."""
    registry = load_bare_folder(files, folder.parent) if manifest is None else load_registry(files, manifest)
    registry.root.mounts["configs"].append(Mount(folder))
    return registry


def listed_dependencies(files: Files, registry: Registry, manifest: Document) -> Iterator[tuple[Substring, Package]]:
    """Each path in a manifest's `dependencies.packages` that leads to a loaded package, with that package."""
    folder = manifest.source.path.parent
    for item in dependency_items(manifest.root):
        package = registry.package_at(files.real_path(folder / item.path.text))
        if package is not None:
            yield item.path, package


def section_mounts(files: Files, folder: Path, section: str, table: Node) -> list[Mount]:
    """The folders that LLLM scans for a section of the package in `folder`. `table` is the section as written."""
    paths = table.get("paths")
    if not paths:
        return [Mount(files.real_path(folder / section))]
    if paths.string is not None:
        # LLLM tries it letter by letter, and a dot or a space names the package's own folder.
        if "." in paths.string or " " in paths.string:
            return [Mount(folder)]
        return []
    return [Mount(files.real_path(folder / item.path.text), _key_prefix(item.label)) for item in folder_items(table)]


def _load_drop_ins(files: Files, registry: Registry) -> None:
    """Add the packages that LLLM loads unasked, from beside the root package and from the user's home folder."""
    for drop_in_folder in (registry.root.folder / "lllm_packages", Path.home() / ".lllm" / "packages"):
        listing = files.listing(drop_in_folder)
        for name in sorted((*listing.folders, *listing.links)):
            manifest = files.real_path(drop_in_folder / name) / "lllm.toml"
            if files.is_file(manifest):
                _load_package(files, manifest, registry, depth=0)


def _load_package(files: Files, manifest: Path, registry: Registry, depth: int) -> Package:
    """Add a package and its dependencies to the registry, unless it is there already, and return it."""
    for loaded in registry.packages:
        if loaded.folder == manifest.parent:
            return loaded
    document = files.document(manifest, "toml")
    package = _make_package(files, manifest.parent, document.root)
    registry.packages.append(package)
    if document.has_errors:
        registry.is_partial = True
    for path, alias in dependency_items(document.root):
        dependency_manifest = manifest_in(files, files.real_path(package.folder / path.text))
        if dependency_manifest is None:
            continue
        if depth >= limits.MAX_CHAIN_LENGTH:
            registry.is_partial = True
            registry.too_deep.append(package)
            break
        dependency = _load_package(files, dependency_manifest, registry, depth + 1)
        _add_dependency(registry, package, dependency, alias)
    # A package's own resources are registered after those of its dependencies, and so win over
    # those of a dependency with the same name.
    registry.packages_by_name.setdefault(package.name, []).append(package)
    return package


def _add_dependency(registry: Registry, package: Package, dependency: Package, alias: Substring | None) -> None:
    if alias is None:
        package.dependencies.append(Dependency(dependency, None))
        return
    package.dependencies.append(Dependency(dependency, alias.text))
    registry.packages_by_name.setdefault(alias.text, []).append(dependency)
    registry.aliases[alias.text] = alias.span


def _make_package(files: Files, folder: Path, manifest: Node) -> Package:
    mounts = {section: section_mounts(files, folder, section, manifest.get(section)) for section in SECTIONS}
    name = manifest.get("package", "name")
    if name.is_written:
        return Package(str(name.plain()), folder, mounts)
    return Package(folder.name, folder, mounts)


def _key_prefix(prefix: Substring | None) -> str:
    if prefix is None:
        return ""
    return f"{prefix.text}/".lstrip("/")
