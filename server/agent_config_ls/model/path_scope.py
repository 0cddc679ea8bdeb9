"""A scope for relative paths to files and folders."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from .files import Files
from .findings import Finding
from .store import canonical, real_path
from .symbols import Reference, Scope, Symbol, file_symbol
from .walk import SKIPPED_FOLDERS
from .wording import code, nearest


class PathScope(Scope):
    """Paths that start at the first of `bases` that has them. A subclass narrows `opened`."""

    kind = "path"

    def __init__(self, files: Files, bases: Iterable[Path], lists_files: bool = False) -> None:
        self.files, self.bases, self.lists_files = files, list(bases), lists_files

    def definition_path(self, path: Path) -> Path | None:
        """What go-to-definition opens for a path; None if the path will not do."""
        return path if self.files.exists(path) else None

    def find(self, name: str) -> Symbol | None:
        for base in self.bases:
            path = base / name
            if target := self.definition_path(canonical(path) if self.files.is_file(path) else real_path(path)):
                return file_symbol(self.kind, name, target)
        return None

    def candidates(self, typed: str) -> Iterator[Symbol]:
        """The entries of the folder typed so far, in the style that it was typed in."""
        lead = typed[: typed.rfind("/") + 1]
        for base in self.bases:
            listing = self.files.listing(base / lead)
            folders = [name for name in (*listing.folders, *listing.links) if name not in SKIPPED_FOLDERS]
            yield from (Symbol("folder", lead + name) for name in folders)
            yield from (Symbol("file", lead + name) for name in listing.files if self.lists_files)

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        name = reference.name.rstrip("/")
        meant = nearest(name, [symbol.name for symbol in self.candidates(name) if self.find(symbol.name)])
        return self.make_finding(reference, self.describe_missing(reference.name), meant)

    def describe_missing(self, name: str) -> str:
        return f"There is no {self.kind} {code(name)}."

    def name_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> str | None:
        name = reference.name
        base = next((base for base in self.bases if self.files.exists(base / name)), None)
        if base is None or Path(name).is_absolute():
            return None
        old = Path(os.path.normpath(base / name))
        if Path(os.path.normpath(moved(base) / name)) == moved(old):
            return None
        new = Path(os.path.relpath(moved(old), moved(base))).as_posix()
        return ("./" if name.startswith("./") and not new.startswith("..") else "") + new + "/" * name.endswith("/")
