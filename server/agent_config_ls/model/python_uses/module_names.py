"""The uses of a function, class or variable at the top level of a module."""

from __future__ import annotations

import ast
import re
from pathlib import Path

from agent_config_ls.syntax.python import Definition, last_name
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.python_variables import Variable
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Scalar

from ..files import Files
from ..project_roots import folders_up_to_root
from ..python_imports import Module, python_module
from ..python_values import Installed, Value, ValueResolver, python_document
from ..wording import code
from .uses import Uses

# Code that gets at a module or at its names in a way that no import shows.
_DYNAMIC_ACCESS = re.compile(r"\b(?:import_module|__import__|module_from_spec|globals)\(|\bsys\.modules\b")
# `shop.tools.find` or `shop.tools:find`, with anything inside it after a further dot.
_DOTTED_PATH = r"(?P<module>\w+(?:\.\w+)*)[.:](?P<name>{name})(?:\.[\w.]+)?"
# Types whose brackets may hold a class's name in quotes, also outside an annotation.
_GENERIC_TYPES = {"Optional", "Union", "List", "Dict", "Type", "Sequence", "list", "dict", "type", "tuple", "set"}
_PACKAGING_FILES = ("pyproject.toml", "setup.cfg")


class ModuleNameUses(Uses):
    """The uses of a module-level name: in its module, in imports, after a module's name, and in strings."""

    def __init__(self, files: Files, definition: Span) -> None:
        super().__init__(definition)
        self.files = files
        self.resolver = ValueResolver(files, ())
        self._dotted_path = re.compile(_DOTTED_PATH.format(name=re.escape(self.name)))
        self._is_exporter = {definition.path: True}
        # The nodes that get the new name as a variable's, which another variable could hide.
        self._variable_nodes: dict[PythonDocument, list[ast.AST]] = {}
        self._require_no_entry_point()

    def read(self, document: PythonDocument) -> None:
        variables = self._variables_in(document)
        for variable in variables:
            for binding in variable.bindings:
                self._add_binding(document, binding)
        module_variable = document.variables.variable_in(document.tree, self.name)
        is_star_imported = module_variable is None and self._exports(document.source.path)
        has_name = is_star_imported or bool(variables)

        for node in ast.walk(document.tree):
            match node:
                case ast.Name(self.name):
                    meant = document.variables.variable(node)
                    if meant in variables or (meant is None and is_star_imported):
                        self._add_variable_node(document, node, document.span(node))
                case ast.Attribute(owner, self.name):
                    if self._is_exporting_module(document, owner):
                        self._add(document.identifier(node).span)
                case ast.Global(names) | ast.Nonlocal(names) if has_name and self.name in names:
                    self._add_words(document.span(node))
                case ast.Constant(str(text)) if self.name in text:
                    self._read_string(document, node, has_name)

    def clash(self, new_name: str) -> str | None:
        for document, nodes in self._variable_nodes.items():
            variables = document.variables
            blocks = {block for node in nodes for block in variables.ancestors(node)}
            # A method does not see the names of its class.
            is_bound = any(
                variables.variable_in(block, new_name) for block in blocks if not isinstance(block, ast.ClassDef)
            )
            names = [node for node in ast.walk(document.tree) if isinstance(node, ast.Name) and node.id == new_name]
            is_built_in_that_is_used = any(variables.variable(name) is None for name in names)
            if is_bound or is_built_in_that_is_used:
                return f"{code(document.source.path.name)} already uses the name {code(new_name)}."
        return None

    def may_be_meant_by(self, dotted_path: str) -> bool:
        match = self._dotted_path.fullmatch(dotted_path.strip())
        return match is not None and self._may_be_exporter(match["module"])

    def _variables_in(self, document: PythonDocument) -> list[Variable]:
        """The variables of a file that hold the name's value under that name. This adds the imports of it."""
        found = []
        if document.source.path == self.definition.path:
            found.append(document.variables.variable_in(document.tree, self.name))
        for alias in document.variables.imports:
            if not self._is_import_of_name(document, alias):
                continue
            self._add(document.imported_name(alias))
            if alias.asname in (None, self.name):
                found.append(document.variables.variable_bound_by(alias, self.name))
        return [variable for variable in found if variable is not None]

    def _add_binding(self, document: PythonDocument, binding: ast.AST) -> None:
        is_at_home = document.source.path == self.definition.path
        if isinstance(binding, ast.alias):
            span = document.bound_name(binding)
            if span.identity != self.definition.identity and not self._is_import_of_name(document, binding):
                raise self._uncertain(span)
        elif is_at_home and isinstance(binding, Definition | ast.Name):
            span = document.identifier(binding).span
        else:
            raise self._uncertain(document.span(binding))
        self._add_variable_node(document, binding, span)

    def _add_variable_node(self, document: PythonDocument, node: ast.AST, span: Span) -> None:
        self._variable_nodes.setdefault(document, []).append(node)
        self._add(span)

    def _add_words(self, span: Span) -> None:
        for match in self.word.finditer(span.source.text, span.start, span.end):
            self._add(span.source.span(*match.span()))

    def _read_string(self, document: PythonDocument, node: ast.Constant, has_name: bool) -> None:
        """Add a string that names it: in `__all__`, as a type, in a dotted path, or in `getattr(module, "name")`."""
        string = document.string(node)
        if string is None:
            return
        if has_name and _is_quoted_type(document, node):
            self._add_words(string.inner_span)
        elif string.value != self.name:
            self._read_dotted_path(document, string)
        elif _is_in_all(document, node):
            if has_name:
                self._add(string.inner_span)
        elif self._follows_exporting_module(document, node):
            self._add(string.inner_span)
        elif has_name and "globals()" in document.source.text:
            raise self._uncertain(string.span)

    def _read_dotted_path(self, document: PythonDocument, string: Scalar) -> None:
        match = self._dotted_path.fullmatch(string.value)
        if match is None:
            return
        module = self.resolver.module(document, match["module"])
        if self._is_exporter_value(module, match["module"], string.span):
            self._add(string.span_of(*match.span("name")))

    def _follows_exporting_module(self, document: PythonDocument, string: ast.Constant) -> bool:
        """Whether a string is the second argument of a call such as `getattr` or `patch.object`, after its module."""
        match document.variables.parent(string):
            case ast.Call(function, [owner, second, *_]) if second is string:
                takes_attribute = last_name(function) in ("getattr", "hasattr", "setattr", "delattr", "object")
                return takes_attribute and self._is_exporting_module(document, owner)
        return False

    def _is_import_of_name(self, document: PythonDocument, alias: ast.alias) -> bool:
        statement = document.variables.parent(alias)
        if alias.name != self.name or not isinstance(statement, ast.ImportFrom):
            return False
        module = self.resolver.source_of(document, statement)
        return self._is_exporter_value(module, statement.module or "", document.span(alias))

    def _is_exporting_module(self, document: PythonDocument, expression: ast.expr) -> bool:
        value = self.resolver.resolve(document, expression)
        span = document.span(expression)
        if isinstance(value, Installed):
            return self._is_exporter_value(value, value.name, span)
        if isinstance(value, Module):
            return self._is_exporter_value(value, "", span)
        is_named_like_it = last_name(expression) == _module_parts(self.definition.path)[-1]
        may_be_loaded = last_name(expression) != "self" and _DYNAMIC_ACCESS.search(document.source.text)
        if is_named_like_it or may_be_loaded:
            raise self._uncertain(span)
        return False

    def _is_exporter_value(self, module: Value, written: str, span: Span) -> bool:
        """Whether a module has the name. One that we do not find may be ours, reached through `sys.path`."""
        if isinstance(module, Module) and module.file is not None:
            if self._exports(module.file):
                return True
            if python_module(self.files, module.file).binding(self.name):
                return False
        if self._may_be_exporter(written):
            raise self._uncertain(span)
        return False

    def _exports(self, path: Path) -> bool:
        """Whether a module has the name at its top level, as its own or through imports."""
        if path not in self._is_exporter:
            # This ends a cycle of imports.
            self._is_exporter[path] = False
            self._is_exporter[path] = self._imports_at_top_level(python_document(self.files, path))
        return self._is_exporter[path]

    def _imports_at_top_level(self, document: PythonDocument) -> bool:
        variable = document.variables.variable_in(document.tree, self.name)
        if variable is not None:
            aliases = [binding for binding in variable.bindings if isinstance(binding, ast.alias)]
            return any(self._is_import_of_name(document, alias) for alias in aliases)
        for statement in document.variables.star_imports:
            module = self.resolver.source_of(document, statement)
            if self._is_exporter_value(module, statement.module or "", document.span(statement)):
                return True
        return False

    def _may_be_exporter(self, dotted_module: str) -> bool:
        """Whether a module's dotted name is how the path of a module that has the name ends."""
        parts = tuple(dotted_module.split("."))
        exporters = [path for path, is_exporter in self._is_exporter.items() if is_exporter]
        return any(_module_parts(path)[-len(parts) :] == parts for path in exporters)

    def _require_no_entry_point(self) -> None:
        """Refuse a name that the project's packaging lists, as a script or a plugin."""
        folders = folders_up_to_root(self.files, self.definition.path)
        for path in (folder / name for folder in folders for name in _PACKAGING_FILES):
            source = self.files.source(path)
            if source is None:
                continue
            for match in re.finditer(rf"(?P<module>[\w.]+):{self.word.pattern}", source.text):
                if self._may_be_exporter(match["module"]):
                    raise self._uncertain(source.span(*match.span()))


def _module_parts(path: Path) -> tuple[str, ...]:
    """The folders above a module, and its name."""
    if path.name == "__init__.py":
        return path.parent.parts
    return path.with_suffix("").parts


def _is_in_all(document: PythonDocument, node: ast.AST) -> bool:
    """Whether a node is in a statement that sets `__all__` or adds to it."""
    statement = next(outer for outer in document.variables.ancestors(node) if isinstance(outer, ast.stmt))
    return document.span(statement).text.startswith("__all__")


def _is_quoted_type(document: PythonDocument, node: ast.AST) -> bool:
    """Whether a string stands for a type, as in `def ask() -> "Answer"`."""
    for outer in document.variables.ancestors(node):
        if isinstance(outer, ast.Subscript) and last_name(outer.value) in _GENERIC_TYPES:
            return True
        if isinstance(outer, ast.Subscript) and last_name(outer.value) in ("Literal", "Annotated"):
            return False
        if node is getattr(outer, "annotation", None) or node is getattr(outer, "returns", None):
            return True
        if isinstance(outer, ast.Call | ast.stmt):
            return False
        node = outer
    return False
