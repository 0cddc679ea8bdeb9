"""Python as a language of its own: a tree that survives a half-typed line, and its parts as nodes with spans."""

from __future__ import annotations

import ast
import re
from functools import cached_property
from typing import Any

from .document import Document, ParseError
from .python import Definition, node_span
from .python_nodes import Expression, Identifier, PythonString, string_at
from .python_recovery import parse_with_recovery
from .python_variables import Variables
from .python_versions import TEMPLATE_STRING
from .source import Source, Span
from .tree import Entry, Mapping, Node, Scalar, Sequence

_DEFINED_NAME = re.compile(r"(?:def|class)[\s\\]+(?P<name>[^\s(:\[]+)")
_KEYWORD_NAME = re.compile(r"[^\s=#]*")


class PythonDocument(Document):
    """A Python file. Its `root` lists its string literals, which are the values that an edit must keep.

    `tree` is what could be understood outside the `unparsed_spans`, and is empty if nothing could.
    """

    def __init__(self, source: Source, tree: ast.Module) -> None:
        super().__init__(source, "python")
        self.tree = tree
        self._strings: dict[ast.AST, PythonString] = {}
        for literal in _string_literals(tree):
            string = string_at(self.span(literal), getattr(literal, "value", None))
            if string is not None:
                self._strings[literal] = string
        self.nodes = sorted(self._strings.values(), key=lambda string: string.start)
        self.root = Sequence(source, 0, len(source.text), self.nodes)

    @cached_property
    def variables(self) -> Variables:
        """Where each variable is bound and used, and what holds each node."""
        return Variables(self.tree)

    def span(self, node: ast.AST) -> Span:
        """Where a node is written."""
        return node_span(self.source, node)

    def is_broken_in(self, node: ast.AST) -> bool:
        """Whether text that does not parse lies in a node, or on the lines right below it."""
        if not self.unparsed_spans:
            return False
        span = self.span(node)
        for broken in self.unparsed_spans:
            is_right_below = not self.source.text[span.end : broken.start].strip()
            if broken.end >= span.start and is_right_below:
                return True
        return False

    def string(self, node: ast.AST | None) -> PythonString | None:
        """The scalar of a string literal, or None for anything else, such as an f-string."""
        if not isinstance(node, ast.Constant):
            return None
        return self._strings.get(node)

    def identifier(self, node: Definition | ast.Attribute | ast.keyword | ast.Name) -> Identifier:
        """The name of a definition, of an attribute, of a keyword argument or of a variable."""
        span = self.span(node)
        if isinstance(node, ast.Attribute):
            return Identifier(span._replace(start=max(span.end - len(node.attr), span.start)))
        if isinstance(node, ast.Name):
            return Identifier(span)
        if isinstance(node, ast.keyword):
            keyword = _KEYWORD_NAME.match(self.source.text, span.start, span.end)
            assert keyword is not None
            return Identifier(self.source.span(*keyword.span()))
        header = _DEFINED_NAME.search(self.source.text, span.start, span.end)
        if header is None:
            return Identifier(span.first_line)
        return Identifier(self.source.span(*header.span("name")))

    def imported_name(self, alias: ast.alias) -> Span:
        """Where an import has `a` in `a as b`."""
        span = self.span(alias)
        return span._replace(end=span.start + len(alias.name))

    def bound_name(self, alias: ast.alias) -> Span:
        """Where an import has `b` in `a as b`, or else its only name."""
        span = self.span(alias)
        return span._replace(start=span.end - len(alias.asname or alias.name))

    def value(self, expression: ast.expr) -> Node:
        """The tree of a literal. Anything else is an `Expression`, and so is a list or dict that holds one."""
        literal = self._literal(expression)
        if literal is None:
            return Expression(self.span(expression))
        return literal

    def keywords(self, call: ast.Call) -> Mapping:
        """The keyword arguments of a call, without any `**`."""
        entries = [Entry(self.identifier(given), self.value(given.value)) for given in call.keywords if given.arg]
        return Mapping(*self.span(call), entries, is_flow=True)

    def _literal(self, expression: ast.expr | None) -> Node | None:
        match expression:
            case ast.Constant(str()):
                return self.string(expression)
            case ast.Constant(int() | float() | None as value):
                return Scalar(*self.span(expression), value)
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return Scalar(*self.span(expression), -number)
            case ast.List(elements):
                items = self._literals(elements)
                if items is not None:
                    return Sequence(*self.span(expression), items, is_flow=True)
            case ast.Dict():
                return self._literal_dict(expression)
        return None

    def _literals(self, expressions: list[Any]) -> list[Node] | None:
        """The tree of each expression, or None unless all are literals."""
        nodes = []
        for expression in expressions:
            node = self._literal(expression)
            if node is None:
                return None
            nodes.append(node)
        return nodes

    def _literal_dict(self, display: ast.Dict) -> Mapping | None:
        keys = self._literals(display.keys)
        values = self._literals(display.values)
        if keys is None or values is None:
            return None
        entries = []
        for key, value in zip(keys, values, strict=True):
            if not isinstance(key, Scalar):
                return None
            entries.append(Entry(key, value))
        return Mapping(*self.span(display), entries, is_flow=True)


def parse_python(source: Source) -> PythonDocument:
    """The tree of a Python file, as far as it can be understood, with an error if some of it does not parse."""
    recovered = parse_with_recovery(source.text)
    if recovered is None:
        document = PythonDocument(source, ast.Module([], []))
        document.unparsed_spans = [source.span(0, len(source.text))]
    else:
        document = PythonDocument(source, recovered.tree)
        document.unparsed_spans = [_span_of_lines(source, lines) for lines in recovered.repaired_lines]
    if document.unparsed_spans:
        document.errors = [ParseError("syntax-error", document.unparsed_spans[0], "This is not valid Python.")]
    return document


def _span_of_lines(source: Source, lines: range) -> Span:
    return source.span(source.line_starts[lines.start], source.line_end(source.line_starts[lines[-1]]))


def _string_literals(tree: ast.Module) -> list[ast.AST]:
    """Each string literal, f-string and t-string. Nothing inside one counts, as Python 3.11 gives that no position."""
    literals: list[ast.AST] = []
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        match node:
            case ast.JoinedStr() | ast.Constant(str()):
                literals.append(node)
            case _ if isinstance(node, TEMPLATE_STRING):
                literals.append(node)
            case _:
                pending.extend(ast.iter_child_nodes(node))
    return literals
