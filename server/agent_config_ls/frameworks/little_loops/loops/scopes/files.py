"""The scopes of names that stand for files: parents, sub-loops and libraries."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import WARNING, Finding, Fix, NewFile
from agent_config_ls.model.paths import relative_name
from agent_config_ls.model.symbols import Reference, Scope, Symbol, file_symbol
from agent_config_ls.model.typos import KnownNames
from agent_config_ls.model.wording import code
from agent_config_ls.model.writing import block_lines
from agent_config_ls.syntax.source import Source

from ..catalog.constants import REFUSED
from ..locate.lookup import LOOP_SUFFIXES, FileLookup
from ..locate.loop_files import loop_files
from ..locate.project import Project
from ..resolve.loop import Loop
from .hovers import describe_loop

# Gives the path that any path has once files have moved.
Moved = Callable[[Path], Path]

# A name for which we offer to create a file, such as `shared/base-loop`.
_CREATABLE_NAME = re.compile(r"\w[\w-]*(?:/\w[\w-]*)*")


class _FileNames(NamedTuple):
    """The `names` of a scope's files, and the same by what is left without folders and suffix."""

    names: KnownNames
    names_by_stem: dict[str, list[str]]


class FileScope(Scope):
    """Names of files, which are looked up from the folder of `referring_file`."""

    consequence = REFUSED

    def __init__(self, lookup: FileLookup, referring_file: Path) -> None:
        self.lookup = lookup
        self.referring_file = referring_file
        self.folder = referring_file.parent

    def path_of(self, name: str) -> Path | None:
        """The file or folder that a name leads to, or None if it leads nowhere."""
        raise NotImplementedError

    def name_of(self, relative_path: str) -> str:
        """How the file at a relative path is named in this scope."""
        return relative_path

    def is_candidate(self, path: Path) -> bool:
        """Whether a file is worth offering."""
        return path != self.referring_file

    def find(self, name: str) -> Symbol | None:
        path = self.path_of(name)
        if path is None or self.lookup.is_folder(path):
            return None
        return file_symbol(self.kind, name, path, partial(describe_loop, self.lookup, path))

    def candidates(self, typed: str) -> Iterator[Symbol]:
        """The project's own files, and then the built-in ones that none of those hides."""
        hidden = set(self.unusable_names)
        for symbol in self._candidates_among(loop_files(self.lookup.files, self.folder), self.folder, summary=""):
            hidden.add(symbol.name)
            yield symbol
        built_ins = self.lookup.built_ins
        for symbol in self._candidates_among(built_ins.paths(), built_ins.folder, summary="built in"):
            if symbol.name not in hidden:
                yield symbol

    def check(self, reference: Reference) -> Finding | None:
        path = self.path_of(reference.name)
        if path is None:
            return self.unresolved_finding(reference)
        if self.lookup.is_folder(path):
            message = (
                f"{code(reference.name)} is first tried as a path, which leads to a directory. {REFUSED} "
                "Write the file's path, with `.yaml`."
            )
            return Finding(self.rule, self.severity, reference.scalar.span, message)
        return None

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        name = reference.name
        problem = f"There is no {self.kind} {code(name)}."
        stem = name.removesuffix(".yaml").removesuffix(".yml")
        yml_name = f"{stem}.yml"
        if self.lookup.files.is_file(self.folder / yml_name):
            advice = f"{code(yml_name)} is not read: rename it to end in `.yaml`."
            return self.make_finding(reference, problem, advice=advice)
        same_stem = self._files.names_by_stem.get(Path(stem).name, [])
        usable = (other for other in same_stem if other not in self.unusable_names)
        suggestion = next(usable, None) or self.known_names.nearest(name, self.unusable_names)
        return self.make_finding(reference, problem, suggestion)

    @cached_property
    def known_names(self) -> KnownNames:
        return self._files.names

    @property
    def unusable_names(self) -> tuple[str, ...]:
        return (self.name_of(self.referring_file.name),)

    @property
    def _files(self) -> _FileNames:
        return self.lookup.files.memo(_file_names, type(self), self.lookup.project, self.folder)

    def _candidates_among(self, paths: Iterable[Path], folder: Path, summary: str) -> Iterator[Symbol]:
        for path in paths:
            if self.is_candidate(path):
                name = self.name_of(path.relative_to(folder).as_posix())
                yield Symbol(self.kind, name, summary=summary)

    def _path_lost_by_move(self, name: str, moved: Moved, suffixes: tuple[str, ...]) -> Path | None:
        """The new path of a file that is named from this scope's folder, with one of the suffixes left out.

        It is None if the name still leads to the file after the move, or never led to one from this folder.
        """
        for old_path in _paths_with_suffixes(self.folder, name, suffixes):
            if not self.lookup.files.is_file(old_path):
                continue
            new_folder = moved(self.referring_file).parent
            new_path = moved(old_path)
            if new_path in _paths_with_suffixes(new_folder, name, suffixes):
                return None
            return new_path
        return None


