"""Which release of a package a project uses: that of its environment, else of its lock file, else its pin."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from agent_config_ls.syntax.tree import Node

from .files import Files
from .releases import distribution_version, installed_package, installed_version, may_hold_environment, metadata_folder

_LOCK_FILES = ("uv.lock", "poetry.lock", "pdm.lock", "pylock.toml")
# What follows a package's name in a requirement, such as `[tools]>=0.100,<1.0`.
_EXTRAS_AND_SPECIFIERS = r"[ \t]*(?:\[[^\]]*\])?[ \t(]*(?P<specifiers>[<>=!~][^;#)\\\r\n]*)"
# Poetry's `^1.2` and `~1.2`, and a bare `1.2.3`.
_POETRY_RANGE = re.compile(r"(?P<operator>\^|~|=|)\s*(?P<version>\d[\w.*]*)")


class Pin(NamedTuple):
    """The releases that a project allows, and the file or environment that says so."""

    specifiers: SpecifierSet
    path: Path

    @property
    def exact(self) -> Version | None:
        """The one release that is allowed, or None if the pin is a range."""
        for specifier in self.specifiers:
            if specifier.operator in ("==", "===") and "*" not in specifier.version:
                return _version(specifier.version)
        return None

    def allows(self, version: Version) -> bool:
        """Whether a release meets the pin."""
        return self.specifiers.contains(version, prereleases=True)


def project_pin(files: Files, folder: Path, package: str) -> Pin | None:
    """What the nearest project at or above a folder says of a package's release, or None if none names it."""
    return files.memo(_nearest_pin, folder, package)


def _nearest_pin(files: Files, start: Path, package: str) -> Pin | None:
    required = None
    for folder in (start, *start.parents):
        resolved = _installed(files, folder, package) or _locked(files, folder, package)
        if resolved is not None:
            # The members of a workspace share its lock file and environment. Other projects below it do not.
            if required is None or (resolved.exact and required.allows(resolved.exact)):
                return resolved
            break
        required = required or _required(files, folder, package)
        if files.exists(folder / ".git"):
            break
    return required


def _installed(files: Files, folder: Path, package: str) -> Pin | None:
    if not may_hold_environment(files, folder):
        return None
    installed = installed_package(files, folder, package)
    if installed is None:
        return None
    metadata = metadata_folder(files, installed)
    if metadata is not None:
        return _pin(f"=={distribution_version(metadata)}", metadata)
    return _pin(f"=={installed_version(files, installed)}", installed)


def _locked(files: Files, folder: Path, package: str) -> Pin | None:
    # A lock file runs to megabytes, and every tool writes these two lines in this way.
    pattern = re.compile(rf'^name = "{package}"\r?\nversion = "(?P<version>[^"]+)"', re.M)
    for name in _LOCK_FILES:
        match = pattern.search(files.text(folder / name))
        if match:
            return _pin(f"=={match['version']}", folder / name)
    return None


def _required(files: Files, folder: Path, package: str) -> Pin | None:
    """The pin in a folder's `pyproject.toml` or `requirements*.txt`. One of a single release beats a range."""
    requirement = re.compile(rf"^[ \t]*{package}{_EXTRAS_AND_SPECIFIERS}", re.M | re.I)
    pins = list(_pins_in_pyproject(files, folder / "pyproject.toml", package, requirement))
    for path in files.fact(_requirements_files, folder):
        pins += [_pin(match["specifiers"], path) for match in requirement.finditer(files.text(path))]
    valid_pins = [pin for pin in pins if pin is not None]
    return min(valid_pins, key=lambda pin: pin.exact is None, default=None)


def _requirements_files(files: Files, folder: Path) -> list[Path]:
    names = [name for name in files.listing(folder).files if name.startswith("requirements") and name.endswith(".txt")]
    return [folder / name for name in sorted(names, key=len)]


def _pins_in_pyproject(files: Files, path: Path, package: str, requirement: re.Pattern[str]) -> Iterator[Pin | None]:
    if package not in files.text(path).lower():
        return
    root = files.document(path, "toml").root
    for dependency in root.get("project", "dependencies").elements():
        match = requirement.match(dependency.string or "")
        if match:
            yield _pin(match["specifiers"], path)
    for entry in root.get("tool", "poetry", "dependencies").pairs():
        if str(entry.name).lower() == package:
            yield _pin(_poetry_specifiers(entry.value), path)


def _poetry_specifiers(dependency: Node) -> str:
    """A constraint in Poetry's own notation, in the standard one."""
    constraint = dependency.string or dependency.get("version").string or ""
    match = _POETRY_RANGE.fullmatch(constraint.strip())
    if match is None:
        return constraint
    version = _version(match["version"])
    if version is None or match["operator"] in ("", "="):
        return f"=={match['version']}"
    # `~` keeps the first two numbers, and `^` all up to the first that is not 0.
    kept = version.release[:2]
    if match["operator"] == "^":
        leading_zeros = next((index for index, number in enumerate(version.release) if number), len(version.release))
        kept = version.release[: leading_zeros + 1]
    return f">={version},=={'.'.join(map(str, kept))}.*"


def _pin(specifiers: str, path: Path) -> Pin | None:
    """The pin that a text states, or None if it states none."""
    try:
        parsed = SpecifierSet(specifiers.partition(" --")[0])
    except InvalidSpecifier:
        return None
    if not parsed:
        return None
    return Pin(parsed, path)


def _version(text: str) -> Version | None:
    try:
        return Version(text)
    except InvalidVersion:
        return None
