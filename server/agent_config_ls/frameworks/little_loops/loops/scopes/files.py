"""The scopes of names that stand for files: parents, sub-loops and libraries."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from agent_config_ls.model.editing import block_lines
from agent_config_ls.model.findings import WARNING, Finding, Fix, NewFile
from agent_config_ls.model.symbols import Reference, Scope, Symbol, file_symbol
from agent_config_ls.model.wording import code, nearest

from ..catalog.constants import REFUSED
from ..locate.lookup import LOOP_SUFFIXES, Lookup
from ..locate.loop_files import loop_files
from . import hovers as descriptions

_NEW_NAME = re.compile(r"\w[\w-]*(?:/\w[\w-]*)*")


class FileScope(Scope):
    """Names are looked up from the folder of `holder`."""

    consequence = REFUSED

    def __init__(self, lookup: Lookup, holder: Path) -> None:
        self.lookup, self.holder, self.folder = lookup, holder, holder.parent

    def path(self, name: str) -> Path | None:
        raise NotImplementedError

    def name_of(self, relative: str) -> str:
        return relative

    def suits(self, path: Path) -> bool:
        return path != self.holder

    def find(self, name: str) -> Symbol | None:
        path = self.path(name)
        if path is None or self.lookup.is_folder(path):
            return None
        return file_symbol(self.kind, name, path, partial(descriptions.of_loop, self.lookup, path))

    def candidates(self, typed: str) -> Iterator[Symbol]:
        built_ins = self.lookup.built_ins
        own = loop_files(self.lookup.files, self.folder)
        for folder, paths, summary in ((built_ins.folder, built_ins.paths(), "built in"), (self.folder, own, "")):
            for path in filter(self.suits, paths):
                yield Symbol(self.kind, self.name_of(path.relative_to(folder).as_posix()), summary=summary)

    def check(self, reference: Reference) -> Finding | None:
        name = reference.name
        path = self.path(name)
        if path is None:
            return self.unresolved_finding(reference)
        if self.lookup.is_folder(path):
            fault = f"{code(name)} is first tried as a path, which leads to a folder. Opening it raises."
            return Finding(self.rule, self.severity, reference.scalar.span, f"{fault} Write the file's whole path.")
        return None

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        name = reference.name
        names = [symbol.name for symbol in self.candidates(name)]
        stem = name.removesuffix(".yaml").removesuffix(".yml")
        same_file = (one for one in names if Path(one.removesuffix(".yaml")).name == Path(stem).name)
        meant = next(same_file, None) or nearest(name, names)
        is_yml = self.lookup.files.is_file(self.folder / f"{stem}.yml")
        advice = f"{code(f'{stem}.yml')} is not read: rename it to end in `.yaml`." if is_yml else ""
        return self.make_finding(reference, f"There is no {self.kind} {code(name)}.", None if is_yml else meant, advice)

    def _moved_name(self, name: str, moved: Callable[[Path], Path], suffixes: tuple[str, ...]) -> Path | None:
        """The new place of a file that is named from the holder's folder, if the name no longer leads there."""
        for suffix in suffixes:
            old = Path(os.path.normpath(self.folder / f"{name}{suffix}"))
            if self.lookup.files.is_file(old):
                folder = moved(self.holder).parent
                places = [Path(os.path.normpath(folder / f"{name}{ending}")) for ending in suffixes]
                return None if moved(old) in places else moved(old)
        return None


class ParentScope(FileScope):
    kind, rule = "loop", "unknown-loop"

    def path(self, name: str) -> Path | None:
        return self.lookup.loop(name, self.folder)

    def name_of(self, relative: str) -> str:
        return relative.removesuffix(".yaml").removesuffix(".fsm")

    def extra_fixes(self, reference: Reference) -> Iterator[Fix]:
        name, source = reference.name, reference.scalar.source
        if _NEW_NAME.fullmatch(name) and not self.lookup.files.is_file(self.folder / f"{name}.yml"):
            loop = {"name": Path(name).name, "initial": "done", "states": {"done": {"terminal": True}}}
            text = "".join(line + source.newline for line in block_lines(loop, source))
            yield Fix(f"Create the loop {code(name)}", new_files=(NewFile(self.folder / f"{name}.yaml", text),))

    def name_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> str | None:
        name, root = reference.name, self.lookup.home.root
        if self.lookup.files.is_file(root / name):
            new = moved(Path(os.path.normpath(root / name)))
            is_same = Path(os.path.normpath(moved(root) / name)) == new
            return None if is_same else new.as_posix() if Path(name).is_absolute() else _relative(new, moved(root))
        new_place, folder = self._moved_name(name, moved, LOOP_SUFFIXES), moved(self.holder).parent
        if new_place is None:
            return None
        if new_place.suffix == ".yaml" and self._can_start_at(folder, moved):
            return self.name_of(_relative(new_place, folder))
        return _relative(new_place, moved(root))

    def _can_start_at(self, folder: Path, moved: Callable[[Path], Path]) -> bool:
        return True


class SubLoopScope(ParentScope):
    """Validation looks from the caller's folder, but a run looks from the loops folder."""

    def suits(self, path: Path) -> bool:
        return path != self.holder and path.parent.name != "lib"

    def check(self, reference: Reference) -> Finding | None:
        name, home = reference.name, self.lookup.home
        found = super().check(reference)
        if found or self.folder == home.folder or self.lookup.loop(name, home.folder):
            return found
        whole = _relative(self.path(name) or home.root, home.root)
        fault = f"{code(name)} validates, but a run looks for it in the loops folder itself, and fails."
        message = f"{fault} The path {code(whole)} works for both."
        return Finding(self.rule, WARNING, reference.span, message, (reference.change_to(whole),))

    def whole_path(self, name: str, moved: Callable[[Path], Path]) -> str | None:
        """From the project's root, once files have moved; None for a built-in."""
        path = self.path(name)
        is_own = path and not self.lookup.built_ins.holds(path)
        return _relative(moved(path), moved(self.lookup.home.root)) if path and is_own else None

    def _can_start_at(self, folder: Path, moved: Callable[[Path], Path]) -> bool:
        return folder == moved(self.lookup.home.folder)


class LibraryScope(FileScope):
    kind, rule = "library", "unknown-library"

    def path(self, name: str) -> Path | None:
        return self.lookup.library(name, self.folder)

    def suits(self, path: Path) -> bool:
        if self.lookup.built_ins.holds(path):
            return path.parent.name == "lib" and bool(self.lookup.document(path).root.get("fragments"))
        return path != self.holder and "fragments" in self.lookup.files.text(path)

    def name_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> str | None:
        new_place = self._moved_name(reference.name, moved, ("",))
        return _relative(new_place, moved(self.holder).parent) if new_place else None


def _relative(path: Path, folder: Path) -> str:
    return Path(os.path.relpath(path, folder)).as_posix()
