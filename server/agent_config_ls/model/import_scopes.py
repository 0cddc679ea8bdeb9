"""Scopes for dotted Python paths, one reference for each segment."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from agent_config_ls.syntax.tree import Scalar

from .files import Files
from .findings import Finding, Severity
from .python_imports import NAMED_IN_PYTHON, Module, find_attribute, python_module, submodule, submodule_names
from .symbols import Reference, Scope, Symbol, file_symbol
from .wording import code, nearest

# Compiled modules, which can be imported and not read.
_BINARY_MODULE = r"(?:\.[\w-]+)?\.(?:so|pyd|pyc|pyx)"


class ImportPaths:
    """How a framework imports: from which folders, and what it does when a name is not there."""

    def __init__(self, files: Files, roots: Iterable[Path], severity: Severity, consequence: str) -> None:
        self.files, self.roots, self.severity, self.consequence = files, tuple(roots), severity, consequence

    def references(self, scalar: Scalar, separator: str = ".") -> Iterator[Reference]:
        """The segments of `a.b.name`, or with a colon as separator of `a.b:name`, up to the first unknown one."""
        holders = [Module(None, root) for root in self.roots]
        segments = list(re.finditer(r"(?<![^.:])[^.:]*", scalar.value))
        for segment in segments:
            dotted, is_last = scalar.value[: max(segment.start() - 1, 0)], segment is segments[-1]
            is_attribute = is_last and scalar.value[segment.start() - 1 : segment.start()] == separator
            scope = MemberScope(
                self, dotted, holders, is_attribute, offers_modules=separator == "." or not is_attribute
            )
            yield Reference(scalar, scope, segment.span())
            if not (holders := scope.modules(segment[0])):
                return


class MemberScope(Scope):
    """The submodules or attributes of a module. A plain folder may be one of several that share its name."""

    rule = "unknown-python-name"

    def __init__(
        self, paths: ImportPaths, dotted: str, holders: list[Module], is_attribute: bool, offers_modules: bool
    ) -> None:
        self.paths, self.files, self.dotted, self.holders = paths, paths.files, dotted, holders
        self.is_attribute, self.offers_modules = is_attribute, offers_modules
        self.severity, self.consequence = paths.severity, paths.consequence
        self.file = holders[0].file

    def modules(self, name: str) -> list[Module]:
        # A module of the standard library may be loaded already, and then beats a local file.
        if not self.dotted and name in sys.stdlib_module_names:
            return []
        found = [submodule(self.files, holder.folder, name) for holder in self.holders if holder.folder]
        modules = [module for module in found if module]
        return [module for module in modules if module.file][:1] or modules

    def find(self, name: str) -> Symbol | None:
        if self.is_attribute:
            defined = self.file and find_attribute(self.files, self.paths.roots, self.file, name)
            return defined.symbol(name) if defined else None
        for module in self.modules(name):
            symbol = file_symbol("module", name, module.file or module.folder or Path())
            symbol.rename_refusal = NAMED_IN_PYTHON
            return symbol
        return None

    def candidates(self, typed: str) -> Iterator[Symbol]:
        if self.is_attribute and self.file:
            for name, bindings in python_module(self.files, self.file).bindings.items():
                defined = find_attribute(self.files, self.paths.roots, self.file, name)
                if defined and not name.startswith("_") and (defined.binding.module is None or not bindings[-1].module):
                    yield defined.symbol(name)
        folders = [holder.folder for holder in self.holders if holder.folder and self.offers_modules]
        for name in dict.fromkeys(name for folder in folders for name in submodule_names(self.files, folder)):
            yield Symbol("module", name)

    def may_exist(self, name: str) -> bool:
        """A first segment may be installed, and so may a package that shares its name with a plain folder."""
        if not self.dotted:
            return True
        if self.file is None:
            return not any(self._holds_python(holder.folder) for holder in self.holders if holder.folder)
        folder = self.holders[0].folder
        if folder and any(
            re.fullmatch(re.escape(name) + _BINARY_MODULE, file) for file in self.files.listing(folder).files
        ):
            return True
        module = python_module(self.files, self.file)
        if self.is_attribute:
            return module.is_open
        return module.tree is None or "__path__" in module.source.text or "sys.modules" in module.source.text

    def _holds_python(self, folder: Path) -> bool:
        return any(name.endswith(".py") for name in self.files.listing(folder).files)

    def unresolved_finding(self, reference: Reference) -> Finding:
        name, holder = reference.name, code(self.dotted)
        if self.is_attribute and self.modules(name):
            return self.make_finding(
                reference, f"{code(name)} is a module, and the path must end in something inside it."
            )
        wanted = [symbol.name for symbol in self.candidates(name) if (symbol.kind != "module") == self.is_attribute]
        if self.is_attribute:
            return self.make_finding(reference, f"The module {holder} defines no {code(name)}.", nearest(name, wanted))
        if self.file and python_module(self.files, self.file).binding(name):
            return self.make_finding(
                reference, f"{code(name)} is not a module, and only the last part may be inside one."
            )
        return self.make_finding(reference, f"There is no module {code(name)} in {holder}.", nearest(name, wanted))
