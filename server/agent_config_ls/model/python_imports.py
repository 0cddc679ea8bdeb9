"""Following Python imports through a project's files, without running them."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.syntax.python import Binding, Definition, PythonModule, signature
from agent_config_ls.syntax.source import Source, Span

from .description import Description, Quote
from .files import Files
from .symbols import Symbol
from .walk import SKIPPED_FOLDERS, project_files

_LONGEST_RE_EXPORT = 20


class Module(NamedTuple):
    """A package has a `folder`; one without `__init__.py` has no `file`."""

    file: Path | None
    folder: Path | None = None


class PythonName(NamedTuple):
    """Where a name gets its value."""

    module: PythonModule
    binding: Binding

    @property
    def span(self) -> Span:
        return self.module.span(self.binding.place)

    def describe(self) -> Description:
        value = self.binding.value
        if not isinstance(value, Definition):
            return [Quote(self.module.source.rest_of_line(self.span.start).text, "python")]
        docstring = ast.get_docstring(value)
        return [Quote(signature(value), "python"), *([Quote(docstring)] if docstring else [])]

    def symbol(self, name: str) -> Symbol:
        value = self.binding.value
        kind = "class" if isinstance(value, ast.ClassDef) else "function" if isinstance(value, Definition) else "value"
        summary = (ast.get_docstring(value) or "") if isinstance(value, Definition) else ""
        return Symbol(kind, name, self.span, self.describe, summary, rename_refusal=NAMED_IN_PYTHON)


NAMED_IN_PYTHON = "This name is defined in Python, where other code may use it. Rename it there."


def python_module(files: Files, path: Path) -> PythonModule:
    return files.memo(_parse, path)


def modules_mentioning(files: Files, folder: Path, *words: str) -> list[PythonModule]:
    """The Python files of a project whose text holds one of the words."""
    return files.memo_allowing_stale(_modules_mentioning, folder, words)


def submodule(files: Files, folder: Path, name: str) -> Module | None:
    """A package hides a module of the same name, and a module hides a plain folder."""
    if not name or any(character in name for character in "/\\"):
        return None
    inner = folder / name
    if files.is_file(inner / "__init__.py"):
        return Module(inner / "__init__.py", inner)
    if files.is_file(file := folder / f"{name}.py"):
        return Module(file)
    return Module(None, inner) if files.is_dir(inner) else None


def submodule_names(files: Files, folder: Path) -> list[str]:
    listing = files.listing(folder)
    names = [name.removesuffix(".py") for name in listing.files if name.endswith(".py")]
    names += [name for name in (*listing.folders, *listing.links) if name not in SKIPPED_FOLDERS]
    return [name for name in dict.fromkeys(names) if name.isidentifier() and not name.startswith("__")]


def find_module(files: Files, roots: Iterable[Path], dotted: str) -> Module | None:
    for root in roots:
        module: Module | None = Module(None, root)
        for name in dotted.split("."):
            module = submodule(files, module.folder, name) if module and module.folder else None
        if module:
            return module
    return None


def imported_module(files: Files, roots: Iterable[Path], importer: Path, written: str) -> Module | None:
    """The module that an import statement in `importer` names; `written` has leading dots if relative."""
    dotted = written.lstrip(".")
    level = len(written) - len(dotted)
    if not level:
        return find_module(files, roots, dotted)
    folder = importer.parents[min(level, len(importer.parents)) - 1]
    return find_module(files, [folder], dotted) if dotted else Module(folder / "__init__.py", folder)


def find_attribute(files: Files, roots: tuple[Path, ...], file: Path, name: str) -> PythonName | None:
    """A module's attribute, through re-exports as far as they stay inside the project."""
    found = None
    for _ in range(_LONGEST_RE_EXPORT):
        module = python_module(files, file)
        binding = module.binding(name)
        if binding is None:
            holders = (other for other in _star_imported(files, roots, module) if other.binding(name))
            if (holder := next(holders, None)) is None:
                break
            file = holder.source.path
            continue
        found = PythonName(module, binding)
        origin = imported_module(files, roots, file, binding.module) if binding.module and binding.attribute else None
        if origin is None or origin.file is None or binding.attribute is None:
            break
        file, name = origin.file, binding.attribute
    return found


def _star_imported(files: Files, roots: tuple[Path, ...], module: PythonModule) -> Iterator[PythonModule]:
    for written in reversed(module.star_imports):
        if (origin := imported_module(files, roots, module.source.path, written)) and origin.file:
            yield python_module(files, origin.file)


def _parse(files: Files, path: Path) -> PythonModule:
    return PythonModule(files.source(path) or Source(path, ""))


def _modules_mentioning(files: Files, folder: Path, words: tuple[str, ...]) -> list[PythonModule]:
    paths = files.store.progress("Reading Python files", project_files(files, folder, (".py",)))
    return [python_module(files, path) for path in paths if any(word in files.text(path) for word in words)]
