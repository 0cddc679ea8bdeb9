"""What tells a finding from the others of its file, wherever its lines move and however its message is worded.

Baselines store these keys. A change to how they are made needs a new format version, with a migration.
"""

from __future__ import annotations

import ast
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from agent_config_ls.syntax.document import Document, LocatedScalar
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import KeyPath, Node, Scalar, Sequence

from .findings import Finding
from .masking import is_secret, masked_code, without_password
from .wording import format_value, printable

# A longer text is prose, which gets reworded while its mistake stays.
_MAX_TEXT_LENGTH = 80


class FindingKey(NamedTuple):
    """A finding's rule, the keys or the Python definitions that lead to its `place`, and the `text` that is wrong."""

    rule: str
    place: str = ""
    text: str = ""


def finding_key(document: Document, finding: Finding) -> FindingKey:
    """The key of a finding in a document. It holds no secret."""
    span = finding.span
    is_about_whole_file = span.identity == document.source.first_line.identity
    if is_about_whole_file:
        return FindingKey(finding.rule)

    located = _scalar_for(document, span)
    if isinstance(document, PythonDocument):
        place = _definitions_around(document.tree.body, span.line)
        text = masked_code(span.text)
    elif located is None:
        place = ""
        text = span.text
    else:
        place = _path_by_names(document.root, located.path)
        text = _text_in_value(located, span)
    if len(text) > _MAX_TEXT_LENGTH or "\n" in text or finding.rule == "literal-secret":
        text = ""
    return FindingKey(finding.rule, _storable(place), _storable(text.replace("'", '"').strip('"')))


def _storable(text: str) -> str:
    return printable(without_password(text))


def _scalar_for(document: Document, span: Span) -> LocatedScalar | None:
    """The key or value in which a span starts, else the first inside it, else the last before it."""
    if isinstance(document, PythonDocument):
        return None
    located = document.scalar_at(span.start)
    if located is not None:
        return located
    nodes = document.nodes
    following = bisect_left(nodes, span.start, key=lambda node: node.start)
    inside = range(following, bisect_left(nodes, span.end, key=lambda node: node.start))
    for indexes in (inside, reversed(range(following))):
        for index in indexes:
            if isinstance(nodes[index], Scalar):
                return document.scalar_at(nodes[index].start)
    return None


def _path_by_names(root: Node, path: KeyPath) -> str:
    """A path as in `agents[writer].tools[]`. An item of a list goes by its `name`, since its index may change."""
    text = ""
    node = root
    for step in path:
        if isinstance(node, Sequence):
            text += f"[{node.get(step, 'name').string or ''}]"
        else:
            text += f".{format_value(step)}"
        node = node.get(step)
    return text.removeprefix(".")


def _text_in_value(located: LocatedScalar, span: Span) -> str:
    """The part of a value that a span covers. There is none in a key, which the path names already."""
    scalar = located.scalar
    if located.is_key or not scalar.span.touches(span.start) or any(map(is_secret, located.path)):
        return ""
    # A finding about a whole value may lie on its first line alone, or on the `|` of a block.
    if span.start == scalar.start and span.end >= scalar.span.first_line.end:
        return format_value(scalar.value)
    return span.text


def _definitions_around(statements: list[ast.stmt], line: int) -> str:
    """The names of the classes and functions that hold a line, joined by dots."""
    index = bisect_right(statements, line - 1, key=lambda statement: statement.end_lineno or 0)
    if index == len(statements):
        return ""
    statement = statements[index]
    if not isinstance(statement, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
        return ""
    decorated_line = min(node.lineno for node in (statement, *statement.decorator_list))
    if line < decorated_line:
        return ""
    return f"{statement.name}.{_definitions_around(statement.body, line)}".removesuffix(".")
