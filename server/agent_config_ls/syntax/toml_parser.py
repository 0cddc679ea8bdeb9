"""Parsing TOML: `tomllib` decides whether it is valid and gives the values, tree-sitter their spans."""

from __future__ import annotations

import re
import sys
import tomllib
from itertools import pairwise

import tree_sitter
import tree_sitter_toml

from . import limits
from .brackets import closers, unclosed
from .document import Document, ParseError
from .source import Source
from .toml_versions import as_toml_1_0
from .tree import Entry, Mapping, Node, Scalar, Sequence

_PARSER = tree_sitter.Parser(tree_sitter.Language(tree_sitter_toml.language()))
# The indentation of a line that holds a `[header]`, a `key =`, or a half-typed key.
_STATEMENT_INDENT = re.compile(r"""^[ \t]*(?=\[+[\w.\- ]*\]*\s*(?:#.*)?$|[\w"'.\- ]+=|[A-Za-z_][\w.\-]*\s*$)""", re.M)
# How a message of tomllib's ends.
_ERROR_POSITION = re.compile(r" \(at (?:line (?P<line>\d+), column (?P<column>\d+)|end of document)\)")
_QUOTE = re.compile("\"\"\"|'''|\"|'")
# tomllib takes quadratic time and memory over the parts of a dotted key.
_OVERLONG_KEY = re.compile(rf"""\.(?:[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.){{{limits.MAX_NESTING}}}""")
_NEEDS_TOML_1_1 = (
    "This is not valid TOML 1.0, which Python reads before 3.15. "
    "Keep an inline table on one line with no last comma, and give a time its seconds."
)


def parse_toml(source: Source) -> Document:
    """The tree of a TOML file, as far as it can be understood, with the first syntax error if there is one."""
    _check_limits(source.text)
    document = Document(source, "toml")
    builder = _TreeBuilder(document)
    error = _tomllib_error(source.text)
    if error is None:
        builder.add(source.text, 0, len(source.text))
    else:
        _recover(document, builder)
        document.errors = [_parse_error(document, error)]
    return document


def _check_limits(text: str) -> None:
    estimated_values = 2 * sum(text.count(character) for character in ",=[")
    if estimated_values > limits.MAX_VALUES:
        raise limits.LimitExceeded(limits.TOO_MANY_VALUES, 0)
    overlong_key = _OVERLONG_KEY.search(text)
    if overlong_key:
        raise limits.LimitExceeded(limits.TOO_DEEP, overlong_key.start())


def _recover(document: Document, builder: _TreeBuilder) -> None:
    """Build the tree of a broken file one statement at a time, completing those that are half-typed."""
    source = document.source
    starts = [indent.end() for indent in _STATEMENT_INDENT.finditer(as_toml_1_0(source.text))]
    for start, end in pairwise([0, *starts, len(source.text)]):
        if len(document.unparsed_spans) == limits.MAX_BROKEN_PARTS:
            document.unparsed_spans.append(source.span(start, len(source.text)))
            return
        statement = source.text[start:end].rstrip()
        first_line = source.text[start : min(source.line_end(start), end)]
        repaired = _repaired(statement, first_line)
        if repaired != statement:
            document.unparsed_spans.append(source.span(start, start + len(statement)))
        builder.add(repaired, start, start + len(statement))


def _repaired(statement: str, first_line: str) -> str:
    """The statement if it is valid, or else a valid completion of it, or else an empty string."""
    attempts = (
        statement,
        statement + closers(statement),
        first_line + closers(first_line),
        first_line + " = 0",
        first_line + " 0",
    )
    for attempt in attempts:
        if _tomllib_error(attempt) is None:
            return attempt
    return ""


def _tomllib_error(text: str) -> str | None:
    """The message with which tomllib rejects a text, or None if it is valid."""
    try:
        tomllib.loads(text)
    except ValueError as error:
        return str(error)
    except RecursionError:
        raise limits.LimitExceeded(limits.TOO_DEEP, 0) from None
    return None


def _parse_error(document: Document, error: str) -> ParseError:
    """An error of tomllib's, at the text that caused it."""
    source = document.source
    offset = _error_offset(source, error)

    # tomllib notices an open quote or bracket only further on.
    if document.unparsed_spans and document.unparsed_spans[0].start <= offset:
        statement = document.unparsed_spans[0]
        # A `\e` or `\x` is more often a Windows path than TOML 1.1, and tomllib's own words fit that.
        if offset <= statement.end and "Unescaped" not in error and _is_toml_1_1(statement.text):
            return ParseError("syntax-error", statement.first_line, _NEEDS_TOML_1_1)
        openings = unclosed(statement.text)
        if openings:
            message = f"This is never closed: a `{openings[0].closer}` is missing."
            return ParseError("syntax-error", source.rest_of_line(statement.start + openings[0].offset), message)

    if source.line_end(offset) <= offset:
        offset = source.line_start(offset)
    reason = _ERROR_POSITION.sub("", error)
    return ParseError("syntax-error", source.rest_of_line(offset), f"This is not valid TOML: {reason}.")


