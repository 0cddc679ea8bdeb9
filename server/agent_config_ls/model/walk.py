"""Listing a project's own files: not what git ignores, nor environments and installed packages."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .files import Files
from .steps import Steps

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

CONFIG_SUFFIXES = (".yaml", ".yml", ".toml", ".json", ".jsonc", ".md", ".py")
SKIPPED_FOLDERS = frozenset({".git", ".hg", ".svn", "node_modules", "__pycache__", "site-packages"})
# A fact for each file would take much memory, and one for a whole folder would make a long step.
_FILES_PER_FACT = 25

NamesByFolder = dict[Path, tuple[str, ...]]


class _Gitignore(NamedTuple):
    """The patterns of a `.gitignore`, for a folder at or below it. `prefix` is the path that leads there."""

    patterns: GitIgnoreSpec
    prefix: str


class _OwnEntries(NamedTuple):
    """What the project has in one folder. `gitignore_folders` hold the `.gitignore` files that apply below it."""

    file_names: tuple[str, ...] = ()
    subfolders: tuple[Path, ...] = ()
    gitignore_folders: tuple[Path, ...] = ()


def walk_project(files: Files, root: Path) -> Steps[NamesByFolder]:
    """A search for the files that may be configs, at any depth, except ignored ones and those of environments."""
    names_by_folder = {}
    pending = [(root, _gitignore_folders_above(files, root))]
    while pending:
        folder, gitignore_folders = pending.pop()
        entries = yield from files.search_in_steps(_own_entries, folder, gitignore_folders, folder == root)
        if entries.file_names:
            names_by_folder[folder] = entries.file_names
        pending += [(subfolder, entries.gitignore_folders) for subfolder in reversed(entries.subfolders)]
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


def compile_patterns(lines: list[str]) -> GitIgnoreSpec:
    """A matcher for lines in the syntax of `.gitignore`."""
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(lines)


def is_valid_pattern(line: str) -> bool:
    """Whether `compile_patterns` takes a line. It raises on a malformed one, which git passes over."""
    try:
        compile_patterns([line])
    except (ValueError, re.error):
        return False
    return True


def _own_entries(files: Files, folder: Path, gitignore_folders: tuple[Path, ...], is_root: bool) -> Steps[_OwnEntries]:
    listing = files.listing(folder)
    is_environment = "pyvenv.cfg" in listing.files or "conda-meta" in listing.folders
    if is_environment and not is_root:
        return _OwnEntries()
    if ".gitignore" in listing.files:
        gitignore_folders = (*gitignore_folders, folder)
    gitignores = _gitignores_for(files, folder, gitignore_folders)

    file_names = []
    for name in listing.files:
        if name.endswith(CONFIG_SUFFIXES) and not _is_ignored(name, gitignores):
            file_names.append(name)
        yield None
    subfolders = []
    for name in listing.folders:
        if name not in SKIPPED_FOLDERS and not _is_ignored(f"{name}/", gitignores):
            subfolders.append(folder / name)
        yield None
    return _OwnEntries(tuple(file_names), tuple(subfolders), gitignore_folders)


def _is_project_file(files: Files, root: Path, path: Path) -> bool:
    return path.name in files.search(walk_project, root).get(path.parent, ())


def _files_where(files: Files, folder: Path, names: tuple[str, ...], test: Callable[[str], bool]) -> list[Path]:
    paths = [folder / name for name in names]
    return [path for path in paths if test(files.text(path))]


def _gitignore_folders_above(files: Files, root: Path) -> tuple[Path, ...]:
    """The folders that have a `.gitignore`, from the top of the repository down to a folder's parent."""
    repository = _repository_of(files, root)
    above = [folder for folder in reversed(root.parents) if folder.is_relative_to(repository)]
    folders = tuple(folder for folder in above if files.is_file(folder / ".gitignore"))
    # A folder that is asked for by name is wanted, even if git ignores it.
    if _is_ignored(f"{root.name}/", _gitignores_for(files, root.parent, folders)):
        return ()
    return folders


def _repository_of(files: Files, folder: Path) -> Path:
    """The top of the git repository that a folder is in, or else the folder itself."""
    for candidate in (folder, *folder.parents):
        if files.exists(candidate / ".git"):
            return candidate
    return folder


def _gitignores_for(files: Files, folder: Path, gitignore_folders: tuple[Path, ...]) -> list[_Gitignore]:
    gitignores = []
    for above in gitignore_folders:
        prefix = "".join(f"{name}/" for name in folder.relative_to(above).parts)
        gitignores.append(_Gitignore(files.memo(_read_gitignore, above), prefix))
    return gitignores


def _read_gitignore(files: Files, folder: Path) -> GitIgnoreSpec:
    lines = files.text(folder / ".gitignore").splitlines()
    return compile_patterns([line for line in lines if is_valid_pattern(line)])


def _is_ignored(name: str, gitignores: list[_Gitignore]) -> bool:
    """Whether git ignores a file, or a folder if the name ends in `/`. The innermost matching pattern decides."""
    for patterns, prefix in reversed(gitignores):
        is_ignored = patterns.check_file(prefix + name).include
        if is_ignored is not None:
            return is_ignored
    return False
