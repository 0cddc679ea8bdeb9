"""The cache cells that read the disk or an open buffer. Every other cached value is computed from these."""

from __future__ import annotations

import stat
import weakref
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.syntax import limits
from agent_config_ls.syntax.source import BYTE_ORDER_MARK, ReadError, Source

from .absences import FolderState, state_that_lacks
from .cells import Input
from .file_system import FileSystem, Listing
from .paths import link_target
from .spellings import disk_spelling
from .store import Store

NO_PATH = Path()

_MAX_BYTES_PER_CHARACTER = 4


class Content(NamedTuple):
    """A file's text, and why that is not all of it, if it is not."""

    text: str
    error: ReadError | None = None


class PathCell(Input):
    """An input that tells something of a path. While that is absent, a look at the folder above it will do."""

    __slots__ = ("folder_state", "path")

    def __init__(self, store: Store, path: Path) -> None:
        super().__init__(store)
        self.path = path
        self.folder_state: FolderState | None = None

    @property
    def is_absent(self) -> bool:
        """Whether the value says that nothing is at the path."""
        return False

    def update(self) -> None:
        if self.checked_in == self.store.revision or (self.folder_state is not None and self.folder_state.holds()):
            return
        self.look()
        if self.is_absent and not self.is_outdated:
            self.folder_state = state_that_lacks(self.store, self.path)


class RootsCell(PathCell):
    """The workspace folders. Its path is `NO_PATH`."""

    __slots__ = ()

    def __init__(self, store: Store, path: Path) -> None:
        super().__init__(store, path)
        self.value = store.roots

    def is_unchanged(self) -> bool:
        return bool(self.store.roots == self.value)


class FileTypeCell(PathCell):
    """Whether a path is a file or a folder, as a file type of `stat`. The value is 0 if nothing is there."""

    __slots__ = ()

    def __init__(self, store: Store, path: Path) -> None:
        super().__init__(store, path)
        self.value = self._file_type()

    @property
    def is_absent(self) -> bool:
        return not self.value

    def is_unchanged(self) -> bool:
        return bool(self._file_type() == self.value)

    def _file_type(self) -> int:
        if self.path in self.store.buffers:
            return stat.S_IFREG
        status = self.store.file_system.status(self.path)
        if status is not None:
            return stat.S_IFMT(status.st_mode)
        if self.store.buffers.entries_in(self.path):
            return stat.S_IFDIR
        return 0


class _DiskCell(PathCell):
    """What is loaded from a path. It is loaded again only when the path's status says that it may differ."""

    __slots__ = ("stamp",)

    def __init__(self, store: Store, path: Path) -> None:
        super().__init__(store, path)
        self.stamp = store.file_system.stamp(path)

    @property
    def is_absent(self) -> bool:
        return self.stamp == ()

    def is_unchanged(self) -> bool:
        stamp = self.store.file_system.stamp(self.path)
        if stamp is not None and stamp == self.stamp:
            return True
        self.stamp = stamp
        return self._loads_the_same()

    def _loads_the_same(self) -> bool:
        raise NotImplementedError


class ListingCell(_DiskCell):
    """A folder's `Listing`, with the open buffers that are not on disk."""

    __slots__ = ("on_disk", "open_entries")

    def __init__(self, store: Store, path: Path) -> None:
        super().__init__(store, path)
        self.on_disk = store.file_system.listing(path)
        self.open_entries = store.buffers.entries_in(path)
        self.value = self._with_open_entries()

    def is_unchanged(self) -> bool:
        if not super().is_unchanged():
            return False
        open_entries = self.store.buffers.entries_in(self.path)
        if open_entries == self.open_entries:
            return True
        self.open_entries = open_entries
        return bool(self._with_open_entries() == self.value)

    def _loads_the_same(self) -> bool:
        return self.store.file_system.listing(self.path) == self.on_disk

    def _with_open_entries(self) -> Listing:
        listing = self.on_disk
        for entry in self.open_entries:
            if any(entry.name in names for names in listing):
                continue
            if entry in self.store.buffers:
                listing = listing._replace(files=tuple(sorted((*listing.files, entry.name))))
            else:
                listing = listing._replace(folders=tuple(sorted((*listing.folders, entry.name))))
        return listing


