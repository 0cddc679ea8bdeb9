"""The only way to read files: a view that records what was read, so that results can be cached."""

from __future__ import annotations

import stat
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, TypeVarTuple, cast

from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.tree import Document, Language
from agent_config_ls.syntax.yaml_splice import LiveYaml

from .store import Cell, KindCell, Listing, ListingCell, MarkCell, SourceCell, Store, link_target

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Files(Cell):
    """A view is also the cache cell of the result that was computed through it.

    A result may keep its view and read more later, as a lazy analysis does. Nothing may be cached
    that depends on such a result, or two of them could depend on each other.
    """

    __slots__ = ("is_survey", "reads")

    def __init__(self, store: Store, is_survey: bool = False) -> None:
        super().__init__(store)
        self.is_survey = is_survey
        self.reads: dict[Cell, None] = {}

    def holds(self) -> bool:
        if self.is_survey and not self.store.checks_surveys:
            return True
        return all(cell.is_current() for cell in self.reads)

    def memo(self, compute: Callable[[Files, *Arguments], T], *arguments: *Arguments) -> T:
        """`compute(files, *arguments)`, reused until something that it read changes."""
        return self._computed(compute, arguments, is_survey=False)

    def memo_allowing_stale(self, compute: Callable[[Files, *Arguments], T], *arguments: *Arguments) -> T:
        """A memo that reads very many files, so that a keystroke may use it unchecked and check it afterwards.

        As it may lag, its result must hold no YAML nodes, which move when their file is edited.
        """
        return self._computed(compute, arguments, is_survey=True)

    def is_file(self, path: Path) -> bool:
        return bool(self._input(KindCell, path).value == stat.S_IFREG)

    def is_dir(self, path: Path) -> bool:
        return bool(self._input(KindCell, path).value == stat.S_IFDIR)

    def exists(self, path: Path) -> bool:
        return bool(self._input(KindCell, path).value)

    def listing(self, folder: Path) -> Listing:
        return cast(Listing, self._input(ListingCell, folder).value)

    def source(self, path: Path) -> Source | None:
        """None if the path is no file."""
        return cast(Source | None, self._input(SourceCell, path).value)

    def text(self, path: Path) -> str:
        return source.text if (source := self.source(path)) else ""

    def has_bom(self, source: Source) -> bool:
        return source.has_bom or bool(self._input(MarkCell, source.path).value)

    def document(self, path: Path, language: Language = "yaml") -> Document:
        """The parsed file; an empty document if there is none."""
        return self.memo(_parse, path, language)

    def project_root(self, path: Path) -> Path:
        """The innermost workspace folder that holds a file. For a loose file, its repository or its own folder."""
        holders = [root for root in self.store.roots if path.is_relative_to(root)]
        if holders:
            return max(holders, key=lambda root: len(root.parts))
        return next((folder for folder in path.parents if self.exists(folder / ".git")), path.parent)

    def _input(self, kind: Callable[[Store, Path], Cell], path: Path) -> Cell:
        cell = self.store.cells.get((kind, path))
        if cell is None or not cell.is_current():
            cell = self.store.cells[kind, path] = kind(self.store, path)
        self.reads[cell] = None
        return cell

    def _computed(self, compute: Callable[[Files, *Arguments], T], arguments: tuple[*Arguments], is_survey: bool) -> T:
        key = (compute, arguments)
        cell = self.store.cells.get(key)
        if cell is None or not cell.is_current():
            cell = view = Files(self.store, is_survey)
            view.value = compute(view, *arguments)
            self.store.cells[key] = view
        self.reads[cell] = None
        return cast(T, cell.value)


def _parse(files: Files, path: Path, language: Language) -> Document:
    source, store = files.source(path) or Source(path, ""), files.store
    if language == "yaml" and link_target(path) in store.buffers:
        return store.live.setdefault(path, LiveYaml()).read(source)
    return parse_document(source, language)
