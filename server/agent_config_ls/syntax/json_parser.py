"""Parsing JSON: `json` decides whether it is valid and gives the values, tree-sitter the tokens and their spans."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import tree_sitter
import tree_sitter_json

from . import limits
from .document import Document, ParseError
from .source import LINE_END, Source
from .tree import Entry, Mapping, Node, Scalar, Sequence

_PARSER = tree_sitter.Parser(tree_sitter.Language(tree_sitter_json.language()))
# A string on one line, closed or not.
_STRING = re.compile(r'"(?:[^"\\\r\n]|\\.)*+(")?')
_PUNCTUATION = "{}[]:,"
# Our message for each of the `json` module's, by how that starts.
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


def parse_json(source: Source) -> Document:
    """The tree of a JSON file, as far as it can be understood, with the first syntax error if there is one."""
    document = Document(source, "json")
    _TreeBuilder(document).build()
    try:
        json.loads(source.text)
    except ValueError as error:
        parse_error = _parse_error(source, error)
        document.errors = [parse_error]
        document.unparsed_spans = [source.rest_of_line(source.line_start(parse_error.span.start))]
    return document


def _parse_error(source: Source, error: ValueError) -> ParseError:
    """An error of the `json` module in plain words, at the text that caused it."""
    text = source.text
    if not isinstance(error, json.JSONDecodeError):
        return ParseError("syntax-error", source.first_line, "A number in this file has too many digits to be read.")
    if not text.strip():
        return ParseError("syntax-error", source.first_line, "An empty file is not JSON. Write `{}`.")

    offset = error.pos
    before = text[:offset].rstrip()
    # Python 3.13 names a trailing comma and points at it. Earlier ones point at the bracket after it.
    if "trailing comma" in error.msg or (before.endswith(",") and text.startswith(("}", "]"), offset)):
        comma = offset if text[offset] == "," else len(before) - 1
        message = "JSON allows no comma after the last item."
        return ParseError("syntax-error", source.span(comma, comma + 1), message, is_stray_comma=True)

    message = _plain_message(error)
    if text.startswith(("//", "/*", "#"), offset):
        message = "JSON allows no comments."
    elif not text[offset:].strip() and not error.msg.startswith("Invalid control"):
        offset = len(before) - 1
        message = "The file ends before a bracket is closed."
    elif LINE_END.match(text, offset):
        offset = text.rfind('"', 0, offset)
    return ParseError("syntax-error", source.rest_of_line(offset), message)


def _plain_message(error: json.JSONDecodeError) -> str:
    for prefix, message in _MESSAGES.items():
        if error.msg.startswith(prefix):
            return message
    return error.msg


class _Token(NamedTuple):
    """`kind` is the punctuation character itself, or `scalar`."""

    kind: str
    start: int
    end: int


def _tokens(text: str) -> Iterator[_Token]:
    """The leaves of tree-sitter's tree. Its error recovery drops structure, so `_TreeBuilder` nests them itself."""
    # Strings are masked, as an unclosed one would turn the rest of the file inside out.
    masked = _STRING.sub(_mask_string, text)
    # With one byte to a character, tree-sitter's offsets are ours.
    pending = [_PARSER.parse(masked.encode("ascii", "replace")).root_node]
    while pending:
        node = pending.pop()
        if node.child_count and node.type != "string":
            pending.extend(reversed(node.children))
        elif node.end_byte > node.start_byte and node.type != "comment":
            kind = node.type if node.type in _PUNCTUATION else "scalar"
            yield _Token(kind, node.start_byte, node.end_byte)


def _mask_string(string: re.Match[str]) -> str:
    """A valid scalar of the same length as a string, which may be a lone quote."""
    length = len(string[0])
    if length == 1:
        return "0"
    return '"' + "x" * (length - 2) + '"'


class _TreeBuilder:
    """Nests tokens into a document's tree, passing over missing and extra punctuation."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.source = document.source
        estimated_values = sum(self.source.text.count(character) for character in ",:[{")
        if estimated_values > limits.MAX_VALUES:
            raise limits.LimitExceeded(limits.TOO_MANY_VALUES, 0)
        # The next token is last, so that taking it is cheap.
        self.tokens = list(_tokens(self.source.text))
        self.tokens.reverse()

    def build(self) -> None:
        """Set the document's root, unless the text is empty."""
        if self.tokens:
            self.document.root = self._value(depth=0)

    def _peek(self, ahead: int = 1) -> str:
        """The kind of a coming token, or an empty string past the last one."""
        if len(self.tokens) < ahead:
            return ""
        return self.tokens[-ahead].kind

    def _value(self, depth: int) -> Node:
        token = self.tokens.pop()
        if token.kind not in "{[":
            return self._scalar(token)
        if depth >= limits.MAX_NESTING:
            raise limits.LimitExceeded(limits.TOO_DEEP, token.start)
        if token.kind == "{":
            return self._mapping(token.start, depth + 1)
        return self._sequence(token.start, depth + 1)

    def _mapping(self, start: int, depth: int) -> Mapping:
        mapping = Mapping(self.source, start, len(self.source.text), [], is_flow=True)
        self.document.nodes.append(mapping)
        while self.tokens:
            kind = self._peek()
            if kind in "}]":
                mapping.end = self.tokens.pop().end
                break
            if kind in ",:":
                self.tokens.pop()
            else:
                self._add_entry(mapping, depth)
        return mapping

    def _sequence(self, start: int, depth: int) -> Sequence:
        sequence = Sequence(self.source, start, len(self.source.text), [], is_flow=True)
        self.document.nodes.append(sequence)
        while self.tokens:
            kind = self._peek()
            if kind in ",:":
                self.tokens.pop()
            elif kind == "]":
                sequence.end = self.tokens.pop().end
                break
            elif kind in "}]" or self._peek(2) == ":":
                # The list was never closed: this brace or key belongs to the mapping around it.
                sequence.end = self.tokens[-1].start
                break
            else:
                sequence.items.append(self._value(depth))
        return sequence

    def _add_entry(self, mapping: Mapping, depth: int) -> None:
        key = self._value(depth)
        if not isinstance(key, Scalar):
            return
        value: Node = Scalar(self.source, key.end, key.end, None)
        if self._peek() == ":":
            self.tokens.pop()
            if self._is_value_next():
                value = self._value(depth)
        mapping.add(Entry(key, value))

    def _is_value_next(self) -> bool:
        """Whether a value comes next, rather than punctuation or the following key."""
        if self._peek() == "scalar":
            return self._peek(2) != ":"
        return self._peek() in ("{", "[")

    def _scalar(self, token: _Token) -> Scalar:
        written = self.source.text[token.start : token.end]
        quote = '"' if written.startswith('"') else ""
        value: Any = written.strip('"')
        if "\\" in written or not quote:
            with suppress(ValueError):
                value = json.loads(written)
        scalar = Scalar(self.source, token.start, token.end, value, quote)
        self.document.nodes.append(scalar)
        return scalar
