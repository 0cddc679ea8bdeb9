"""The only way to read files: a view that records what was read, so that results can be cached."""

from __future__ import annotations

import stat
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, TypeVarTuple, cast

from agent_config_ls.syntax.document import Document, Language
from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.yaml_expansion import expand_aliases
from agent_config_ls.syntax.yaml_splice import LiveYaml

from .inputs import ByteOrderMarkCell, FileTypeCell, Listing, ListingCell, SourceCell
from .paths import link_target
from .store import Cell, Store

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Files(Cell):
    """A view of the files and open buffers, which is also the cache cell of the result computed through it.

    A result may keep its view and read more later, as a lazy analysis does. What it reads must
    never depend on that result, or the two would depend on each other. So nothing cached reads an analysis.
    """

    __slots__ = ("may_be_stale", "reads")

    def __init__(self, store: Store, may_be_stale: bool = False) -> None:
        super().__init__(store)
        self.may_be_stale = may_be_stale
        # An ordered set: the cells are checked in the order in which they were read.
        self.reads: dict[Cell, None] = {}

    def is_unchanged(self) -> bool:
        if self.may_be_stale and self.store.allows_stale:
            return True
        return all(cell.is_current() for cell in self.reads)

    def memo(self, compute: Callable[[Files, *Arguments], T], *arguments: *Arguments) -> T:
        """`compute(files, *arguments)`, reused until something that it read changes."""
        return self._cached(compute, arguments, may_be_stale=False)

    def memo_allowing_stale(self, compute: Callable[[Files, *Arguments], T], *arguments: *Arguments) -> T:
        """A `memo` for a result that reads too many files to check on each keystroke. It is checked soon after.

        As the result may lag, it must hold no YAML nodes, which move when their file is edited.
        """
        return self._cached(compute, arguments, may_be_stale=True)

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
        return cast(Source | None, self._input(SourceCell, path).value)

    def text(self, path: Path) -> str:
        """A file's text, or an empty string if the path is no file."""
        source = self.source(path)
        if source is None:
            return ""
        return source.text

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

    def project_root(self, path: Path) -> Path:
        """The innermost workspace folder that holds a file. For a loose file, its repository or its own folder."""
        roots = [root for root in self.store.roots if path.is_relative_to(root)]
        if roots:
            return max(roots, key=lambda root: len(root.parts))
        for folder in path.parents:
            if self.exists(folder / ".git"):
                return folder
        return path.parent

    def _input(self, cell_class: Callable[[Store, Path], Cell], path: Path) -> Cell:
        key = (cell_class, path)
        cell = self.store.cells.get(key)
        if cell is None or not cell.is_current():
            cell = cell_class(self.store, path)
            self.store.cells[key] = cell
        self.reads[cell] = None
        return cell

    def _cached(self, compute: Callable[[Files, *Arguments], T], arguments: tuple[*Arguments], may_be_stale: bool) -> T:
        key = (compute, arguments)
        cell = self.store.cells.get(key)
        if cell is None or not cell.is_current():
            cell = Files(self.store, may_be_stale)
            cell.value = compute(cell, *arguments)
            self.store.cells[key] = cell
        self.reads[cell] = None
        return cast(T, cell.value)


def _parse(files: Files, path: Path, language: Language) -> Document:
    source = files.source(path) or Source(path, "")
    is_open = link_target(path) in files.store.buffers
    if language == "yaml" and is_open and not files.store.expands_aliases:
        live_tree = files.store.live_trees.setdefault(path, LiveYaml())
        return live_tree.read(source)
    return files.parse(source, language)
