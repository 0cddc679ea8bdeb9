"""Finding the release of little-loops that a project has installed, to read its data files."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from .files import Files

_USUAL_NAMES = (".venv", "venv")


def installed_package(files: Files, root: Path) -> Path | None:
    """The `little_loops` folder in a virtual environment directly under the project's root."""
    return files.memo(_installed_package, root)


def _installed_package(files: Files, root: Path) -> Path | None:
    packages = (
        site / "little_loops" for environment in _environments(files, root) for site in _sites(files, environment)
    )
    return next((package for package in packages if files.is_dir(package)), None)


def _environments(files: Files, root: Path) -> Iterator[Path]:
    yield from (root / name for name in _USUAL_NAMES)
    listing = files.listing(root)
    for name in (*listing.folders, *listing.links):
        if files.is_file(root / name / "pyvenv.cfg") or files.is_dir(root / name / "conda-meta"):
            yield root / name


def _sites(files: Files, environment: Path) -> Iterator[Path]:
    """POSIX has a folder for each Python version, and Windows has none."""
    for name in files.listing(environment / "lib").folders:
        yield environment / "lib" / name / "site-packages"
    yield environment / "Lib" / "site-packages"
