"""Reading JSON: `json` gives the verdict and the values, tree-sitter the tokens and their places."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import tree_sitter
import tree_sitter_json

from . import limits
from .source import LINE_END, Source
from .tree import ABSENT, Document, Entry, Mapping, Node, ParseError, Scalar, Sequence

_PARSER = tree_sitter.Parser(tree_sitter.Language(tree_sitter_json.language()))
_STRING = re.compile(r'"(?:[^"\\\r\n]|\\.)*+(")?')
_MESSAGES = {
    "Expecting property name": "A key in double quotes is expected here.",
    "Expecting ':'": "A `:` is missing after the key.",
    "Expecting ','": "A `,` or a closing bracket is missing before this.",
    "Expecting value": "A value is expected here: text in double quotes, a number, true, false, null, [...] or {...}.",
    "Unterminated string": "This quote is never closed.",
    "Invalid control": "A string cannot hold a line break or a tab. Close the quote, or write `\\n` or `\\t`.",
    "Invalid \\": "This `\\` starts no valid escape. Double it.",
    "Extra data": "Nothing may follow the closing bracket.",
}


class _Token(NamedTuple):
    kind: str
    start: int
    end: int


def parse_json(source: Source) -> Document:
    document = Document(source, "json")
    _TreeBuilder(document).build()
    try:
        json.loads(source.text)
    except ValueError as error:
        document.errors = [_explain(source, error)]
        document.unparsed_spans = [source.rest_of_line(source.line_start(document.errors[0].span.start))]
    return document


def _explain(source: Source, error: ValueError) -> ParseError:
    if not isinstance(error, json.JSONDecodeError):
        return ParseError("syntax-error", source.first_line, "A number in this file has too many digits to be read.")
    text, offset = source.text, error.pos
    before = text[:offset].rstrip()
    message = next((said for words, said in _MESSAGES.items() if error.msg.startswith(words)), error.msg)
    if not text.strip():
        return ParseError("syntax-error", source.first_line, "An empty file is not JSON. Write `{}`.")
    if "trailing comma" in error.msg or (before.endswith(",") and text.startswith(("}", "]"), offset)):
        comma = offset if text[offset] == "," else len(before) - 1
        message = "JSON allows no comma after the last item."
        return ParseError("syntax-error", source.span(comma, comma + 1), message, is_stray_comma=True)
    if text.startswith(("//", "/*", "#"), offset):
        message = "JSON allows no comments."
    elif not text[offset:].strip() and not error.msg.startswith("Invalid control"):
        offset, message = len(before) - 1, "The file ends before a bracket is closed."
    elif LINE_END.match(text, offset):
        offset = text.rfind('"', 0, offset)
    return ParseError("syntax-error", source.rest_of_line(offset), message)


def _tokens(text: str) -> Iterator[_Token]:
    """The grammar's leaves. Its recovery drops structure, so `_TreeBuilder` nests them itself."""
    # Strings are masked, as an unclosed one would turn the rest of the file inside out. One byte a
    # character makes tree-sitter's offsets ours.
    masked = _STRING.sub(lambda found: '"' + "x" * (len(found[0]) - 2) + '"' if len(found[0]) > 1 else "0", text)
    pending = [_PARSER.parse(masked.encode("ascii", "replace")).root_node]
    while pending:
        node = pending.pop()
        if node.child_count and node.type != "string":
            pending.extend(reversed(node.children))
        elif node.end_byte > node.start_byte and node.type != "comment":
            yield _Token(node.type if node.type in "{}[]:," else "scalar", node.start_byte, node.end_byte)


class _TreeBuilder:
    def __init__(self, document: Document) -> None:
        self.document, self.source = document, document.source
        if sum(map(self.source.text.count, ",:[{")) > limits.MAX_VALUES:
            raise limits.LimitExceeded(limits.TOO_MANY_VALUES, 0)
        self.tokens = [*_tokens(self.source.text)][::-1]

    def build(self) -> None:
        self.document.root = self._value(0) if self.tokens else ABSENT

    def _peek(self, ahead: int = 1) -> str:
        return self.tokens[-ahead].kind if len(self.tokens) >= ahead else ""

    def _value(self, depth: int) -> Node:
        token = self.tokens.pop()
        if token.kind not in "{[":
            return self._scalar(token)
        if depth >= limits.MAX_NESTING:
            raise limits.LimitExceeded(limits.TOO_DEEP, token.start)
        kind = Mapping if token.kind == "{" else Sequence
        node = kind(self.source, token.start, len(self.source.text), [], is_flow=True)
        self.document.nodes.append(node)
        while self.tokens:
            if self._peek() in "}]":
                closes = self._peek() == ("}" if isinstance(node, Mapping) else "]")
                node.end = self.tokens.pop().end if closes or isinstance(node, Mapping) else self.tokens[-1].start
                break
            if self._peek() in ",:":
                self.tokens.pop()
            elif isinstance(node, Mapping):
                self._entry(node, depth + 1)
            elif self._peek(2) == ":":
                node.end = self.tokens[-1].start
                break
            else:
                node.items.append(self._value(depth + 1))
        return node

    def _entry(self, mapping: Mapping, depth: int) -> None:
        key = self._value(depth)
        if not isinstance(key, Scalar):
            return
        value: Node = Scalar(self.source, key.end, key.end, None)
        if self._peek() == ":":
            self.tokens.pop()
            if self._peek() in ("{", "[") or (self._peek() == "scalar" and self._peek(2) != ":"):
                value = self._value(depth)
        mapping.add(Entry(key, value))

    def _scalar(self, token: _Token) -> Scalar:
        written = self.source.text[token.start : token.end]
        value: Any = written.strip('"')
        if "\\" in written or not written.startswith('"'):
            with suppress(ValueError):
                value = json.loads(written)
        node = Scalar(self.source, token.start, token.end, value, '"' if written.startswith('"') else "")
        self.document.nodes.append(node)
        return node
