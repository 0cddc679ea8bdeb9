"""Listing a project's own files: not what git ignores, nor environments and installed packages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .files import Files

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

CONFIG_SUFFIXES = (".yaml", ".yml", ".toml", ".json", ".jsonc", ".md", ".py")
SKIPPED_FOLDERS = frozenset({".git", ".hg", ".svn", "node_modules", "__pycache__", "site-packages"})


class _Gitignore(NamedTuple):
    """The patterns of the `.gitignore` in a folder."""

    folder: Path
    patterns: GitIgnoreSpec


def project_files(files: Files, folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """The files with these suffixes at any depth under a folder, except ignored ones and those of environments."""
    return files.memo_allowing_stale(_project_files, folder, suffixes)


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


def _project_files(files: Files, root: Path, suffixes: tuple[str, ...]) -> list[Path]:
    paths = []
    pending = [(root, _gitignores_above(files, root))]
    while pending:
        folder, gitignores = pending.pop()
        listing = files.listing(folder)
        is_environment = "pyvenv.cfg" in listing.files or "conda-meta" in listing.folders
        if is_environment and folder != root:
            continue
        if ".gitignore" in listing.files:
            gitignores = [*gitignores, files.memo(_read_gitignore, folder)]
        candidates = [folder / name for name in listing.files if name.endswith(suffixes)]
        paths += [path for path in candidates if not _is_ignored(path, gitignores, is_folder=False)]
        subfolders = [folder / name for name in reversed(listing.folders) if name not in SKIPPED_FOLDERS]
        pending += [(path, gitignores) for path in subfolders if not _is_ignored(path, gitignores, is_folder=True)]
    return paths


def _gitignores_above(files: Files, root: Path) -> list[_Gitignore]:
    """The `.gitignore` files from the top of the repository down to a folder's parent."""
    repository = _repository_of(files, root)
    gitignores = []
    for folder in reversed(root.parents):
        if folder.is_relative_to(repository) and files.is_file(folder / ".gitignore"):
            gitignores.append(files.memo(_read_gitignore, folder))
    # A folder that is asked for by name is wanted, even if git ignores it.
    if _is_ignored(root, gitignores, is_folder=True):
        return []
    return gitignores


def _repository_of(files: Files, folder: Path) -> Path:
    """The top of the git repository that a folder is in, or else the folder itself."""
    for candidate in (folder, *folder.parents):
        if files.exists(candidate / ".git"):
            return candidate
    return folder


def _read_gitignore(files: Files, folder: Path) -> _Gitignore:
    lines = files.text(folder / ".gitignore").splitlines()
    valid_lines = [line for line in lines if is_valid_pattern(line)]
    return _Gitignore(folder, compile_patterns(valid_lines))


def _is_ignored(path: Path, gitignores: list[_Gitignore], is_folder: bool) -> bool:
    """Whether git ignores a path. The innermost `.gitignore` with a matching pattern decides."""
    for gitignore in reversed(gitignores):
        relative = path.relative_to(gitignore.folder).as_posix()
        if is_folder:
            relative += "/"
        is_ignored = gitignore.patterns.check_file(relative).include
        if is_ignored is not None:
            return is_ignored
    return False
