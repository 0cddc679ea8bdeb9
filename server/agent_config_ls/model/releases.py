"""Finding the release of a framework that a project has installed, to read its files without importing it."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.syntax.python import literal_string

from .files import Files
from .python_imports import python_module

_USUAL_ENVIRONMENT_NAMES = (".venv", "venv")


def installed_package(files: Files, root: Path, import_name: str) -> Path | None:
    """A package's folder in a virtual environment directly under the project's root, or None if none has it."""
    return files.fact(_find_package, root, import_name)


def installed_version(files: Files, package: Path) -> str | None:
    """The `__version__` of an installed package, or None if its `__init__.py` does not write one out."""
    binding = python_module(files, package / "__init__.py").binding("__version__")
    if binding is None:
        return None
    return literal_string(binding.value)


def _find_package(files: Files, root: Path, import_name: str) -> Path | None:
    for environment in _environments(files, root):
        for site_packages in _site_packages(files, environment):
            if files.is_dir(site_packages / import_name):
                return site_packages / import_name
    return None


def _environments(files: Files, root: Path) -> Iterator[Path]:
    for name in _USUAL_ENVIRONMENT_NAMES:
        yield root / name
    listing = files.listing(root)
    for name in (*listing.folders, *listing.links):
        folder = root / name
        if files.is_file(folder / "pyvenv.cfg") or files.is_dir(folder / "conda-meta"):
            yield folder


def _site_packages(files: Files, environment: Path) -> Iterator[Path]:
    # POSIX has a folder for each Python version, and Windows has none.
    for python_folder in files.listing(environment / "lib").folders:
        yield environment / "lib" / python_folder / "site-packages"
    yield environment / "Lib" / "site-packages"
