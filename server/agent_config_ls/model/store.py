"""Open buffers over the disk, and cached results that know when their inputs have changed."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from agent_config_ls.syntax import limits
from agent_config_ls.syntax.source import ReadError, Source
from agent_config_ls.syntax.yaml_splice import LiveYaml

T = TypeVar("T")

# A file may change twice within one tick of its clock, which on some file systems lasts two seconds.
_CLOCK_TICK_NS = 2_000_000_000
_EPOCHS_KEPT = 200


class Progress(Protocol):
    def __call__(self, title: str, items: Sequence[T]) -> Iterable[T]: ...


@dataclass(frozen=True, eq=False)
class Buffer:
    """One version of an open file. Versions are told apart by identity, as a reparse reuses the old tree."""

    text: str


class Store:
    """All state. Within one epoch each input is looked at once; `advance` starts the next."""

    def __init__(self, roots: Iterable[Path]) -> None:
        self.roots = list(roots)
        self.buffers: dict[Path, Buffer] = {}
        self.live: dict[Path, LiveYaml] = {}
        self.cells: dict[Hashable, Cell] = {}
        self.epoch = 0
        self.checks_surveys = True
        self.progress: Progress = lambda title, items: items

    def advance(self, checks_surveys: bool = True) -> None:
        self.epoch += 1
        self.checks_surveys = checks_surveys
        if self.epoch % _EPOCHS_KEPT == 0:
            # A cell that is dropped here and still in use lives on in the cells that read it.
            self.cells = {key: cell for key, cell in self.cells.items() if cell.checked > self.epoch - _EPOCHS_KEPT}


class Cell:
    """A value and the means to tell whether it still holds. Once stale, it stays so."""

    __slots__ = ("checked", "is_stale", "store", "value")

    def __init__(self, store: Store) -> None:
        self.store, self.checked, self.is_stale = store, store.epoch, False
        self.value: Any = None

    def is_current(self) -> bool:
        if self.checked != self.store.epoch:
            self.is_stale = self.is_stale or not self.holds()
            self.checked = self.store.epoch
        return not self.is_stale

    def holds(self) -> bool:
        raise NotImplementedError


class KindCell(Cell):
    """Whether a path is a file, a folder or neither."""

    __slots__ = ("path",)

    def __init__(self, store: Store, path: Path) -> None:
        super().__init__(store)
        self.path = path
        self.value = self._kind()

    def holds(self) -> bool:
        return bool(self._kind() == self.value)

    def _kind(self) -> int:
        if self.path in self.store.buffers:
            return stat.S_IFREG
        return stat.S_IFMT(status.st_mode) if (status := _status(self.path)) else 0


class DiskCell(Cell):
    """What `load` makes of a path. It is loaded again only when the path's status says that it may differ."""

    __slots__ = ("content", "load", "path", "stamp")

    def __init__(self, store: Store, path: Path, load: Callable[[Path], Any]) -> None:
        super().__init__(store)
        self.path, self.load = path, load
        self.stamp = _stamp(path)
        self.value = self.content = load(path)

    def holds(self) -> bool:
        stamp = _stamp(self.path)
        if stamp is not None and stamp == self.stamp:
            return True
        self.stamp = stamp
        return bool(self.load(self.path) == self.content)


class ListingCell(DiskCell):
    __slots__ = ()

    def __init__(self, store: Store, path: Path) -> None:
        super().__init__(store, path, _list)


class SourceCell(DiskCell):
    """A file's text: the open buffer's if there is one, under this name or the one that it links to."""

    __slots__ = ("buffer", "target")

    def __init__(self, store: Store, path: Path) -> None:
        self.target = link_target(path)
        self.buffer = store.buffers.get(self.target)
        super().__init__(store, path, _read if self.buffer is None else _nothing)
        content = self.content if self.buffer is None else (self.buffer.text, None)
        self.value = content and Source(path, *content)

    def holds(self) -> bool:
        return self.store.buffers.get(self.target) is self.buffer and (self.buffer is not None or super().holds())


class MarkCell(DiskCell):
    """Whether the saved file starts with a byte order mark, which editors keep out of their buffers."""

    __slots__ = ()

    def __init__(self, store: Store, path: Path) -> None:
        super().__init__(store, path, lambda path: bool((found := _read(path)) and found[0].startswith("\ufeff")))


class Listing(NamedTuple):
    """A folder's entries by name, sorted. `links` are the folders that are symbolic links."""

    files: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()
    links: tuple[str, ...] = ()


def canonical(path: Path) -> Path:
    """One spelling for a file. A link to a file keeps its own name, since frameworks go by that."""
    return real_path(path.parent) / path.name


def real_path(path: Path) -> Path:
    """`Path.resolve` that raises neither on a loop of links nor on a name that no file can have."""
    try:
        return Path(os.path.realpath(path))
    except ValueError:
        return path


def link_target(path: Path) -> Path:
    return real_path(path) if os.path.islink(path) else path


def _status(path: Path) -> os.stat_result | None:
    try:
        return os.stat(path)
    except (OSError, ValueError):
        return None


def _stamp(path: Path) -> tuple[int, ...] | None:
    """None for a path so fresh that its status proves nothing."""
    status = _status(path)
    if status is None:
        return ()
    if time.time_ns() - max(status.st_ctime_ns, status.st_mtime_ns) < _CLOCK_TICK_NS:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _nothing(path: Path) -> None:
    return None


def _read(path: Path) -> tuple[str, ReadError | None] | None:
    status = _status(path)
    if status is None or not stat.S_ISREG(status.st_mode):
        return None
    if status.st_size > 4 * limits.MAX_CHARACTERS:
        return "", ReadError("limit-exceeded", f"{limits.TOO_LARGE}. The file is not checked.")
    try:
        return path.read_bytes().decode(), None
    except OSError as error:
        return "", ReadError("unreadable-file", f"This file cannot be read: {error.strerror}.")
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode("utf-8-sig")
        message = f"This file is not UTF-8: the byte 0x{error.object[error.start]:02X} is invalid. Save it as UTF-8."
        return error.object.decode(errors="replace"), ReadError("unreadable-file", message, len(before))


def _list(path: Path) -> Listing:
    files, folders, links = [], [], []
    try:
        with os.scandir(path) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.name)
                elif entry.is_symlink() and os.path.isdir(entry):
                    links.append(entry.name)
                else:
                    files.append(entry.name)
    except (OSError, ValueError):
        return Listing()
    return Listing(tuple(sorted(files)), tuple(sorted(folders)), tuple(sorted(links)))
