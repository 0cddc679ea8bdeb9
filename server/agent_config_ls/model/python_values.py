"""What a Python expression stands for, followed through imports and through variables that are bound once."""

from __future__ import annotations

import ast
import sys
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.python_variables import Variable
from agent_config_ls.syntax.source import Source

from .files import Files
from .python_imports import Module, imported_module, submodule

_MAX_STEPS = 40


class Code(NamedTuple):
    """A node of a Python file: an expression, a definition or a parameter."""

    document: PythonDocument
    node: ast.AST


class Installed(NamedTuple):
    """Something from outside the project, by a dotted name such as `pathlib.Path`."""

    name: str


# None stands for what cannot be told.
Value = Code | Installed | Module | None


def python_document(files: Files, path: Path) -> PythonDocument:
    """The parsed Python file at a path. One that cannot be read has no code."""
    document = files.document(path, "python")
    if isinstance(document, PythonDocument):
        return document
    return PythonDocument(Source(path, ""), ast.Module([], []))


class ValueResolver:
    """Follows expressions to what they stand for. `installed` names the packages that are never the project's own."""

    def __init__(self, files: Files, installed: tuple[str, ...]) -> None:
        self.files = files
        self._installed = installed
        self._modules: dict[tuple[Path, str], Value] = {}
        self._steps = 0

    def resolve(self, document: PythonDocument, node: ast.AST) -> Value:
        """The definition, module or expression behind a name or a dotted name. Any other node stands for itself."""
        # Variables and imports may go round in a circle.
        if self._steps == _MAX_STEPS:
            return None
        self._steps += 1
        try:
            return self._resolve(document, node)
        finally:
            self._steps -= 1

    def installed_name(self, document: PythonDocument, node: ast.AST) -> str:
        """The dotted name that an expression has outside the project, or an empty string if it has none."""
        value = self.resolve(document, node)
        if isinstance(value, Installed):
            return value.name
        return ""

    def attribute_of(self, owner: Value, name: str) -> Value:
        """What a module has under a name."""
        if isinstance(owner, Installed):
            return Installed(f"{owner.name}.{name}")
        if not isinstance(owner, Module):
            return None
        value = None
        if owner.file is not None:
            document = python_document(self.files, owner.file)
            variable = document.variables.variable_in(document.tree, name) or Variable()
            value = self._value_of_name(document, name, variable.bindings)
        if value is None and owner.folder is not None:
            return submodule(self.files, owner.folder, name)
        return value

    def module(self, importer: PythonDocument, written: str) -> Value:
        """The module that an import names. `written` has leading dots if it is relative."""
        path = importer.source.path
        package = written.partition(".")[0]
        if package in self._installed or package in sys.stdlib_module_names:
            return Installed(written)
        if (path, written) not in self._modules:
            module = imported_module(self.files, import_roots_of(path), path, written)
            self._modules[path, written] = module or Installed(written)
        return self._modules[path, written]

    def source_of(self, importer: PythonDocument, statement: ast.ImportFrom) -> Value:
        """The module after the `from` of an import."""
        return self.module(importer, "." * statement.level + (statement.module or ""))

    def _resolve(self, document: PythonDocument, node: ast.AST) -> Value:
        if isinstance(node, ast.Name):
            return self._value_of_name(document, node.id, document.variables.reaching_bindings(node))
        if isinstance(node, ast.alias):
            return self._imported(document, node)
        if isinstance(node, ast.Attribute):
            owner = self.resolve(document, node.value)
            if isinstance(owner, Installed | Module):
                return self.attribute_of(owner, node.attr)
        return Code(document, node)

    def _value_of_name(self, document: PythonDocument, name: str, bindings: list[ast.AST]) -> Value:
        if not bindings:
            return self._star_imported(document, name)
        values = {self._value_of_binding(document, binding) for binding in bindings}
        # A name may be imported twice, or in two ways of which only one leads anywhere.
        if all(isinstance(binding, ast.alias) for binding in bindings):
            values = {value for value in values if not isinstance(value, Installed)} or values
        if len(values) != 1:
            return None
        return values.pop()

    def _value_of_binding(self, document: PythonDocument, binding: ast.AST) -> Value:
        if not isinstance(binding, ast.Name):
            return self.resolve(document, binding)
        value = document.variables.assigned_value(binding)
        if value is None:
            return None
        return self.resolve(document, value)

    def _star_imported(self, document: PythonDocument, name: str) -> Value:
        """What the last `import *` that may have a name gives for it."""
        for statement in reversed(document.variables.star_imports):
            module = self.source_of(document, statement)
            if isinstance(module, Installed) and module.name.partition(".")[0] in self._installed:
                return Installed(f"{module.name}.{name}")
            if isinstance(module, Module) and module.file is not None:
                exporter = python_document(self.files, module.file)
                if exporter.variables.variable_in(exporter.tree, name):
                    return self.attribute_of(module, name)
        return None

    def _imported(self, document: PythonDocument, alias: ast.alias) -> Value:
        statement = document.variables.parent(alias)
        if isinstance(statement, ast.ImportFrom):
            return self.attribute_of(self.source_of(document, statement), alias.name)
        if alias.asname:
            return self.module(document, alias.name)
        # `import a.b` binds `a`.
        return self.module(document, alias.name.partition(".")[0])


def import_roots_of(path: Path) -> tuple[Path, ...]:
    """The folders in which a file's imports are looked for: each folder above it, and the `src` of each."""
    return tuple(root for folder in path.parents for root in (folder, folder / "src"))