class LoopScope(FileScope):
    """The loops that a `from` may name."""

    kind = "loop"
    rule = "unknown-loop"

    def path_of(self, name: str) -> Path | None:
        return self.lookup.find_loop(name, self.folder)

    def name_of(self, relative_path: str) -> str:
        return relative_path.removesuffix(".yaml").removesuffix(".fsm")

    def extra_fixes(self, reference: Reference) -> Iterator[Fix]:
        name = reference.name
        if not _CREATABLE_NAME.fullmatch(name) or self.lookup.files.is_file(self.folder / f"{name}.yml"):
            return
        loop = {"name": Path(name).name, "initial": "done", "states": {"done": {"terminal": True}}}
        file = _new_yaml_file(self.folder / f"{name}.yaml", loop, reference.scalar.source)
        yield Fix(f"Create the loop {code(name)}", new_files=(file,))

    def name_after_move(self, reference: Reference, moved: Moved) -> str | None:
        name = reference.name
        root = self.lookup.project.root
        if self.lookup.files.is_file(root / name):
            return _path_from_root_after_move(name, root, moved)
        new_path = self._path_lost_by_move(name, moved, LOOP_SUFFIXES)
        if new_path is None:
            return None
        new_folder = moved(self.referring_file).parent
        if new_path.suffix == ".yaml" and self._short_names_work_from(new_folder, moved):
            return self.name_of(relative_name(new_path, new_folder))
        return relative_name(new_path, moved(root))

    def _short_names_work_from(self, new_folder: Path, moved: Moved) -> bool:
        """Whether a file in this folder can name a loop from there, and needs no path from the project's root."""
        return True


class SubLoopScope(LoopScope):
    """The loops that a state's `loop` may name.

    Validation looks for one from the caller's folder, but a run looks from the loops folder.
    """

    def is_candidate(self, path: Path) -> bool:
        return path != self.referring_file and path.parent.name != "lib"

    def check(self, reference: Reference) -> Finding | None:
        finding = super().check(reference)
        if finding is not None:
            return finding
        name = reference.name
        project = self.lookup.project
        if self.folder == project.loops_folder or self.lookup.find_loop(name, project.loops_folder):
            return None
        path_from_root = relative_name(self.path_of(name) or project.root, project.root)
        message = (
            f"{code(name)} passes validation, but a run looks for it in `loops_dir` itself, and fails. "
            f"The path {code(path_from_root)} works for both."
        )
        return Finding(self.rule, WARNING, reference.span, message, (reference.change_to(path_from_root),))

    def path_from_root(self, name: str, moved: Moved) -> str | None:
        """A loop's path from the project's root, once files have moved. None for a built-in or an unknown name."""
        path = self.path_of(name)
        if path is None or self.lookup.built_ins.contains(path):
            return None
        return relative_name(moved(path), moved(self.lookup.project.root))

    def _short_names_work_from(self, new_folder: Path, moved: Moved) -> bool:
        return new_folder == moved(self.lookup.project.loops_folder)


class LibraryScope(FileScope):
    """The libraries that an `import` may list."""

    kind = "fragment library"
    rule = "unknown-library"

    def path_of(self, name: str) -> Path | None:
        return self.lookup.find_library(name, self.folder)

    def is_candidate(self, path: Path) -> bool:
        if self.lookup.built_ins.contains(path):
            return path.parent.name == "lib" and bool(self.lookup.document(path).root.get("fragments"))
        return path != self.referring_file and "fragments" in self.lookup.files.text(path)

    def extra_fixes(self, reference: Reference) -> Iterator[Fix]:
        name = reference.name
        stem = name.removesuffix(".yaml")
        is_saved_as_yml = self.lookup.files.is_file(self.folder / f"{stem}.yml")
        if stem == name or is_saved_as_yml or not _CREATABLE_NAME.fullmatch(stem):
            return
        file = _new_yaml_file(self.folder / name, {"fragments": {}}, reference.scalar.source)
        yield Fix(f"Create the fragment library {code(name)}", new_files=(file,))

    def name_after_move(self, reference: Reference, moved: Moved) -> str | None:
        new_path = self._path_lost_by_move(reference.name, moved, suffixes=("",))
        if new_path is None:
            return None
        return relative_name(new_path, moved(self.referring_file).parent)


def scope_of_import(loop: Loop, name: str) -> LibraryScope:
    """The scope of one name that a loop imports. As in `Loop.library_path`, a base falls back on the loops folder."""
    lookup = loop.lookup
    if loop.missing_keys and lookup.find_library(name, loop.path.parent) is None:
        return LibraryScope(lookup, lookup.project.loops_folder / loop.path.name)
    return LibraryScope(lookup, loop.path)


def _new_yaml_file(path: Path, content: object, like: Source) -> NewFile:
    """A new file with the indentation and the line ends of another."""
    return NewFile(path, "".join(line + like.newline for line in block_lines(content, like)))


def _file_names(files: Files, scope_class: type[FileScope], project: Project, folder: Path) -> _FileNames:
    """The names that a kind of scope offers to the files of a folder, their own among them."""
    scope = scope_class(FileLookup(files, project), folder / "no such file")
    names = [symbol.name for symbol in scope.candidates("")]
    names_by_stem: dict[str, list[str]] = {}
    for name in names:
        names_by_stem.setdefault(Path(name.removesuffix(".yaml")).name, []).append(name)
    return _FileNames(KnownNames(names), names_by_stem)


def _path_from_root_after_move(name: str, root: Path, moved: Moved) -> str | None:
    """The new form of a name that is absolute or a path from the project's root, or None if it still works."""
    new_path = moved(_normalised(root / name))
    if _normalised(moved(root) / name) == new_path:
        return None
    if Path(name).is_absolute():
        return new_path.as_posix()
    return relative_name(new_path, moved(root))


def _paths_with_suffixes(folder: Path, name: str, suffixes: tuple[str, ...]) -> list[Path]:
    return [_normalised(folder / f"{name}{suffix}") for suffix in suffixes]


def _normalised(path: Path) -> Path:
    return Path(os.path.normpath(path))
