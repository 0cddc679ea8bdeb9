"""All of the server's state: the open buffers, and cached values that know when they are out of date."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

from agent_config_ls.syntax.yaml_splice import LiveYaml

T = TypeVar("T")

# A cell that goes unused for this many revisions is dropped.
_REVISIONS_KEPT = 200


class Progress(Protocol):
    """Yields the items of a long job, and may show the user how far it has come."""

    def __call__(self, title: str, items: Sequence[T]) -> Iterable[T]: ...


@dataclass(frozen=True, eq=False)
class Buffer:
    """One version of an open file. Versions are told apart by identity, as a reparse reuses the old tree."""

    text: str


class Store:
    """The workspace folders, the open buffers and the cache.

    Each edit or request starts a new revision. Within one, each input is looked at only once.
    """

    def __init__(self, roots: Iterable[Path]) -> None:
        self.roots = list(roots)
        self.buffers: dict[Path, Buffer] = {}
        self.live_trees: dict[Path, LiveYaml] = {}
        self.cells: dict[Hashable, Cell] = {}
        self.revision = 0
        self.allows_stale = False
        self.expands_aliases = False
        self.progress: Progress = lambda title, items: items

    def start_revision(self, allow_stale: bool = False) -> None:
        """Have each cell checked again on its next use, except with `allow_stale` those of `memo_allowing_stale`."""
        self.revision += 1
        self.allows_stale = allow_stale
        if self.revision % _REVISIONS_KEPT == 0:
            # A cell that is dropped here and still in use lives on in the cells that read it.
            oldest = self.revision - _REVISIONS_KEPT
            self.cells = {key: cell for key, cell in self.cells.items() if cell.checked_in > oldest}


class Cell:
    """A cached value that can tell whether it is out of date. Once it is, it stays so, and a new cell replaces it."""

    __slots__ = ("checked_in", "is_outdated", "store", "value")

    def __init__(self, store: Store) -> None:
        self.store = store
        self.value: Any = None
        self.checked_in = store.revision
        self.is_outdated = False

    def is_current(self) -> bool:
        """Whether the value may be used in this revision."""
        if self.checked_in != self.store.revision:
            if not self.is_outdated:
                self.is_outdated = not self.is_unchanged()
            self.checked_in = self.store.revision
        return not self.is_outdated

    def is_unchanged(self) -> bool:
        """Whether what the value was made from is still the same."""
        raise NotImplementedError
