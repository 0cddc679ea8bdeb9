"""Finding the release of a framework that a project has installed, to read its files without importing it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.syntax.python import literal_string

from .files import Files
from .project_roots import marked_root, project_root
from .python_imports import python_module

_USUAL_ENVIRONMENT_NAMES = (".venv", "venv")


def installed_package(files: Files, root: Path, import_name: str) -> Path | None:
    """A package's folder in a virtual environment directly under the project's root, or None if none has it."""
    return files.fact(_find_package, root, import_name)


def may_hold_environment(files: Files, folder: Path) -> bool:
    """Whether a folder is a project's own. The search for an environment lists every folder in it."""
    is_project = any(files.is_file(folder / name) for name in ("pyproject.toml", "requirements.txt"))
    has_environment = any(files.is_dir(folder / name) for name in _USUAL_ENVIRONMENT_NAMES)
    return is_project or has_environment or folder in files.roots or folder == marked_root(files, folder)


def nearest_installed_package(files: Files, path: Path, import_name: str) -> Path | None:
    """A package's folder in the nearest environment that has it, from a file up to its project's root. Else None."""
    return files.fact(_nearest_package, path.parent, project_root(files, path), import_name)


def metadata_folder(files: Files, package: Path) -> Path | None:
    """The `.dist-info` folder beside an installed package of the same name, or None if there is none."""
    for name in files.listing(package.parent).folders:
        if re.fullmatch(rf"{package.name}-\d[^-]*\.dist-info", name, re.I):
            return package.with_name(name)
    return None


def distribution_version(metadata: Path) -> str:
    """The version in the name of a `.dist-info` folder."""
    return metadata.stem.rpartition("-")[2]


def installed_version(files: Files, package: Path) -> str | None:
    """The `__version__` of an installed package, or None if its `__init__.py` does not write one out."""
    binding = python_module(files, package / "__init__.py").binding("__version__")
    if binding is None:
        return None
    return literal_string(binding.value)


def _nearest_package(files: Files, folder: Path, root: Path, import_name: str) -> Path | None:
    if folder == root:
        return installed_package(files, root, import_name)
    package = installed_package(files, folder, import_name) if may_hold_environment(files, folder) else None
    return package or files.fact(_nearest_package, folder.parent, root, import_name)


def _find_package(files: Files, root: Path, import_name: str) -> Path | None:
    for environment in _environments(files, root):
        for site_packages in _site_packages(files, environment):
            if files.is_dir(site_packages / import_name):
                return site_packages / import_name
    return None


def _environments(files: Files, root: Path) -> Iterator[Path]:
    listing = files.listing(root)
    names = (*listing.folders, *listing.links)
    yield from (root / name for name in _USUAL_ENVIRONMENT_NAMES if name in names)
    for name in names:
        folder = root / name
        if files.is_file(folder / "pyvenv.cfg") or files.is_dir(folder / "conda-meta"):
            yield folder


def _site_packages(files: Files, environment: Path) -> Iterator[Path]:
    # POSIX has a folder for each Python version, and Windows has none.
    for python_folder in files.listing(environment / "lib").folders:
        yield environment / "lib" / python_folder / "site-packages"
    yield environment / "Lib" / "site-packages"
