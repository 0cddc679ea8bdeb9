"""Listing a project's own files: not what git ignores, nor environments and installed packages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from .files import Files

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

    Ignores = list[tuple[Path, GitIgnoreSpec]]

CONFIG_SUFFIXES = (".yaml", ".yml", ".toml", ".json", ".md")
SKIPPED_FOLDERS = frozenset({".git", ".hg", ".svn", "node_modules", "__pycache__", "site-packages"})


def project_files(files: Files, folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    return files.memo_allowing_stale(_project_files, folder, suffixes)


def every_file(files: Files, folder: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """Files at any depth, ignored or not, as a framework's own search finds them."""
    pending = [folder]
    while pending:
        listing = files.listing(folder := pending.pop())
        yield from (folder / name for name in listing.files if name.endswith(suffixes))
        pending += [folder / name for name in reversed(listing.folders) if name not in SKIPPED_FOLDERS]


def is_environment(files: Files, folder: Path) -> bool:
    listing = files.listing(folder)
    return "pyvenv.cfg" in listing.files or "conda-meta" in listing.folders


def compile_patterns(lines: list[str]) -> GitIgnoreSpec:
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(lines)


def _project_files(files: Files, top: Path, suffixes: tuple[str, ...]) -> list[Path]:
    found: list[Path] = []
    pending = [(top, _outer_ignores(files, top))]
    while pending:
        folder, ignores = pending.pop()
        if folder != top and is_environment(files, folder):
            continue
        listing = files.listing(folder)
        if ".gitignore" in listing.files:
            ignores = [*ignores, (folder, files.memo(_gitignore, folder))]
        paths = (folder / name for name in listing.files if name.endswith(suffixes))
        found += [path for path in paths if not _is_ignored(path, "", ignores)]
        inner = (folder / name for name in reversed(listing.folders) if name not in SKIPPED_FOLDERS)
        pending += [(path, ignores) for path in inner if not _is_ignored(path, "/", ignores)]
    return found


def _outer_ignores(files: Files, top: Path) -> Ignores:
    repository = next((folder for folder in (top, *top.parents) if files.exists(folder / ".git")), top)
    above = [folder for folder in reversed(top.parents) if folder.is_relative_to(repository)]
    ignores = [(folder, files.memo(_gitignore, folder)) for folder in above if files.is_file(folder / ".gitignore")]
    # A folder that is asked for by name is wanted, even if git ignores it.
    return [] if _is_ignored(top, "/", ignores) else ignores


def _gitignore(files: Files, folder: Path) -> GitIgnoreSpec:
    return compile_patterns([line for line in files.text(folder / ".gitignore").splitlines() if is_pattern(line)])


def is_pattern(line: str) -> bool:
    """git passes over a malformed pattern, where pathspec raises."""
    try:
        compile_patterns([line])
    except (ValueError, re.error):
        return False
    return True


def _is_ignored(path: Path, ending: str, ignores: Ignores) -> bool:
    for folder, spec in reversed(ignores):
        verdict = spec.check_file(path.relative_to(folder).as_posix() + ending).include
        if verdict is not None:
            return verdict
    return False
