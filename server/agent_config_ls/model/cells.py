"""The cells of the cache. Each knows what it read and what read it, so a change reaches just what depends on it.

A cell is *outdated* once something that it read has changed. It is *doubted* if that may have happened: between it
and the change lies a search, which may yet give the same result. docs/architecture.md has the whole picture.
"""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic
from typing import Any

from .steps import Steps
from .store import Store

# The `checked_in` of a cell that is doubted or outdated.
_NEVER = -1
_NO_VALUE = object()
# A search that takes longer than this is worth the pause, after which its caller has to start again.
_SECONDS_BEFORE_PAUSE = 0.003


class Cell:
    """A cached value. Its `readers` are an ordered set of the cells that were computed from it."""

    __slots__ = ("checked_in", "is_outdated", "readers", "store", "value")

    def __init__(self, store: Store) -> None:
        self.store = store
        self.value: Any = _NO_VALUE
        self.readers: dict[Computed, None] = {}
        self.checked_in = store.revision
        self.is_outdated = False

    @property
    def is_settled(self) -> bool:
        """Whether no change is known that may concern this cell."""
        return self.checked_in != _NEVER

    def is_current(self) -> bool:
        """Whether the value may be used in this revision."""
        self.update()
        return not self.is_outdated

    def update(self) -> None:
        """Find out whether this cell is outdated, unless that has been done in this revision."""
        raise NotImplementedError

    def doubt(self) -> None:
        """Note that this cell may be outdated, and so may its readers."""
        if self.checked_in != _NEVER:
            self.checked_in = _NEVER
            for reader in self.readers:
                reader.doubt()

    def outdate(self) -> None:
        """Note that this cell and its readers are outdated. They stay so, and new cells replace them."""
        if not self.is_outdated:
            self.is_outdated = True
            self.checked_in = _NEVER
            for reader in self.readers:
                reader.outdate()


class Input(Cell):
    """A value that comes from outside, such as a file's text."""

    __slots__ = ()

    def update(self) -> None:
        self.look()

    def look(self) -> None:
        """The same as `update`, but it takes no shortcut."""
        if self.is_outdated or self.checked_in == self.store.revision:
            return
        self.checked_in = self.store.revision
        if not self.is_unchanged():
            self.note_change()

    def note_change(self) -> None:
        """Outdate this cell, because the value has changed outside."""
        self.store.changes += 1
        self.outdate()

    def is_unchanged(self) -> bool:
        """Whether the value is still the same outside."""
        raise NotImplementedError


class Computed(Cell):
    """A value that is computed from other cells, its `reads`. It was last asked for in the revision `used_in`."""

    __slots__ = ("reads", "used_in")

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        # An ordered set: a cell that was read later may be of no concern once an earlier one has changed.
        self.reads: dict[Cell, None] = {}
        self.used_in = store.revision

    def record(self, cell: Cell) -> None:
        """Note that this cell has read another."""
        if self.is_outdated:
            return
        self.reads[cell] = None
        cell.readers[self] = None
        if cell.is_outdated:
            self.outdate()
        elif not cell.is_settled:
            self.doubt()

    def update(self) -> None:
        if self.is_outdated or self.checked_in == self.store.revision:
            return
        self.checked_in = self.used_in = self.store.revision
        try:
            for cell in tuple(self.reads):
                cell.update()
                if self.is_outdated:
                    break
        except Exception:
            self.doubt()
            raise

    def discard(self) -> None:
        """Take this cell out of the readers of all that it read, so that nothing keeps it alive."""
        self.outdate()
        self._forget_reads()

    def _forget_reads(self) -> None:
        for cell in self.reads:
            del cell.readers[self]
        self.reads = {}


class Search(Computed):
    """The result of the steps that `find` gives, which read many files.

    Its inputs are too many to look at for each keystroke, so it waits to be told of a change. Then it is computed
    again in place, and its readers are outdated only if the result differs.
    """

    __slots__ = ("_find", "_steps")

    def __init__(self, store: Store, find: Callable[[Search], Steps[Any]]) -> None:
        super().__init__(store)
        self._find = find
        self._steps: Steps[None] | None = None
        self.outdate()

    @property
    def is_settled(self) -> bool:
        return self._steps is None and self.checked_in != _NEVER

    def outdate(self) -> None:
        self.is_outdated = True
        self.doubt()

    def update(self) -> None:
        """Bring the value up to date. If the store `may_pause` and this takes long, raise `Unfinished`."""
        self.used_in = self.store.revision
        if self.is_settled:
            return
        pause_at = monotonic() + _SECONDS_BEFORE_PAUSE
        for _ in self.steps():
            if self.store.may_pause and monotonic() >= pause_at:
                raise Unfinished(self)

    def steps(self) -> Steps[None]:
        """The steps that are left to bring the value up to date. Several callers may take turns at them."""
        self.used_in = self.store.revision
        while not self.is_settled:
            if self._steps is None:
                self._steps = self._settle()
            try:
                next(self._steps)
            except StopIteration:
                self._steps = None
            except Exception:
                self._steps = None
                self.outdate()
                raise
            else:
                yield None
                self.used_in = self.store.revision

    def _settle(self) -> Steps[None]:
        self.checked_in = self.store.revision
        for cell in [cell for cell in self.reads if not cell.is_settled]:
            if self.is_outdated:
                break
            if isinstance(cell, Search):
                yield from cell.steps()
            else:
                cell.update()
            yield None
        if self.is_outdated:
            yield from self._search_again()

    def _search_again(self) -> Steps[None]:
        self._forget_reads()
        self.is_outdated = False
        self.checked_in = self.store.revision
        value = yield from self._find(self)
        if value != self.value:
            self.value = value
            for reader in self.readers:
                reader.outdate()


class Watch(Computed):
    """A reader outside the cache, which calls `on_doubt` as soon as something that it read may have changed."""

    __slots__ = ("on_doubt",)

    def __init__(self, store: Store, on_doubt: Callable[[], None]) -> None:
        super().__init__(store)
        self.on_doubt = on_doubt

    def doubt(self) -> None:
        if self.is_settled:
            super().doubt()
            self.on_doubt()

    def outdate(self) -> None:
        self.doubt()
        self.is_outdated = True

    def discard(self) -> None:
        # Whoever ends a watch needs no call.
        self.checked_in = _NEVER
        super().discard()


class Unfinished(Exception):
    """A search has paused, so what asked for it has to start again once it is done. `patiently` sees to that."""

    def __init__(self, search: Search) -> None:
        super().__init__()
        self.search = search
