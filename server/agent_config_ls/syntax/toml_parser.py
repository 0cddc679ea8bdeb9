"""Reading TOML: `tomllib` gives the verdict and the values, tree-sitter the places."""

from __future__ import annotations

import re
import tomllib
from itertools import pairwise

import tree_sitter
import tree_sitter_toml

from . import limits
from .brackets import closers, unclosed
from .source import Source
from .tree import Document, Entry, Mapping, Node, ParseError, Scalar, Sequence

_PARSER = tree_sitter.Parser(tree_sitter.Language(tree_sitter_toml.language()))
_STATEMENT = re.compile(r"""^[ \t]*(?=\[+[\w.\- ]*\]*\s*(?:#.*)?$|[\w"'.\- ]+=|[A-Za-z_][\w.\-]*\s*$)""", re.M)
_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")
_QUOTE = re.compile("\"\"\"|'''|\"|'")
# tomllib takes quadratic time and memory over the parts of a dotted key.
_ENDLESS_KEY = re.compile(rf"""\.(?:[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.){{{limits.MAX_NESTING}}}""")
_KEYS = ("bare_key", "quoted_key", "dotted_key")


def parse_toml(source: Source) -> Document:
    if sum(map(source.text.count, ",=[")) > limits.MAX_VALUES // 2:
        raise limits.LimitExceeded(limits.TOO_MANY_VALUES, 0)
    if found := _ENDLESS_KEY.search(source.text):
        raise limits.LimitExceeded(limits.TOO_DEEP, found.start())
    document = Document(source, "toml")
    builder = _TreeBuilder(document)
    if (error := _refusal(source.text)) is None:
        builder.add(source.text, 0, len(source.text))
        return document
    starts = [0, *(found.end() for found in _STATEMENT.finditer(source.text)), len(source.text)]
    for start, end in pairwise(starts):
        if len(document.unparsed_spans) == limits.MAX_BROKEN_PARTS:
            document.unparsed_spans.append(source.span(start, len(source.text)))
            break
        statement = source.text[start:end].rstrip()
        line = source.text[start : min(source.line_end(start), end)]
        repairs = (statement, statement + closers(statement), line + closers(line), line + " = 0", line + " 0")
        repaired = next((text for text in repairs if _refusal(text) is None), "")
        if repaired != statement:
            document.unparsed_spans.append(source.span(start, start + len(statement)))
        builder.add(repaired, start, start + len(statement))
    document.errors = [_explain(document, error)]
    return document


def _refusal(text: str) -> str | None:
    try:
        tomllib.loads(text)
    except ValueError as error:
        return str(error)
    except RecursionError:
        raise limits.LimitExceeded(limits.TOO_DEEP, 0) from None
    return None


def _explain(document: Document, error: str) -> ParseError:
    source, place = document.source, _PLACE.search(error)
    offset = max(len(source.text.rstrip()) - 1, 0)
    if place and place[1]:
        offset = min(source.line_starts[min(int(place[1]), len(source.line_starts)) - 1] + int(place[2]) - 1, offset)
    if (
        document.unparsed_spans
        and (first := document.unparsed_spans[0]).start <= offset
        and (opened := unclosed(first.text))
    ):
        message = f"This is never closed: a `{opened[0][1]}` is missing."
        return ParseError("syntax-error", source.rest_of_line(first.start + opened[0][0]), message)
    span = source.rest_of_line(offset if source.line_end(offset) > offset else source.line_start(offset))
    return ParseError("syntax-error", span, f"This is not valid TOML: {_PLACE.sub('', error)}.")


class _TreeBuilder:
    """Adds valid statements to one tree. A table may be spread over the file, so it spans all of it."""

    def __init__(self, document: Document) -> None:
        self.document, self.source = document, document.source
        self.root = self.table = document.root = self._new_table()
        self.text, self.shift, self.stop = "", 0, 0

    def add(self, text: str, shift: int, stop: int) -> None:
        self.text, self.shift, self.stop = text, shift, stop
        # One byte a character makes tree-sitter's offsets ours.
        for statement in _PARSER.parse(text.encode("ascii", "replace") + b"\n").root_node.named_children:
            if statement.type in ("table", "table_array_element"):
                self.table = self._open(statement)
            for pair in [statement, *statement.named_children]:
                if pair.type == "pair":
                    self._pair(self.table, pair, 1)

    def _new_table(self) -> Mapping:
        return Mapping(self.source, 0, len(self.source.text), [])

    def _open(self, header: tree_sitter.Node) -> Mapping:
        keys = self._keys(header.named_children[0])
        if header.type == "table":
            return self._walk(self.root, keys)
        holder, table = self._walk(self.root, keys[:-1]), self._new_table()
        if not isinstance(holder.get(keys[-1].value), Sequence):
            holder.add(Entry(keys[-1], Sequence(self.source, 0, len(self.source.text), [])))
        holder.get(keys[-1].value).elements().append(table)
        return table

    def _walk(self, table: Mapping, keys: list[Scalar]) -> Mapping:
        for key in keys:
            found = table.get(key.value)
            found = found.items[-1] if isinstance(found, Sequence) and found.items else found
            if not isinstance(found, Mapping):
                found = self._new_table()
                table.add(Entry(key, found))
            table = found
        return table

    def _pair(self, table: Mapping, pair: tree_sitter.Node, depth: int) -> None:
        key, value, *_ = pair.named_children
        keys = self._keys(key)
        self._walk(table, keys[:-1]).add(Entry(keys[-1], self._value(value, depth)))

    def _keys(self, node: tree_sitter.Node) -> list[Scalar]:
        keys, pending = [], [node]
        while pending:
            node = pending.pop()
            if node.type == "dotted_key":
                pending.extend(reversed(node.named_children))
            elif node.type in _KEYS:
                keys.append(self._scalar(node, next(iter(tomllib.loads(self._written(node) + "=0")))))
        if len(keys) > limits.MAX_NESTING:
            raise limits.LimitExceeded(limits.TOO_DEEP, keys[0].start)
        return keys

    def _value(self, node: tree_sitter.Node, depth: int) -> Node:
        if depth > limits.MAX_NESTING:
            raise limits.LimitExceeded(limits.TOO_DEEP, self._range(node)[0])
        children = [child for child in node.named_children if child.type != "comment"]
        if node.type == "array":
            items = [self._value(child, depth + 1) for child in children]
            return Sequence(self.source, *self._range(node), items, is_flow=True)
        if node.type == "inline_table":
            table = Mapping(self.source, *self._range(node), [], is_flow=True)
            for pair in children:
                self._pair(table, pair, depth + 1)
            return table
        return self._scalar(node, tomllib.loads("value=" + self._written(node))["value"])

    def _scalar(self, node: tree_sitter.Node, value: object) -> Scalar:
        quote = _QUOTE.match(self._written(node))
        scalar = Scalar(self.source, *self._range(node), value, quote[0] if quote else "")
        self.document.nodes.append(scalar)
        return scalar

    def _written(self, node: tree_sitter.Node) -> str:
        return self.text[node.start_byte : node.end_byte]

    def _range(self, node: tree_sitter.Node) -> tuple[int, int]:
        return min(node.start_byte + self.shift, self.stop), min(node.end_byte + self.shift, self.stop)
