"""The texts of the files that are open in an editor."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from agent_config_ls.syntax.source import ReadError


@dataclass(frozen=True, eq=False)
class Buffer:
    """One version of an open file. Versions are told apart by identity, as a reparse reuses the old tree."""

    text: str
    read_error: ReadError | None = None


class Buffers:
    """The buffers by path. Each counts as a file of its folder, even if it was never saved or has been deleted."""

    def __init__(self) -> None:
        self._by_path: dict[Path, Buffer] = {}
        # For each folder, how many buffers lie at or under each of its entries.
        self._entries: dict[Path, Counter[Path]] = defaultdict(Counter)

    def __contains__(self, path: Path) -> bool:
        return path in self._by_path

    def __iter__(self) -> Iterator[Path]:
        return iter(self._by_path)

    def items(self) -> Iterable[tuple[Path, Buffer]]:
        """Each path with its buffer."""
        return self._by_path.items()

    def get(self, path: Path) -> Buffer | None:
        """The buffer of a path, or None if it is not open."""
        return self._by_path.get(path)

    def set(self, path: Path, buffer: Buffer) -> None:
        """Give a path a buffer, in place of any that it has."""
        if path not in self._by_path:
            for entry in _with_folders(path):
                self._entries[entry.parent][entry] += 1
        self._by_path[path] = buffer

    def remove(self, path: Path) -> None:
        """Drop a path's buffer, if it has one."""
        if self._by_path.pop(path, None) is None:
            return
        for entry in _with_folders(path):
            self._entries[entry.parent] -= Counter([entry])
            if not self._entries[entry.parent]:
                del self._entries[entry.parent]

    def entries_in(self, folder: Path) -> list[Path]:
        """The buffers that lie directly in a folder, and its subfolders that lead to one."""
        return list(self._entries.get(folder, ()))


def _with_folders(path: Path) -> list[Path]:
    """A path and the folders above it, except the root of the file system."""
    return [path, *path.parents[:-1]]