class SourceCell(_DiskCell):
    """A file's `Source`, or None. Its path is `spelt` as the disk has it.

    An open buffer wins over the disk, under that path or the one that it links to.
    """

    __slots__ = ("buffer", "content_hash", "forgotten", "spelt", "target")

    def __init__(self, store: Store, path: Path) -> None:
        super().__init__(store, path)
        self.spelt = path if path in store.buffers else disk_spelling(path)
        self.target = link_target(self.spelt)
        if self.target is not path:
            store.links.setdefault(self.target, set()).add(path)
        self.buffer = store.buffers.get(self.target)
        self.forgotten: weakref.ref[Source] | None = None
        self.content_hash = 0
        if self.buffer is None:
            self._load()
        else:
            self.value = Source(self.spelt, self.buffer.text, self.buffer.read_error)

    def is_unchanged(self) -> bool:
        if self.store.buffers.get(self.target) is not self.buffer:
            return False
        return self.buffer is not None or super().is_unchanged()

    def forget(self) -> None:
        """Free the text of a file on disk, unless something else holds it. Changes to it are still noticed."""
        if self.buffer is None and self.value is not None:
            self.forgotten = weakref.ref(self.value)
            self.value = None

    def source(self) -> Source | None:
        """The value, which is read again if it has been forgotten."""
        if self.forgotten is not None:
            self.value = self.forgotten()
            self.forgotten = None
            if self.value is None:
                self._load_again()
        source: Source | None = self.value
        return source

    def _load(self) -> None:
        content = _read_file(self.store.file_system, self.path)
        self.content_hash = hash(content)
        self.value = None
        if content is not None:
            self.value = Source(self.spelt, content.text, content.error)

    def _load_again(self) -> None:
        old_hash = self.content_hash
        self._load()
        if self.content_hash != old_hash:
            self.note_change()

    def _loads_the_same(self) -> bool:
        if disk_spelling(self.path) != self.spelt:
            return False
        return hash(_read_file(self.store.file_system, self.path)) == self.content_hash


class ByteOrderMarkCell(_DiskCell):
    """Whether the saved file starts with a byte order mark, which editors keep out of their buffers."""

    __slots__ = ()

    def __init__(self, store: Store, path: Path) -> None:
        super().__init__(store, path)
        self.value = _starts_with_bom(store.file_system, path)

    def _loads_the_same(self) -> bool:
        return bool(_starts_with_bom(self.store.file_system, self.path) == self.value)


class SpellingCell(PathCell):
    """The `disk_spelling` of a path, as a string, since Windows' paths are equal whatever their case."""

    __slots__ = ("folder_stamp",)

    def __init__(self, store: Store, path: Path) -> None:
        super().__init__(store, path)
        self.folder_stamp = store.file_system.stamp(path.parent)
        self.value = str(disk_spelling(path))

    def is_unchanged(self) -> bool:
        stamp = self.store.file_system.stamp(self.path.parent)
        if stamp is not None and stamp == self.folder_stamp:
            return True
        self.folder_stamp = stamp
        return bool(str(disk_spelling(self.path)) == self.value)


class StampCell(PathCell):
    """When a file was last written, and its size. It stands in for a content that we do not keep."""

    __slots__ = ()

    def __init__(self, store: Store, path: Path) -> None:
        super().__init__(store, path)
        self.value = self._time_and_size()

    def is_unchanged(self) -> bool:
        return bool(self._time_and_size() == self.value)

    def _time_and_size(self) -> tuple[int, int] | None:
        status = self.store.file_system.status(self.path)
        if status is None:
            return None
        return status.st_mtime_ns, status.st_size


_CELL_CLASSES = (RootsCell, FileTypeCell, ListingCell, SourceCell, ByteOrderMarkCell, SpellingCell, StampCell)


def look_at(store: Store, path: Path) -> None:
    """Look at the inputs of one path and of the links to it, and outdate what was made of those that have changed."""
    for same_file in (path, *store.links.get(path, ())):
        for cell_class in _CELL_CLASSES:
            cell = store.inputs.get((cell_class, same_file))
            if cell is not None:
                cell.look()


def decoded(content: bytes) -> Content:
    """The text of a file's bytes, with the reason if they are not UTF-8."""
    try:
        return Content(content.decode())
    except UnicodeDecodeError as error:
        valid_text = content[: error.start].decode("utf-8-sig")
        message = f"This file is not UTF-8: the byte 0x{content[error.start]:02X} is invalid. Save it as UTF-8."
        return Content(content.decode(errors="replace"), ReadError("unreadable-file", message, len(valid_text)))


def _read_file(file_system: FileSystem, path: Path) -> Content | None:
    """A file's text, with the reason if it could not be read in full. None if the path is no regular file."""
    status = file_system.status(path)
    if status is None or not stat.S_ISREG(status.st_mode):
        return None
    if status.st_size > _MAX_BYTES_PER_CHARACTER * limits.MAX_CHARACTERS:
        return Content("", ReadError("limit-exceeded", f"{limits.TOO_LARGE}. The file is not checked."))
    try:
        return decoded(file_system.read_bytes(path))
    except OSError as error:
        return Content("", ReadError("unreadable-file", f"This file cannot be read: {error.strerror}."))


def _starts_with_bom(file_system: FileSystem, path: Path) -> bool:
    content = _read_file(file_system, path)
    return content is not None and content.text.startswith(BYTE_ORDER_MARK)
