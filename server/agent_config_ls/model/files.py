"""The only way to read files: a view that records what was read, so that results can be cached."""

from __future__ import annotations

import stat
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple, cast

from agent_config_ls.syntax.document import Document, Language
from agent_config_ls.syntax.live_trees import live_tree
from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.yaml_expansion import expand_aliases

from .cells import Cell, Computed, Input, Search, Unfinished
from .file_system import Listing
from .inputs import (
    NO_PATH,
    ByteOrderMarkCell,
    FileTypeCell,
    ListingCell,
    PathCell,
    RootsCell,
    SourceCell,
    SpellingCell,
    StampCell,
)
from .paths import link_target
from .shares import is_on_foreign_share
from .spellings import has_other_spellings
from .steps import Steps, in_one_step
from .store import Store

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# No file can have this name.
_NOWHERE = Path("\0")


class Files:
    """A view of the files and open buffers. What it reads is recorded for its `reader`, if it has one.

    A result may keep its view and read more later, as a lazy analysis does. What it reads must
    never depend on that result, or the two would depend on each other. So nothing cached reads an analysis.
    """

    __slots__ = ("reader", "store")

    def __init__(self, store: Store, reader: Computed | None = None) -> None:
        self.store = store
        self.reader = reader

    def memo(self, compute: Callable[[Files, *Arguments], T], *arguments: *Arguments) -> T:
        """`compute(files, *arguments)`, reused until something that it read changes."""
        key = (compute, arguments)
        cell = self.store.results.get(key)
        try:
            if cell is None or not cell.is_current():
                cell = self._compute(compute, arguments)
        except Unfinished:
            self._give_up()
            raise
        self._record(cell)
        return cast(T, cell.value)

    def search(self, find: Callable[[Files, *Arguments], Steps[T]], *arguments: *Arguments) -> T:
        """A `memo` for work that reads many files. `find` yields after each, so that other work can take a turn.

        A new result that equals the old one outdates nothing. So it must be plain data: no view and no node of a tree.
        """
        cell = self._search_cell(find, arguments)
        try:
            cell.update()
        except Unfinished:
            self._give_up()
            raise
        self._record(cell)
        return cast(T, cell.value)

    def search_in_steps(self, find: Callable[[Files, *Arguments], Steps[T]], *arguments: *Arguments) -> Steps[T]:
        """The same as `search`, for a caller that works in steps itself."""
        cell = self._search_cell(find, arguments)
        yield from cell.steps()
        self._record(cell)
        return cast(T, cell.value)

    def fact(self, compute: Callable[[Files, *Arguments], T], *arguments: *Arguments) -> T:
        """A `search` of one step. With one for each file, an edit that changes no fact starts no search again."""
        return cast(T, self.search(_find_fact, compute, arguments))

    @property
    def roots(self) -> tuple[Path, ...]:
        """The workspace folders."""
        return cast(tuple[Path, ...], self._input(RootsCell, NO_PATH).value)

    def is_file(self, path: Path) -> bool:
        """Whether a path is a regular file or an open buffer."""
        return bool(self._input(FileTypeCell, path).value == stat.S_IFREG)

    def is_dir(self, path: Path) -> bool:
        """Whether a path is a folder."""
        return bool(self._input(FileTypeCell, path).value == stat.S_IFDIR)

    def exists(self, path: Path) -> bool:
        """Whether anything is at a path."""
        return bool(self._input(FileTypeCell, path).value)

    def listing(self, folder: Path) -> Listing:
        """The names in a folder; none if it cannot be read."""
        return cast(Listing, self._input(ListingCell, folder).value)

    def source(self, path: Path) -> Source | None:
        """A file's source, from its open buffer if it has one. None if the path is no file."""
        return cast(SourceCell, self._input(SourceCell, path)).source()

    def text(self, path: Path) -> str:
        """A file's text, or an empty string if the path is no file."""
        source = self.source(path)
        if source is None:
            return ""
        return source.text

    def uncached_bytes(self, path: Path) -> bytes:
        """The content of a file on disk, of any size. It is read at each call, and may raise `OSError`."""
        self.depend_on(path)
        return self.store.file_system.read_bytes(path)

    def depend_on(self, path: Path) -> None:
        """Count a file as read, so that writing to it outdates the reader."""
        self._input(StampCell, path)

    def real_path(self, path: Path) -> Path:
        """A path with every symbolic link resolved."""
        if is_on_foreign_share(path):
            return path
        return self.store.file_system.real_path(path)

    def canonical(self, path: Path) -> Path:
        """A file's path with the links among its folders resolved."""
        return self.spelling(self.real_path(path.parent) / path.name)

    def spelling(self, path: Path) -> Path:
        """A path as the disk spells it. Where that ignores case, a framework may reach it under another spelling."""
        if is_on_foreign_share(path) or not has_other_spellings(path):
            return path
        return Path(self._input(SpellingCell, path).value)

    def is_misspelt(self, folder: Path, path: Path) -> bool:
        """Whether the disk spells a path otherwise below a folder. Imports and the keys from a scan mind that."""
        spelt = self.spelling(path)
        depth = len(folder.parts)
        return spelt is not path and spelt.parts[depth:] != path.parts[depth:]

    def is_named(self, path: Path, *names: str) -> bool:
        """Whether a framework gets this file or folder by opening one of some names in the folder that holds it."""
        if path.name in names:
            return True
        own_name = path.name.lower()
        for name in names:
            # A file's language goes by its exact suffix.
            if name.lower() == own_name and name.endswith(path.suffix) and self.spelling(path.with_name(name)) == path:
                return True
        return False

    def forget_text(self, path: Path) -> None:
        """Free the memory of a text that is unlikely to be needed again."""
        cell = self.store.inputs.get((SourceCell, path))
        if isinstance(cell, SourceCell):
            cell.forget()

    def has_bom(self, source: Source) -> bool:
        """Whether a file starts with a byte order mark, in its buffer or on disk."""
        return source.has_bom or bool(self._input(ByteOrderMarkCell, source.path).value)

    def document(self, path: Path, language: Language = "yaml") -> Document:
        """The parsed file, or an empty document if the path is no file."""
        return self.memo(_parse, path, language)

    def parse(self, source: Source, language: Language, start: int = 0, end: int | None = None) -> Document:
        """The document for a part of a source, such as its front matter. It is not cached."""
        document = parse_document(source, language, start, end)
        if self.store.expands_aliases:
            return expand_aliases(document)
        return document

    def _input(self, cell_class: type[PathCell], path: Path) -> Input:
        if is_on_foreign_share(path):
            path = _NOWHERE
        key = (cell_class, path)
        cell = self.store.inputs.get(key)
        if cell is None or not cell.is_current():
            cell = cell_class(self.store, path)
            self.store.inputs[key] = cell
        self._record(cell)
        return cell

    def _compute(self, compute: Callable[[Files, *Arguments], T], arguments: tuple[*Arguments]) -> Computed:
        """A new cell for a memo, which takes the place of any old one."""
        key = (compute, arguments)
        old_cell = self.store.results.pop(key, None)
        if old_cell is not None:
            old_cell.discard()
        cell = Computed(self.store)
        try:
            cell.value = compute(Files(self.store, cell), *arguments)
        except Exception:
            cell.discard()
            raise
        self.store.results[key] = cell
        return cell

    def _search_cell(self, find: Callable[[Files, *Arguments], Steps[T]], arguments: tuple[*Arguments]) -> Search:
        key = (find, arguments)
        cell = self.store.results.get(key)
        if cell is None:
            cell = Search(self.store, partial(_start_search, find, arguments))
            self.store.results[key] = cell
        return cast(Search, cell)

    def _record(self, cell: Cell) -> None:
        if self.reader is not None:
            self.reader.record(cell)

    def _give_up(self) -> None:
        """Outdate the result that holds this view, since a pause may have left it half done."""
        if self.reader is not None:
            self.reader.outdate()


def _start_search(find: Callable[..., Steps[T]], arguments: tuple[Any, ...], cell: Search) -> Steps[T]:
    return find(Files(cell.store, cell), *arguments)


def _find_fact(files: Files, compute: Callable[..., Any], arguments: tuple[Any, ...]) -> Steps[Any]:
    return in_one_step(partial(compute, files, *arguments))


def _parse(files: Files, path: Path, language: Language) -> Document:
    source = files.source(path)
    if source is None:
        return files.parse(Source(path, ""), language)
    if source.path != path:
        return files.document(source.path, language)
    is_open = link_target(path) in files.store.buffers
    if not is_open or files.store.expands_aliases:
        return files.parse(source, language)
    trees = files.store.live_trees.setdefault(path, {})
    if language not in trees:
        trees[language] = live_tree(language)
    tree = trees[language]
    if tree is None:
        return files.parse(source, language)
    return tree.read(source)
