"""Listing a project's own files: not what git ignores, nor environments and installed packages."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from .files import Files
from .ignored_files import rules_around, rules_of_repository
from .steps import Steps

CONFIG_SUFFIXES = (".yaml", ".yml", ".toml", ".json", ".jsonc", ".md", ".py")
SKIPPED_FOLDERS = frozenset({".git", ".hg", ".svn", "node_modules", "__pycache__", "site-packages"})
# A file or folder that only a Python environment has at its top.
ENVIRONMENT_MARKS = frozenset({"pyvenv.cfg", "conda-meta"})
# A fact for each file would take much memory, and one for a whole folder would make a long step.
_FILES_PER_FACT = 25

NamesByFolder = dict[Path, tuple[str, ...]]


class _Entries(NamedTuple):
    """The possible configs and the subfolders in one folder, ignored by git or not."""

    file_names: tuple[str, ...] = ()
    folder_names: tuple[str, ...] = ()
    is_repository: bool = False
    has_gitignore: bool = False


def walk_project(files: Files, root: Path) -> Steps[NamesByFolder]:
    """A search for the files that may be configs, at any depth, except ignored ones and those of environments."""
    names_by_folder = {}
    pending = [(root, (yield from rules_around(files, root)))]
    while pending:
        folder, rules = pending.pop()
        entries = files.fact(_entries, folder, folder == root)
        if entries.is_repository:
            rules = yield from rules_of_repository(files, folder)
        if entries.has_gitignore:
            rules = rules.with_gitignore(files, folder)
        ignored = yield from rules.ignored_names(files, folder)
        file_names = tuple(name for name in entries.file_names if name not in ignored)
        if file_names:
            names_by_folder[folder] = file_names
        pending += [(folder / name, rules) for name in reversed(entries.folder_names) if name not in ignored]
        yield None
    return names_by_folder


def project_files(files: Files, root: Path) -> list[Path]:
    """The files that `walk_project` finds."""
    names_by_folder = files.search(walk_project, root)
    return [folder / name for folder, names in names_by_folder.items() for name in names]


def is_project_file(files: Files, root: Path, path: Path) -> bool:
    """Whether `walk_project` finds a file."""
    return files.fact(_is_project_file, root, path)


def python_files_where(files: Files, root: Path, test: Callable[[str], bool]) -> Steps[list[Path]]:
    """A search for the Python files of a project whose text passes a test."""
    return files_where(files, root, (".py",), test)


def files_where(files: Files, root: Path, suffixes: tuple[str, ...], test: Callable[[str], bool]) -> Steps[list[Path]]:
    """A search for the files of a project that have one of some suffixes, and whose text passes a test."""
    names_by_folder = yield from files.search_in_steps(walk_project, root)
    paths = []
    for folder, all_names in names_by_folder.items():
        names = tuple(name for name in all_names if name.endswith(suffixes))
        for start in range(0, len(names), _FILES_PER_FACT):
            paths += files.fact(_files_where, folder, names[start : start + _FILES_PER_FACT], test)
            yield None
    return paths


def every_file(files: Files, folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """The files with these suffixes at any depth, ignored by git or not, as a framework's own search finds them."""
    pending = [folder]
    while pending:
        folder = pending.pop()
        listing = files.listing(folder)
        for name in listing.files:
            if name.endswith(suffixes):
                yield folder / name
        pending += [folder / name for name in reversed(listing.folders) if name not in SKIPPED_FOLDERS]


def _entries(files: Files, folder: Path, is_root: bool) -> _Entries:
    listing = files.listing(folder)
    names = {*listing.files, *listing.folders}
    if not is_root and not ENVIRONMENT_MARKS.isdisjoint(names):
        return _Entries()
    return _Entries(
        file_names=tuple(name for name in listing.files if name.endswith(CONFIG_SUFFIXES)),
        folder_names=tuple(name for name in listing.folders if name not in SKIPPED_FOLDERS),
        is_repository=".git" in names,
        has_gitignore=".gitignore" in names,
    )


def _is_project_file(files: Files, root: Path, path: Path) -> bool:
    return path.name in files.search(walk_project, root).get(path.parent, ())


def _files_where(files: Files, folder: Path, names: tuple[str, ...], test: Callable[[str], bool]) -> list[Path]:
    paths = [folder / name for name in names]
    return [path for path in paths if test(files.text(path))]
