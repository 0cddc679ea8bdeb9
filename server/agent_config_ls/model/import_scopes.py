"""Scopes for dotted Python paths, with one reference for each segment."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from agent_config_ls.syntax.tree import Scalar

from .files import Files
from .findings import Edit, Finding, Severity
from .module_moves import moved_module_edit
from .python_imports import Module, find_attribute, python_module, submodule, submodule_names
from .symbols import FoundScope, Reference, Scope, Symbol, file_symbol
from .typos import nearest
from .wording import code

# The text between dots and colons, even if it is empty.
_SEGMENT = re.compile(r"(?<![^.:])[^.:]*")
# The ending of a compiled module, which can be imported and not read: `.cpython-311-darwin.so`.
_COMPILED_SUFFIX = r"(?:\.[\w-]+)?\.(?:so|pyd|pyc|pyx)"


class ImportPaths:
    """How a framework imports: from which folders, and what it does when a name is not there.

    With `is_confined`, only the project's own modules count, even if Python has one of the same name.
    """

    def __init__(
        self, files: Files, roots: Iterable[Path], severity: Severity, consequence: str, is_confined: bool = False
    ) -> None:
        self.files = files
        self.roots = tuple(roots)
        self.severity = severity
        self.consequence = consequence
        self.is_confined = is_confined

    def references(
        self, scalar: Scalar, separator: str = ".", part: tuple[int, int] | None = None
    ) -> Iterator[Reference]:
        """A reference for each segment of `a.b.name`, up to the first unknown one.

        `separator` is what stands before the attribute: a colon for paths such as `a.b:name`. `part` is where
        the path lies in the text, if it is not all of it.
        """
        parents = [Module(None, root) for root in self.roots]
        start, end = part or (0, len(scalar.value))
        path = scalar.value[start:end]
        segments = list(_SEGMENT.finditer(path))
        for segment in segments:
            before = path[: segment.start()]
            is_attribute = segment is segments[-1] and before.endswith(separator)
            # After a dot, the user may be on the way to a deeper module.
            offers_modules = separator == "." or not is_attribute
            scope = MemberScope(self, before[:-1], parents, is_attribute, offers_modules)
            yield Reference(scalar, scope, (start + segment.start(), start + segment.end()))
            parents = scope.modules(segment[0])
            if not parents:
                return


class MemberScope(Scope):
    """The submodules or the attributes of the module at the dotted path `parent_name`, which is empty at the top.

    There can be several `parents`, since plain folders of one name under different roots form one package.
    """

    rule = "unknown-python-name"

    def __init__(
        self, imports: ImportPaths, parent_name: str, parents: list[Module], is_attribute: bool, offers_modules: bool
    ) -> None:
        self.files = imports.files
        self.roots = imports.roots
        self.severity = imports.severity
        self.consequence = imports.consequence
        self.is_confined = imports.is_confined
        self.parent_name = parent_name
        self.parents = parents
        self.parent_file = parents[0].file
        self.is_attribute = is_attribute
        self.offers_modules = offers_modules

    def modules(self, name: str) -> list[Module]:
        """The project's submodule of a name: the first that has a file, or else every plain folder."""
        # A module of the standard library may be loaded already, and then beats a local file.
        if not self.parent_name and name in sys.stdlib_module_names and not self.is_confined:
            return []
        plain_folders = []
        for folder in self._parent_folders():
            module = submodule(self.files, folder, name)
            if module is None:
                continue
            if module.file is not None:
                return [module]
            plain_folders.append(module)
        return plain_folders

    def find(self, name: str) -> Symbol | None:
        if self.is_attribute:
            return self._attribute_symbol(name)
        modules = self.modules(name)
        if not modules:
            return None
        return file_symbol("module", name, modules[0].file or modules[0].folder or Path())

    def candidates(self, typed: str) -> Iterator[Symbol]:
        if self.is_attribute and self.parent_file:
            yield from self._public_attributes(self.parent_file)
        if self.offers_modules:
            names = []
            for folder in self._parent_folders():
                names += submodule_names(self.files, folder)
            for name in dict.fromkeys(names):
                yield Symbol("module", name)

    def may_exist(self, name: str) -> bool:
        # A top-level package may be installed.
        if not self.parent_name:
            return not self.is_confined
        # So may a package that shares its name with a folder that holds no Python.
        if self.parent_file is None:
            return not any(self._holds_python(folder) for folder in self._parent_folders())
        if self._is_compiled_module(name):
            return True
        module = python_module(self.files, self.parent_file)
        if self.is_attribute:
            return module.is_open
        return module.tree is None or "__path__" in module.source.text or "sys.modules" in module.source.text

    def edit_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> Edit | None:
        """The last segment answers for all of the module's name before it."""
        if not self.is_attribute:
            return None
        return moved_module_edit(self.files, self.roots, reference.scalar, self.parent_name, moved)

    def renamed_part(self, reference: Reference) -> Reference:
        """The name where it is first given, which for `import a as b` is the `b`."""
        if not self.is_attribute or self.parent_file is None:
            return reference
        attribute = find_attribute(self.files, self.roots, self.parent_file, reference.name, stops_at_alias=True)
        if attribute is None:
            return reference
        return Reference(reference.scalar, FoundScope(attribute.symbol(reference.name)), reference.part)

    def unresolved_finding(self, reference: Reference) -> Finding:
        if self.is_attribute:
            return self._unknown_attribute_finding(reference)
        return self._unknown_module_finding(reference)

    def _unknown_attribute_finding(self, reference: Reference) -> Finding:
        name = reference.name
        if self.modules(name):
            problem = f"{code(name)} is a module. The path must end in a function, class or variable inside it."
            return self.make_finding(reference, problem)
        attributes = [symbol.name for symbol in self.candidates(name) if symbol.kind != "module"]
        problem = f"The module {code(self.parent_name)} defines no {code(name)}."
        return self.make_finding(reference, problem, nearest(name, attributes))

    def _unknown_module_finding(self, reference: Reference) -> Finding:
        name = reference.name
        modules = [symbol.name for symbol in self.candidates(name)]
        if self.parent_file and python_module(self.files, self.parent_file).binding(name):
            problem = (
                f"{code(name)} is not a module. Only the last part of the path may name something inside a module."
            )
            return self.make_finding(reference, problem)
        problem = f"There is no module {code(name)} in {code(self.parent_name)}."
        return self.make_finding(reference, problem, nearest(name, modules))

    def _parent_folders(self) -> list[Path]:
        return [parent.folder for parent in self.parents if parent.folder]

    def _attribute_symbol(self, name: str) -> Symbol | None:
        if self.parent_file is None:
            return None
        attribute = find_attribute(self.files, self.roots, self.parent_file, name)
        if attribute is None:
            return None
        return attribute.symbol(name)

    def _public_attributes(self, file: Path) -> Iterator[Symbol]:
        """What a module defines or re-exports from the project, leaving out names with a leading underscore."""
        for name, bindings in python_module(self.files, file).bindings.items():
            attribute = find_attribute(self.files, self.roots, file, name)
            if attribute is None or name.startswith("_"):
                continue
            is_outside_import = attribute.binding.module is not None and bindings[-1].module
            if not is_outside_import:
                yield attribute.symbol(name)

    def _holds_python(self, folder: Path) -> bool:
        return any(name.endswith(".py") for name in self.files.listing(folder).files)

    def _is_compiled_module(self, name: str) -> bool:
        folder = self.parents[0].folder
        if folder is None:
            return False
        pattern = re.escape(name) + _COMPILED_SUFFIX
        return any(re.fullmatch(pattern, file_name) for file_name in self.files.listing(folder).files)
