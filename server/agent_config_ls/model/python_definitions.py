"""Which definition the text at a cursor in Python stands for, so that the configs that name it can be found."""

from __future__ import annotations

import ast
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.syntax.python import Definition
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.source import Span

from .files import Files
from .python_imports import Module, find_attribute
from .python_values import ValueResolver, import_roots_of, python_document


class PythonPlace(NamedTuple):
    """A name or a string that is `written` in Python, and where it is `defined`. A string is its own definition."""

    written: Span
    defined: Span


def python_place_at(files: Files, path: Path, offset: int) -> PythonPlace | None:
    """The string, method or module-level name at an offset. None for anything else, such as a local variable."""
    if path.suffix != ".py" or "site-packages" in path.parts:
        return None
    document = python_document(files, path)
    line = document.source.line_of(offset) + 1
    for node in ast.walk(document.tree):
        if not getattr(node, "lineno", 0) <= line <= getattr(node, "end_lineno", 0):
            continue
        for written in _names_written_in(document, node):
            if not written.touches(offset):
                continue
            defined = _definition_of(files, document, node, written)
            if defined is not None:
                return PythonPlace(written, defined)
    located = document.scalar_at(offset)
    if located is None:
        return None
    return PythonPlace(located.scalar.inner_span, located.scalar.inner_span)


def _names_written_in(document: PythonDocument, node: ast.AST) -> list[Span]:
    if isinstance(node, Definition | ast.Attribute | ast.Name):
        return [document.identifier(node).span]
    if isinstance(node, ast.alias):
        return [document.imported_name(node), document.bound_name(node)]
    return []


def _definition_of(files: Files, document: PythonDocument, node: ast.AST, written: Span) -> Span | None:
    """Where the name that a node writes at a span is defined, or None if no config could name it."""
    resolver = ValueResolver(files, ())
    variables = document.variables
    if isinstance(node, ast.Attribute):
        return _module_attribute(files, resolver.resolve(document, node.value), node.attr)
    if isinstance(node, Definition) and isinstance(variables.parent(node), ast.ClassDef):
        return written

    bindings = [node]
    if isinstance(node, ast.Name):
        variable = variables.variable(node)
        bindings = [] if variable is None else variable.bindings
    for binding in bindings:
        statement = variables.parent(binding)
        if isinstance(binding, ast.alias) and isinstance(statement, ast.ImportFrom) and binding.name == written.text:
            return _module_attribute(files, resolver.source_of(document, statement), binding.name)

    # A name with no binding may come from an `import *`.
    module_variable = variables.variable_in(document.tree, written.text)
    if bindings and (module_variable is None or bindings[0] not in module_variable.bindings):
        return None
    return _module_attribute(files, Module(document.source.path), written.text)


def _module_attribute(files: Files, module: object, name: str) -> Span | None:
    if not isinstance(module, Module) or module.file is None:
        return None
    attribute = find_attribute(files, import_roots_of(module.file), module.file, name, stops_at_alias=True)
    if attribute is None:
        return None
    return attribute.name_span
