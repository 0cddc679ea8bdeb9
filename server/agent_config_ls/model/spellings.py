"""How the disk spells a path, where it ignores letter case and the composition of accents.

Windows and macOS do by default, and so may a folder that Linux has mounted from them.
"""

from __future__ import annotations

import os
import unicodedata
from functools import lru_cache
from pathlib import Path
from string import ascii_letters

_OTHER_CASE = str.maketrans(ascii_letters, ascii_letters.swapcase())


def folded(name: str) -> str:
    """What all spellings of a name have in common."""
    return unicodedata.normalize("NFC", name).casefold()


def has_other_spellings(path: Path) -> bool:
    """Whether a path is there, and may be so under other spellings. On Linux this takes one call that fails."""
    text = str(path)
    name_start = len(text) - len(path.name)
    other = text[:name_start] + text[name_start:].translate(_OTHER_CASE)
    try:
        return os.access(other, os.F_OK) and os.access(text, os.F_OK)
    except ValueError:
        return False


def disk_spelling(path: Path) -> Path:
    """A path with each name as its folder lists it. If that changes nothing, or nothing is there, the same object."""
    if not has_other_spellings(path):
        return path
    spelt = path.anchor
    for name in path.parts[bool(path.anchor) :]:
        spelt = os.path.join(spelt, _listed_name(_current_names(spelt or os.curdir), name))
    if spelt == str(path):
        return path
    return Path(spelt)


class RepositoryPaths:
    """Gives the paths for git's names, which may differ from the disk's in case and, on macOS, in accents."""

    def __init__(self, repository: Path) -> None:
        self._repository = repository
        self._has_other_spellings = has_other_spellings(repository / ".git")
        self._folders = {"": repository}
        self._names_by_folder: dict[Path, dict[str, str]] = {}

    def path(self, name: str) -> Path:
        """The `disk_spelling` of a name that starts at the top of the repository. Each folder is listed once."""
        if not self._has_other_spellings:
            return self._repository / name
        folder_name, _, last_name = name.rstrip("/").rpartition("/")
        if folder_name not in self._folders:
            self._folders[folder_name] = self.path(folder_name)
        folder = self._folders[folder_name]
        if folder not in self._names_by_folder:
            self._names_by_folder[folder] = _current_names(str(folder))
        return folder / _listed_name(self._names_by_folder[folder], last_name)


def _listed_name(names: dict[str, str], name: str) -> str:
    return names.get(name) or names.get(folded(name), name)


def _current_names(folder: str) -> dict[str, str]:
    """The names in a folder, each under itself and under its `folded` form; none if it cannot be read."""
    try:
        status = os.stat(folder)
        return _names_as_of(folder, status.st_mtime_ns, status.st_ino)
    except (OSError, ValueError):
        return {}


@lru_cache(maxsize=256)
def _names_as_of(folder: str, changed_at: int, inode: int) -> dict[str, str]:
    names = os.listdir(folder)
    return {folded(name): name for name in names} | {name: name for name in names}
