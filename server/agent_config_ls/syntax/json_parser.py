"""Parsing JSON and JSONC: `json` decides what is valid and gives the values, and our own tokens give the spans."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from . import limits
from .document import Document, ParseError
from .json_comments import OPEN_STRING, unclosed_comment, without_comments, without_trailing_commas
from .json_errors import first_error
from .source import Source
from .tree import Entry, Mapping, Node, Scalar, Sequence

# A string on one line, closed or not; punctuation; or any other word.
_TOKEN = re.compile(OPEN_STRING + r'"?|[{}\[\]:,]|[^\s{}\[\]:,"]+')
_PUNCTUATION = "{}[]:,"


def parse_json(source: Source, language: Literal["json", "jsonc"]) -> Document:
    """The tree of a JSON file, as far as it can be understood, with the first syntax error if there is one."""
    document = Document(source, language)
    allows_comments = language == "jsonc"
    text = source.text
    if allows_comments:
        text = without_trailing_commas(without_comments(text))
    _TreeBuilder(document, text).build()

    comment_start = unclosed_comment(source.text) if allows_comments else None
    if comment_start is not None:
        message = "This comment is never closed. End it with `*/`."
        document.errors = [ParseError("syntax-error", source.rest_of_line(comment_start), message)]
        document.unparsed_spans = [source.span(comment_start, len(text))]
        return document
    error = first_error(source, text, allows_comments)
    if error is not None:
        document.errors = [error]
        document.unparsed_spans = [source.rest_of_line(source.line_start(error.span.start))]
    return document


def estimated_values(text: str) -> int:
    """A number that the keys and values of a text do not exceed by more than one."""
    return sum(text.count(character) for character in ",:[{")


class _Token(NamedTuple):
    """`kind` is the punctuation character itself, or `scalar`."""

    kind: str
    start: int
    end: int


def _tokens(text: str) -> Iterator[_Token]:
    """The tokens of a text that has no comments, valid or not."""
    for match in _TOKEN.finditer(text):
        first = text[match.start()]
        yield _Token(first if first in _PUNCTUATION else "scalar", *match.span())


class _TreeBuilder:
    """Nests tokens into a document's tree, passing over missing and extra punctuation."""

    def __init__(self, document: Document, text: str) -> None:
        self.document = document
        self.source = document.source
        if estimated_values(text) > limits.MAX_VALUES:
            raise limits.LimitExceeded(limits.TOO_MANY_VALUES, 0)
        # JSONC's comments are blank already. Plain JSON keeps its own for the error, but they are no tokens.
        if document.language == "json":
            text = without_comments(text)
        # The next token is last, so that taking it is cheap.
        self.tokens = list(_tokens(text))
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
        # In a broken file, `true` or `7` may stand where a key should.
        if key.string is None:
            key = Scalar(self.source, key.start, key.end, key.span.text)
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
