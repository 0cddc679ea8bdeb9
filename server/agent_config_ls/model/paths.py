"""One spelling for each path, whichever symbolic links lead to it."""

from __future__ import annotations

import os
from pathlib import Path


def canonical(path: Path) -> Path:
    """A file's path with the links among its folders resolved. The file keeps its name, since frameworks go by that."""
    return real_path(path.parent) / path.name


def real_path(path: Path) -> Path:
    """The same as `Path.resolve`, but it raises neither on a loop of links nor on a name that no file can have."""
    try:
        return Path(os.path.realpath(path))
    except ValueError:
        return path


def link_target(path: Path) -> Path:
    """The file that a symbolic link leads to, or the path itself if it is no link."""
    if os.path.islink(path):
        return real_path(path)
    return path
