"""Edits that add or remove Python code, in the file's own indentation and line ends."""

from __future__ import annotations

import ast
import re

from agent_config_ls.syntax.python import Definition
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.source import Span

from .changes import NewCode
from .findings import Edit
from .writing import indented

_COMMA = re.compile(r"[ \t]*,[ \t]*")


def write_code(span: Span, text: str) -> Edit:
    """An edit that replaces the code at a span, with any strings in it."""
    return Edit(span, text, (NewCode(span),))


def append_code(span: Span, text: str) -> Edit:
    """An edit that writes code right after a span."""
    return write_code(span._replace(start=span.end), text)


def indentation_of(document: PythonDocument, node: ast.AST) -> str:
    """The white space at the start of the line on which a node starts."""
    line = document.source.line_before(document.span(node).start)
    return line[: len(line) - len(line.lstrip())]


def add_lines_below(document: PythonDocument, statement: ast.stmt, lines: list[str]) -> Edit:
    """An edit that adds lines under a statement, at its indentation."""
    source = document.source
    text = "".join(source.newline + line for line in indented(lines, indentation_of(document, statement)))
    return append_code(source.rest_of_line(document.span(statement).end), text)


def add_lines_above(document: PythonDocument, definition: Definition, lines: list[str]) -> Edit:
    """An edit that adds lines above a definition and its decorators, at its indentation."""
    source = document.source
    first = [*definition.decorator_list, definition][0]
    line_start = source.line_start(document.span(first).start)
    text = "".join(line + source.newline for line in indented(lines, indentation_of(document, definition)))
    return write_code(source.span(line_start, line_start), text)


def add_import(document: PythonDocument, module: str, name: str) -> Edit | None:
    """An edit that imports a name at the top of a file. None if the file has no import to put it beside."""
    imports = [statement for statement in document.tree.body if isinstance(statement, ast.Import | ast.ImportFrom)]
    for statement in imports:
        if isinstance(statement, ast.ImportFrom) and statement.module == module and statement.names[0].name != "*":
            return append_code(document.span(statement.names[-1]), f", {name}")
    if not imports:
        return None
    return add_lines_below(document, imports[0], [f"from {module} import {name}"])


def remove_keyword(document: PythonDocument, call: ast.Call, keyword: ast.keyword) -> Edit:
    """An edit that removes a keyword argument with its comma, and with its line if nothing else is on that."""
    source = document.source
    _, start, end = document.span(keyword)
    comma = _COMMA.match(source.text, end)
    is_last = keyword is call.keywords[-1]
    if comma is not None:
        end = comma.end()
    before = source.line_before(start)
    if not before.strip() and not source.rest_of_line(end).text.strip():
        return write_code(source.span(source.line_start(start), source.next_line_start(end)), "")
    if is_last and comma is None and before.rstrip().endswith(","):
        start -= len(before) - len(before.rstrip()) + len(",")
    return write_code(source.span(start, end), "")
