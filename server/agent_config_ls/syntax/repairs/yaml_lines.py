"""The lines of YAML that does not parse, as far as their looks tell."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..document import Document
from ..source import Span

_LINE = re.compile(r"(?P<indentation> *)(?P<content>[^\s#][^\r\n]*)")
_KEY = re.compile(r"(?:- +)*(?P<name>[\w.-]+):(?!\S)")
_DASHES = re.compile(r"(?:- +)*")
_OPENS_BLOCK = re.compile(r":(?:\s+&\S+)?\s*(?:#.*)?$")


class Line(NamedTuple):
    """A line that is neither blank nor a comment: its `indentation` of spaces, and the `content` after that."""

    indentation: Span
    content: Span

    @property
    def column(self) -> int:
        """The column in which the content starts."""
        return len(self.indentation.text)

    @property
    def key_column(self) -> int:
        """The column after any dashes, with which the other keys of a list's item line up."""
        dashes = _DASHES.match(self.content.text)
        return self.column + (dashes.end() if dashes else 0)

    @property
    def key(self) -> str | None:
        """The key that the line starts with, or None."""
        match = _KEY.match(self.content.text)
        return match["name"] if match else None

    @property
    def is_item(self) -> bool:
        """Whether the line starts an item of a list."""
        return self.key_column > self.column

    @property
    def opens_block(self) -> bool:
        """Whether the line's key has its value on the lines below."""
        return _OPENS_BLOCK.search(self.content.text) is not None


def lines_up_from(document: Document, offset: int) -> Iterator[Line]:
    """The line that holds an offset and those above it, nearest first."""
    source = document.source
    part = document.parsed_span
    start = source.line_start(offset)
    while start >= part.start:
        line = _line_at(document, start)
        if line is not None:
            yield line
        if start == 0:
            return
        line_break = "\r\n" if source.text.endswith("\r\n", 0, start) else "\n"
        start = source.line_start(start - len(line_break))


def line_below(document: Document, offset: int) -> Line | None:
    """The first line after the one that holds an offset, or None if there is none."""
    start = document.source.next_line_start(offset)
    while start < document.parsed_span.end:
        line = _line_at(document, start)
        if line is not None:
            return line
        start = document.source.next_line_start(start)
    return None


def _line_at(document: Document, start: int) -> Line | None:
    source = document.source
    match = _LINE.match(source.text, start, document.parsed_span.end)
    if match is None:
        return None
    return Line(source.span(*match.span("indentation")), source.span(*match.span("content")))
