"""One spelling for each path, whichever symbolic links lead to it, and in whichever letter case it is given."""

from __future__ import annotations

import os
from pathlib import Path

from .shares import allow_share_of
from .spellings import disk_spelling


def canonical(path: Path) -> Path:
    """A file's path with the links among its folders resolved. A link keeps its name, since frameworks go by that."""
    return disk_spelling(real_path(path.parent) / path.name)


def real_path(path: Path) -> Path:
    """The same as `Path.resolve`, but it raises neither on a loop of links nor on a name that no file can have.

    The path must be the user's own, as its network share is allowed from then on. Frameworks use `Files.real_path`.
    """
    allow_share_of(path)
    try:
        resolved = Path(os.path.realpath(path))
    except (OSError, ValueError):
        return path
    # Only on Windows does `realpath` ask the disk for its spelling.
    if os.name == "nt":
        # A drive letter may stand for a share.
        allow_share_of(resolved)
        return resolved
    return disk_spelling(resolved)


def link_target(path: Path) -> Path:
    """The file that a symbolic link leads to, or the path itself if it is no link."""
    if os.path.islink(path):
        return real_path(path)
    return path


def working_folder() -> Path:
    """The `real_path` of the working folder. Windows gives it as it was typed, perhaps by a link or a short name."""
    return real_path(Path.cwd())


def relative_name(path: Path, folder: Path) -> str:
    """The way from a folder to a path, with forward slashes. To another drive, that is the whole path."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:
        return path.as_posix()
