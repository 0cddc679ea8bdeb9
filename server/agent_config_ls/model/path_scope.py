"""A scope for relative paths to files and folders."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from .files import Files
from .findings import Finding
from .paths import relative_name
from .symbols import Reference, Scope, Symbol, file_symbol
from .typos import nearest
from .walk import SKIPPED_FOLDERS
from .wording import code


def folder_part(typed: str) -> str:
    """A typed path up to and with its last slash. On Windows that may be a backslash."""
    return typed.removesuffix(os.path.basename(typed))


class PathScope(Scope):
    """Paths that start at the first of `bases` that has them. A subclass can accept fewer, in `definition_path`.

    Completion offers folders, and with `lists_files` files too.
    """

    kind = "path"

    def __init__(self, files: Files, bases: Iterable[Path], lists_files: bool = False) -> None:
        self.files = files
        self.bases = list(bases)
        self.lists_files = lists_files

    def definition_path(self, path: Path) -> Path | None:
        """What go-to-definition opens for a path, or None if the framework would not accept the path."""
        if not self.files.exists(path):
            return None
        return path

    def describe_missing(self, name: str) -> str:
        """The first sentence of the finding for a path that is not accepted."""
        return f"There is no {self.kind} {code(name)}."

    def find(self, name: str) -> Symbol | None:
        for base in self.bases:
            path = base / name
            resolved = self.files.canonical(path) if self.files.is_file(path) else self.files.real_path(path)
            target = self.definition_path(resolved)
            if target is not None:
                return file_symbol(self.kind, name, self.files.spelling(target))
        return None

    def candidates(self, typed: str) -> Iterator[Symbol]:
        """The entries of the folder typed so far, each starting as that was typed."""
        typed_folder = folder_part(typed)
        for base in self.bases:
            listing = self.files.listing(base / typed_folder)
            for name in (*listing.folders, *listing.links):
                if name not in SKIPPED_FOLDERS:
                    yield Symbol("folder", typed_folder + name)
            if self.lists_files:
                for name in listing.files:
                    yield Symbol("file", typed_folder + name)

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        name = reference.name.rstrip("/")
        accepted = [symbol.name for symbol in self.candidates(name) if self.find(symbol.name)]
        return self.make_finding(reference, self.describe_missing(reference.name), nearest(name, accepted))

    def name_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> str | None:
        name = reference.name
        base = self._base_that_has(name)
        if base is None or Path(name).is_absolute():
            return None
        new_base = moved(base)
        new_target = moved(Path(os.path.normpath(base / name)))
        if Path(os.path.normpath(new_base / name)) == new_target:
            return None
        new_name = relative_name(new_target, new_base)
        if name.startswith("./") and not new_name.startswith("..") and not Path(new_name).is_absolute():
            new_name = "./" + new_name
        if name.endswith("/"):
            new_name += "/"
        return new_name

    def _base_that_has(self, name: str) -> Path | None:
        for base in self.bases:
            if self.files.exists(base / name):
                return base
        return None