def _is_toml_1_1(broken_statement: str) -> bool:
    """Whether a statement that tomllib rejects has nothing wrong but what TOML 1.1 allows."""
    return sys.version_info < (3, 15) and _tomllib_error(as_toml_1_0(broken_statement)) is None


def _error_offset(source: Source, error: str) -> int:
    """The offset that a message of tomllib's names, but no later than the last visible character."""
    last_character = max(len(source.text.rstrip()) - 1, 0)
    position = _ERROR_POSITION.search(error)
    if position is None or not position["line"]:
        return last_character
    line = min(int(position["line"]), len(source.line_starts))
    offset = source.line_starts[line - 1] + int(position["column"]) - 1
    return min(offset, last_character)


def _syntax_tree(text: str) -> tree_sitter.Tree:
    # With one byte to a character, tree-sitter's offsets are ours.
    return _PARSER.parse(text.encode("ascii", "replace") + b"\n")


class _TreeBuilder:
    """Adds valid statements to a document's tree."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.source = document.source
        self.root = self._new_table()
        document.root = self.root
        self.current_table = self.root
        # The statements being added, and the offsets in the source between which they stand.
        self.text = ""
        self.start = 0
        self.end = 0

    def add(self, text: str, start: int, end: int) -> None:
        """Add the statements in `text`, which stands for the source between two offsets."""
        self.text = text
        self.start = start
        self.end = end
        tree = _syntax_tree(text)
        if tree.root_node.has_error:
            tree = _syntax_tree(as_toml_1_0(text))
        for statement in tree.root_node.named_children:
            if statement.type in ("table", "table_array_element"):
                self.current_table = self._table_for_header(statement)
            for node in [statement, *statement.named_children]:
                if node.type == "pair":
                    self._add_pair(self.current_table, node, depth=1)

    def _new_table(self) -> Mapping:
        # A table may be spread over the file, so it spans all of it.
        return Mapping(self.source, 0, len(self.source.text), [])

    def _table_for_header(self, header: tree_sitter.Node) -> Mapping:
        """The table that a `[header]` names, or the one that a `[[header]]` appends."""
        keys = self._keys(header.named_children[0])
        if header.type == "table":
            return self._table_at(self.root, keys)
        parent = self._table_at(self.root, keys[:-1])
        key = keys[-1]
        if not isinstance(parent.get(key.value), Sequence):
            parent.add(Entry(key, Sequence(self.source, 0, len(self.source.text), [])))
        table = self._new_table()
        parent.get(key.value).elements().append(table)
        return table

    def _table_at(self, table: Mapping, keys: list[Scalar]) -> Mapping:
        """The table that dotted keys lead to, created if need be. An array of tables stands for its last."""
        for key in keys:
            child = table.get(key.value)
            if isinstance(child, Sequence) and child.items:
                child = child.items[-1]
            if not isinstance(child, Mapping):
                child = self._new_table()
                table.add(Entry(key, child))
            table = child
        return table

    def _add_pair(self, table: Mapping, pair: tree_sitter.Node, depth: int) -> None:
        key, value, *_ = pair.named_children
        keys = self._keys(key)
        parent = self._table_at(table, keys[:-1])
        parent.add(Entry(keys[-1], self._value(value, depth)))

    def _keys(self, key: tree_sitter.Node) -> list[Scalar]:
        """The parts of a key, which may be dotted."""
        keys = []
        pending = [key]
        while pending:
            node = pending.pop()
            if node.type == "dotted_key":
                pending.extend(reversed(node.named_children))
            elif node.type in ("bare_key", "quoted_key"):
                (name,) = tomllib.loads(self._written(node) + "=0")
                keys.append(self._scalar(node, name))
        if len(keys) > limits.MAX_NESTING:
            raise limits.LimitExceeded(limits.TOO_DEEP, keys[0].start)
        return keys

    def _value(self, node: tree_sitter.Node, depth: int) -> Node:
        start, end = self._offsets(node)
        if depth > limits.MAX_NESTING:
            raise limits.LimitExceeded(limits.TOO_DEEP, start)
        children = [child for child in node.named_children if child.type != "comment"]
        if node.type == "array":
            items = [self._value(child, depth + 1) for child in children]
            return Sequence(self.source, start, end, items, is_flow=True)
        if node.type == "inline_table":
            table = Mapping(self.source, start, end, [], is_flow=True)
            for pair in children:
                self._add_pair(table, pair, depth + 1)
            return table
        value = tomllib.loads("value=" + self._written(node))["value"]
        return self._scalar(node, value)

    def _scalar(self, node: tree_sitter.Node, value: object) -> Scalar:
        start, end = self._offsets(node)
        scalar = Scalar(self.source, start, end, value)
        quote = _QUOTE.match(self._written(node))
        if quote:
            scalar.quote = quote[0]
        self.document.nodes.append(scalar)
        return scalar

    def _written(self, node: tree_sitter.Node) -> str:
        return self.text[node.start_byte : node.end_byte]

    def _offsets(self, node: tree_sitter.Node) -> tuple[int, int]:
        """A node's start and end in the source, without what a repair appended."""
        start = min(self.start + node.start_byte, self.end)
        end = min(self.start + node.end_byte, self.end)
        return start, end
