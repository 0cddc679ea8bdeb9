"""A file's text and places in it. Offsets count code points; front ends convert at the edge."""

from __future__ import annotations

import re
from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

# Editors break lines only here, unlike `str.splitlines`, which also breaks at U+2028 and form feed.
LINE_END = re.compile(r"\r\n|\r|\n")
BYTE_ORDER_MARK = "\ufeff"


class Source:
    """Text without its byte order mark. `flaw` says why a file on disk could not be read in full.

    A source that is no file, such as an entry of a bundled index, has a name to show but `has_lines` false.
    """

    __slots__ = ("_line_starts", "has_bom", "has_lines", "path", "read_error", "text")

    def __init__(self, path: Path, text: str, flaw: ReadError | None = None, has_lines: bool = True) -> None:
        self.path, self.read_error, self.has_lines = path, flaw, has_lines
        self.has_bom = text.startswith(BYTE_ORDER_MARK)
        self.text = text.removeprefix(BYTE_ORDER_MARK)
        self._line_starts: list[int] | None = None

    def copy(self) -> Source:
        return Source(self.path, BYTE_ORDER_MARK * self.has_bom + self.text, self.read_error, self.has_lines)

    def replace_text(self, other: Source) -> None:
        """Take over a later text, for a tree that was updated in place."""
        self.text, self.has_bom, self._line_starts = other.text, other.has_bom, other._line_starts

    @property
    def line_starts(self) -> list[int]:
        if self._line_starts is None:
            self._line_starts = [0, *(found.end() for found in LINE_END.finditer(self.text))]
        return self._line_starts

    @property
    def newline(self) -> str:
        found = LINE_END.search(self.text)
        return found[0] if found else "\n"

    def line_of(self, offset: int) -> int:
        """The line, counted from 0."""
        return bisect_right(self.line_starts, offset) - 1

    def line_start(self, offset: int) -> int:
        feed = self.text.rfind("\n", 0, offset) + 1
        return max(feed, self.text.rfind("\r", feed, offset) + 1)

    def line_end(self, offset: int) -> int:
        found = LINE_END.search(self.text, offset)
        return found.start() if found else len(self.text)

    def next_line_start(self, offset: int) -> int:
        found = LINE_END.search(self.text, offset)
        return found.end() if found else len(self.text)

    def column_of(self, offset: int) -> int:
        return offset - self.line_start(offset)

    def span(self, start: int, end: int) -> Span:
        return Span(self, start, end)

    def rest_of_line(self, offset: int) -> Span:
        return Span(self, offset, self.line_end(offset))

    @property
    def first_line(self) -> Span:
        """The first line, which stands for the whole file."""
        return self.rest_of_line(0)


class ReadError(NamedTuple):
    rule: str
    message: str
    offset: int = 0


class Span(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def path(self) -> Path:
        return self.source.path

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        """The first line, counted from 1."""
        return self.source.line_of(self.start) + 1

    @property
    def identity(self) -> tuple[Path, int, int]:
        """Equal for one place, whichever reading of the file the span came from."""
        return self.source.path, self.start, self.end

    @property
    def first_line(self) -> Span:
        return Span(self.source, self.start, min(self.end, self.source.line_end(self.start)))

    def file_and_line(self, file_name: str) -> str:
        return f"{file_name}:{self.line}" if self.source.has_lines else file_name

    def touches(self, offset: int) -> bool:
        return self.start <= offset <= self.end


# The source of every value that no file holds.
NO_SOURCE = Source(Path(), "", has_lines=False)
