"""A Python file as the list of its string literals, which are all that an edit of ours may change there."""

from __future__ import annotations

import ast

from .document import Document, ParseError
from .python import PythonModule
from .source import Source
from .tree import Node, Scalar, Sequence


def parse_python_strings(source: Source) -> Document:
    """A document whose root lists the string literals of a module, or that has an error if it does not parse."""
    module = PythonModule(source)
    if module.tree is None:
        error = ParseError("syntax-error", source.first_line, "This is not valid Python.")
        return Document(source, "python", errors=[error])
    strings: list[Node] = []
    for node in ast.walk(module.tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            span = module.span(node)
            strings.append(Scalar(source, span.start, span.end, node.value))
    return Document(source, "python", Sequence(source, 0, len(source.text), strings))
