"""The resources that LLLM's discovery would register from a package's folders."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.steps import Steps, map_in_steps
from agent_config_ls.model.walk import every_file

from ..catalog import CONFIG_SUFFIXES
from ..locate.packages import Mount, Package, relative_stem
from .module_scan import BASE_CLASSES_BY_SECTION, ModuleScan, scan_module
from .values import Registrable


class Resource(NamedTuple):
    """Something that a URL can name. The `value` of a config is its file."""

    package: Package
    section: str
    key: str
    value: Path | Registrable


class KeyLocation(NamedTuple):
    """A folder that could hold a key, and what is left of the key after that folder's prefix."""

    mount: Mount
    relative_key: str


class Origin(NamedTuple):
    """The Python file that a key comes from, or may come from, and the folder that it is loaded with."""

    package: Package
    section: str
    key: str
    mount: Mount
    path: Path

    @property
    def stem(self) -> str:
        """The file's path inside its folder, as it appears in a key."""
        return relative_stem(self.path, self.mount.folder)


class Discovery:
    """Finds the resources of one package, and looks at as few files as a key allows.

    `import_roots` are the folders from which project code is imported.
    """

    def __init__(self, files: Files, package: Package, import_roots: tuple[Path, ...]) -> None:
        self.files = files
        self.package = package
        self.import_roots = import_roots

    def find(self, section: str, key: str) -> Resource | None:
        """The resource with a key, or None if there is none. Of two with one key, the later loaded wins."""
        if section == "configs":
            return self._find_config(key)
        for scan in self._scans_for(section, key):
            if key in scan.values:
                return Resource(self.package, section, key, scan.values[key])
        return None

    def origin(self, section: str, key: str) -> Origin | None:
        """The module that has a key, or else one that cannot be read in full and may have it. None if there is none."""
        possible = None
        for mount, scan in self._mounts_and_scans_for(section, key):
            origin = Origin(self.package, section, key, mount, scan.path)
            if key in scan.values:
                return origin
            # The key of a prompt or a tool starts with its file's path. That of a class must be written in its file.
            is_likely = section not in BASE_CLASSES_BY_SECTION or self._has_string(origin)
            if possible is None and (key in scan.skip_reasons or (scan.is_open and is_likely)):
                possible = origin
        return possible

    def may_have(self, section: str, key: str) -> bool:
        """Whether a module that could register this key has keys that cannot be told."""
        if section == "configs":
            return False
        return any(scan.is_open for scan in self._scans_for(section, key))

    def skip_reason(self, section: str, key: str) -> str | None:
        """Why a key that the Python source suggests is not registered, or None if no module suggests it."""
        if section == "configs":
            return None
        for scan in self._scans_for(section, key):
            if key in scan.skip_reasons:
                return scan.skip_reasons[key]
        return None

    def all_in(self, section: str) -> list[Resource]:
        """Every resource of a section. This reads all of the section's Python."""
        return self.files.search(_section_resources, self.package, self.import_roots, section)

    def key_locations(self, section: str, key: str) -> Iterator[KeyLocation]:
        """The folders that could hold a key, last loaded first."""
        for mount in reversed(self.package.mounts[section]):
            if not key.startswith(mount.key_prefix):
                continue
            relative_key = key.removeprefix(mount.key_prefix)
            if section != "configs" or _is_plain_path(relative_key):
                yield KeyLocation(mount, relative_key)

    def _find_config(self, key: str) -> Resource | None:
        for mount, relative_key in self.key_locations("configs", key):
            stem = mount.folder / relative_key
            # LLLM loads `x.yml` after `x.yaml`.
            for suffix in (".yml", ".yaml"):
                path = stem.with_name(stem.name + suffix)
                if self.files.is_file(path) and not self.files.is_misspelt(mount.folder, path):
                    return Resource(self.package, "configs", key, path)
        return None

    def _scans_for(self, section: str, key: str) -> Iterator[ModuleScan]:
        """The scans of the modules that could register a key, last loaded first."""
        return (scan for _, scan in self._mounts_and_scans_for(section, key))

    def _has_string(self, origin: Origin) -> bool:
        name = origin.key.removeprefix(origin.mount.key_prefix)
        text = self.files.text(origin.path)
        return f'"{name}"' in text or f"'{name}'" in text

    def _mounts_and_scans_for(self, section: str, key: str) -> Iterator[tuple[Mount, ModuleScan]]:
        for mount, relative_key in self.key_locations(section, key):
            if section in BASE_CLASSES_BY_SECTION:
                # The key of a tactic or a proxy says nothing of its file.
                for scan in reversed(self.files.fact(_scans_with_key, self.import_roots, section, mount, key)):
                    yield mount, scan
                continue
            for path in _possible_modules(mount, relative_key):
                if self.files.is_file(path) and not self.files.is_misspelt(mount.folder, path):
                    yield mount, self.files.memo(scan_module, self.import_roots, section, mount, path)


def _is_plain_path(text: str) -> bool:
    """Whether text is a relative path with forward slashes, and with no empty, `.` or `..` step."""
    return "\\" not in text and {"", ".", ".."}.isdisjoint(text.split("/"))


def _possible_modules(mount: Mount, relative_key: str) -> Iterator[Path]:
    """The files that could define a prompt or a tool. Its key starts with its module's path, up to any slash."""
    stem = relative_key
    while stem:
        if _is_plain_path(stem):
            yield mount.folder / f"{stem}.py"
        stem = stem.rpartition("/")[0]


def _section_resources(
    files: Files, package: Package, import_roots: tuple[Path, ...], section: str
) -> Steps[list[Resource]]:
    values: dict[str, Path | Registrable] = {}
    for mount in package.mounts[section]:
        if section == "configs":
            for path in every_file(files, mount.folder, CONFIG_SUFFIXES):
                values[mount.key_prefix + relative_stem(path, mount.folder)] = path
                yield None
        else:
            scans = yield from files.search_in_steps(_scans_in, import_roots, section, mount)
            for scan in scans:
                values.update(scan.values)
    return [Resource(package, section, key, value) for key, value in values.items()]


def _scans_with_key(
    files: Files, import_roots: tuple[Path, ...], section: str, mount: Mount, key: str
) -> list[ModuleScan]:
    """The scans of the modules in a folder that have a key, or may have it."""
    scans = files.search(_scans_in, import_roots, section, mount)
    return [scan for scan in scans if scan.is_open or key in scan.values or key in scan.skip_reasons]


def _scans_in(files: Files, import_roots: tuple[Path, ...], section: str, mount: Mount) -> Steps[list[ModuleScan]]:
    """The scan of each module in a folder, in the order that they are loaded."""
    paths = sorted(every_file(files, mount.folder, (".py",)))
    return map_in_steps(lambda path: files.memo(scan_module, import_roots, section, mount, path), paths)
