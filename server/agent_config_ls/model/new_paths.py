"""Fixes that create a file or a folder which a config names."""

from __future__ import annotations

import re
from pathlib import Path

from .files import Files
from .findings import Fix, NewFile
from .wording import code

# An edit can create only files, and git keeps no empty folder either.
_FOLDER_KEEPER = ".gitkeep"
# A relative path that stays inside its base, and holds nothing that might be meant for expansion.
_PLAIN_PATH = re.compile(r"(?:\./)?(?!.*\.\.)\.?\w[\w. /-]*")


def creatable_path(files: Files, base: Path, name: str) -> Path | None:
    """The path that a name leads to from a folder, or None if it is not plain or a file is in its way."""
    if not _PLAIN_PATH.fullmatch(name):
        return None
    path = base / name
    if any(files.is_file(step) for step in (path, *path.parents) if step.is_relative_to(base)):
        return None
    return path


def create_folder_fixes(files: Files, base: Path, name: str) -> tuple[Fix, ...]:
    """A fix that creates a folder, or no fix if `creatable_path` gives none."""
    path = creatable_path(files, base, name)
    if path is None:
        return ()
    return (Fix(f"Create the folder {code(name)}", new_files=(NewFile(path / _FOLDER_KEEPER, ""),)),)
