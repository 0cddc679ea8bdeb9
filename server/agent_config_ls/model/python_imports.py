"""Following Python imports through a project's files, without running them."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.syntax.python import Binding, Definition, PythonModule, signature
from agent_config_ls.syntax.source import Source, Span

from .description import Description, Quote
from .files import Files
from .steps import Steps, map_in_steps
from .symbols import Symbol
from .walk import SKIPPED_FOLDERS, python_files_where
from .wording import code

# Why a name that Python makes in a way that we do not follow cannot be renamed.
NAMED_IN_PYTHON = "This name is defined in Python, in a way that a rename cannot follow. Change it there by hand."

_MAX_RE_EXPORTS = 20


class Module(NamedTuple):
    """Where a module lies. A package has a `folder`, and one without `__init__.py` has no `file`."""

    file: Path | None
    folder: Path | None = None


class PythonName(NamedTuple):
    """A module-level name, by the statement that gives it its value."""

    module: PythonModule
    binding: Binding

    @property
    def span(self) -> Span:
        """Where the name is written in that statement."""
        return self.module.span(self.binding.place)

    @property
    def name_span(self) -> Span:
        """The same as `span`, but of `a as b` in an import, only the `b`."""
        span = self.span
        return span._replace(start=max(span.end - len(self.binding.name), span.start))

    def describe(self) -> Description:
        """The hover: a definition's signature and docstring, or the line of any other statement."""
        value = self.binding.value
        if not isinstance(value, Definition):
            line = self.module.source.rest_of_line(self.span.start)
            return [Quote(line.text, "python")]
        blocks: Description = [Quote(signature(value), "python")]
        docstring = ast.get_docstring(value)
        if docstring:
            blocks.append(Quote(docstring))
        return blocks

    def symbol(self, name: str) -> Symbol:
        """The symbol for this name, which a re-export may have called `name`."""
        value = self.binding.value
        kind = "value"
        summary = ""
        if isinstance(value, Definition):
            kind = "class" if isinstance(value, ast.ClassDef) else "function"
            summary = ast.get_docstring(value) or ""
        symbol = Symbol(kind, name, self.name_span, self.describe, summary, is_python_name=True)
        if self.binding.module is not None and self.binding.attribute in (None, self.binding.name):
            symbol.rename_refusal = f"{code(name)} is imported from outside this project, so it cannot be renamed."
        return symbol


def python_module(files: Files, path: Path) -> PythonModule:
    """The parsed module at a path, which is empty if there is no such file."""
    return files.memo(_parse, path)


def modules_mentioning(files: Files, folder: Path, *words: str) -> list[PythonModule]:
    """The Python files of a project whose text holds one of the words."""
    return files.search(_modules_mentioning, folder, words)


def python_files_mentioning(files: Files, folder: Path, *words: str) -> Steps[list[Path]]:
    """The paths of the same files, for a caller that works in steps."""
    return files.search_in_steps(python_files_where, folder, _Mentions(words))


def submodule(files: Files, folder: Path, name: str) -> Module | None:
    """The module of a name in a folder, or None. As in Python, a package beats a file, and a file a plain folder."""
    if not name or "/" in name or "\\" in name:
        return None
    package = folder / name
    if files.is_file(package / "__init__.py") and not files.is_misspelt(folder, package):
        return Module(package / "__init__.py", package)
    file = folder / f"{name}.py"
    if files.is_file(file) and not files.is_misspelt(folder, file):
        return Module(file)
    if files.is_dir(package) and not files.is_misspelt(folder, package):
        return Module(None, package)
    return None


def submodule_names(files: Files, folder: Path) -> list[str]:
    """The names of the modules and packages in a folder, leaving out those such as `__init__`."""
    listing = files.listing(folder)
    names = [name.removesuffix(".py") for name in listing.files if name.endswith(".py")]
    names += [name for name in (*listing.folders, *listing.links) if name not in SKIPPED_FOLDERS]
    return [name for name in dict.fromkeys(names) if name.isidentifier() and not name.startswith("__")]


def find_module(files: Files, roots: Iterable[Path], dotted: str) -> Module | None:
    """The module at a dotted path under the first root that has it, or None."""
    for root in roots:
        module = _module_under(files, root, dotted)
        if module is not None:
            return module
    return None


def imported_module(files: Files, roots: Iterable[Path], importer: Path, written: str) -> Module | None:
    """The module that an import in the file `importer` names, or None. `written` has leading dots if relative."""
    dotted = written.lstrip(".")
    level = len(written) - len(dotted)
    if level == 0:
        return find_module(files, roots, dotted)
    folder = importer.parents[min(level, len(importer.parents)) - 1]
    if not dotted:
        return Module(folder / "__init__.py", folder)
    return find_module(files, [folder], dotted)


def find_attribute(
    files: Files, roots: tuple[Path, ...], file: Path, name: str, stops_at_alias: bool = False
) -> PythonName | None:
    """A module's attribute, followed through re-exports as far as they stay in the project. None if it has none.

    With `stops_at_alias`, they are followed only as far as the name stays the same.
    """
    attribute = None
    for _ in range(_MAX_RE_EXPORTS):
        module = python_module(files, file)
        binding = module.binding(name)
        if binding is None:
            exporter = _star_import_with(files, roots, module, name)
            if exporter is None:
                break
            file = exporter.source.path
            continue
        attribute = PythonName(module, binding)
        if not binding.module or not binding.attribute:
            break
        if stops_at_alias and binding.attribute != name:
            break
        origin = imported_module(files, roots, file, binding.module)
        if origin is None or origin.file is None:
            break
        file = origin.file
        name = binding.attribute
    return attribute


def may_have_any_name(files: Files, roots: tuple[Path, ...], file: Path) -> bool:
    """Whether a module may have attributes that `find_attribute` does not find."""
    module = python_module(files, file)
    for written in module.star_imports:
        origin = imported_module(files, roots, file, written)
        if origin is None or origin.file is None or python_module(files, origin.file).is_open:
            return True
    return module.may_make_names


def _module_under(files: Files, root: Path, dotted: str) -> Module | None:
    module: Module | None = Module(None, root)
    for name in dotted.split("."):
        if module is None or module.folder is None:
            return None
        module = submodule(files, module.folder, name)
    return module


def _star_import_with(files: Files, roots: tuple[Path, ...], module: PythonModule, name: str) -> PythonModule | None:
    """The last of a module's `import *` sources that binds a name, or None."""
    for written in reversed(module.star_imports):
        origin = imported_module(files, roots, module.source.path, written)
        if origin is not None and origin.file is not None:
            exporter = python_module(files, origin.file)
            if exporter.binding(name):
                return exporter
    return None


def _parse(files: Files, path: Path) -> PythonModule:
    return PythonModule(files.source(path) or Source(path, ""))


@dataclass(frozen=True)
class _Mentions:
    """The test whether a text holds one of some words."""

    words: tuple[str, ...]

    def __call__(self, text: str) -> bool:
        return any(word in text for word in self.words)


def _modules_mentioning(files: Files, folder: Path, words: tuple[str, ...]) -> Steps[list[PythonModule]]:
    paths = yield from python_files_mentioning(files, folder, *words)
    return (yield from map_in_steps(partial(python_module, files), paths))
