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
from agent_config_ls.syntax.tree import Collection, KeyPath, Node, Scalar, Sequence

from .findings import Finding
from .masking import has_secret_at, is_secret, masked_code, without_password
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
    if finding.is_about_file or span.identity == document.source.first_line.identity:
        place, text = "", ""
    elif isinstance(document, PythonDocument):
        place = _definitions_around(document.tree.body, span.line)
        text = "" if has_secret_at(span, span.text) else masked_code(span.text)
    else:
        place, text = _place_and_text(document, finding)
    if len(text) > _MAX_TEXT_LENGTH or "\n" in text or finding.rule == "literal-secret":
        text = ""
    if finding.names:
        text = ", ".join(sorted(finding.names))
    elif finding.related and finding.related[0].span.path != span.path and finding.unknown_name:
        # All that a config inherits lies on the one line that names its base.
        text = finding.unknown_name
    return FindingKey(finding.rule, _storable(place), _storable(text.replace("'", '"').strip('"')))


def _storable(text: str) -> str:
    return printable(without_password(text))


def _place_and_text(document: Document, finding: Finding) -> tuple[str, str]:
    span = finding.span
    path = _path_at_bracket(document, span.start)
    if path is not None:
        return _path_by_names(document.root, path), ""
    located = document.scalar_at(span.start) or _last_scalar_before(document, span.start)
    if located is None:
        return "", span.text
    if _stands_for_its_mapping(document, located, finding):
        return _path_by_names(document.root, located.path[:-1]), ""
    return _path_by_names(document.root, located.path), _text_in_value(located, span)


def _stands_for_its_mapping(document: Document, located: LocatedScalar, finding: Finding) -> bool:
    """Whether a finding starts on a key only because that comes first: in an item of a list, or among its `names`."""
    if not located.is_key:
        return False
    is_in_item = len(located.path) > 1 and isinstance(document.root.get(*located.path[:-2]), Sequence)
    is_on_first_line = finding.span.start == located.parent.start and finding.span.end > located.scalar.end
    return (is_in_item and is_on_first_line) or located.path[-1] in finding.names


def _path_at_bracket(document: Document, offset: int) -> KeyPath | None:
    """The path of the mapping or list that a bracket or a dash opens at an offset, or None if none does."""
    nodes = document.nodes
    start = bisect_left(nodes, offset, key=lambda node: node.start)
    if start == len(nodes) or nodes[start].start != offset or not isinstance(nodes[start], Collection):
        return None
    collection = nodes[start]
    first = next((nodes[index] for index in range(start, len(nodes)) if isinstance(nodes[index], Scalar)), None)
    if first is None or first.start == offset:
        return None
    located = document.scalar_at(first.start)
    if located is None:
        return None
    paths = (located.path[:length] for length in range(len(located.path)))
    return next((path for path in paths if document.root.get(*path) is collection), None)


def _last_scalar_before(document: Document, offset: int) -> LocatedScalar | None:
    following = bisect_left(document.nodes, offset, key=lambda node: node.start)
    for index in reversed(range(following)):
        if isinstance(document.nodes[index], Scalar):
            return document.scalar_at(document.nodes[index].start)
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
    # Of a part, only the first word is the same however the text is quoted or wrapped.
    value = str(scalar.value)
    words = value[_index_in_value(scalar, span.start) : _index_in_value(scalar, span.end)].split()
    return next(iter(words), "")


def _index_in_value(scalar: Scalar, offset: int) -> int:
    """The index, in a scalar's value, of the first character that is written at or after an offset."""
    indexes = range(len(str(scalar.value)))
    return bisect_left(indexes, offset, key=lambda index: scalar.span_of(index, index + 1).start)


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
