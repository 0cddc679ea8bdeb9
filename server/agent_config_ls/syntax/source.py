"""A file's text and spans in it. Offsets count code points; the front ends convert them."""

from __future__ import annotations

import re
from bisect import bisect_right
from itertools import accumulate, count
from pathlib import Path
from typing import NamedTuple

# Editors break lines only here, unlike `str.splitlines`, which also breaks at U+2028 and form feed.
LINE_END = re.compile(r"\r\n|\r|\n")
BYTE_ORDER_MARK = "\ufeff"
# A span's file, start and end, and the `alias_use` of its source.
SpanIdentity = tuple[Path, int, int, int]

_ALIAS_USES = count(1)


class Source:
    """A file's text, without its byte order mark.

    `read_error` says why a file on disk could not be read in full. `has_lines` is false for text that
    is in no file, such as an entry of a bundled index: it has a name to show, but no line numbers.
    `alias_use` is 0, except in a tree whose aliases are expanded: there it tells one use of a value from another.
    """

    __slots__ = ("__weakref__", "_line_starts", "alias_use", "has_bom", "has_lines", "path", "read_error", "text")

    def __init__(self, path: Path, text: str, read_error: ReadError | None = None, has_lines: bool = True) -> None:
        self.path = path
        self.text = text.removeprefix(BYTE_ORDER_MARK)
        self.has_bom = text.startswith(BYTE_ORDER_MARK)
        self.read_error = read_error
        self.has_lines = has_lines
        self.alias_use = 0
        self._line_starts: list[int] | None = None

    def copy(self) -> Source:
        """A source with the same text, which `replace_text` on this one leaves alone."""
        text = self.text
        if self.has_bom:
            text = BYTE_ORDER_MARK + text
        return Source(self.path, text, self.read_error, self.has_lines)

    def for_alias_use(self) -> Source:
        """A source with the same text and a new `alias_use`."""
        source = Source(self.path, self.text, self.read_error, self.has_lines)
        source.has_bom = self.has_bom
        source.alias_use = next(_ALIAS_USES)
        source._line_starts = self.line_starts
        return source

    def replace_text(self, other: Source) -> None:
        """Take over the text of a later version, for a tree that was updated in place."""
        self.text = other.text
        self.has_bom = other.has_bom
        self._line_starts = other._line_starts

    @property
    def line_starts(self) -> list[int]:
        """The offset at which each line starts."""
        if self._line_starts is None:
            # Each keystroke needs a new table, and this takes a third of the time of a search for `LINE_END`.
            *lines, _ = self.text.replace("\r\n", " \n").replace("\r", "\n").split("\n")
            self._line_starts = list(accumulate([len(line) + 1 for line in lines], initial=0))
        return self._line_starts

    @property
    def newline(self) -> str:
        """The line end that the file uses, going by its first line."""
        match = LINE_END.search(self.text)
        if match is None:
            return "\n"
        return match[0]

    def line_of(self, offset: int) -> int:
        """The line that holds an offset, counted from 0."""
        return bisect_right(self.line_starts, offset) - 1

    def line_start(self, offset: int) -> int:
        """The offset at which an offset's line starts."""
        # The table is worth using once it is there, but not worth making on each keystroke.
        if self._line_starts is not None:
            return self._line_starts[self.line_of(offset)]
        after_line_feed = self.text.rfind("\n", 0, offset) + 1
        after_carriage_return = self.text.rfind("\r", after_line_feed, offset) + 1
        return max(after_line_feed, after_carriage_return)

    def line_end(self, offset: int) -> int:
        """The offset at which an offset's line ends, before the line break."""
        match = LINE_END.search(self.text, offset)
        if match is None:
            return len(self.text)
        return match.start()

    def next_line_start(self, offset: int) -> int:
        """The offset at which the following line starts, or the end of the text."""
        match = LINE_END.search(self.text, offset)
        if match is None:
            return len(self.text)
        return match.end()

    def line_before(self, offset: int) -> str:
        """The text from the start of an offset's line up to the offset."""
        return self.text[self.line_start(offset) : offset]

    def column_of(self, offset: int) -> int:
        """The column of an offset, counted from 0."""
        return offset - self.line_start(offset)

    def span(self, start: int, end: int) -> Span:
        """The span between two offsets."""
        return Span(self, start, end)

    def rest_of_line(self, offset: int) -> Span:
        """The span from an offset to the end of its line."""
        return Span(self, offset, self.line_end(offset))

    @property
    def first_line(self) -> Span:
        """The span of the first line, where a finding about the file as a whole is shown."""
        return self.rest_of_line(0)


class ReadError(NamedTuple):
    """Why a file could not be read as text. `rule` names the finding."""

    rule: str
    message: str
    offset: int = 0


class Span(NamedTuple):
    """A range of a source's text, from `start` up to but not including `end`."""

    source: Source
    start: int
    end: int

    @property
    def path(self) -> Path:
        """The file that the span is in."""
        return self.source.path

    @property
    def text(self) -> str:
        """The text that the span covers."""
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        """The line on which the span starts, counted from 1."""
        return self.source.line_of(self.start) + 1

    @property
    def identity(self) -> SpanIdentity:
        """A key that is equal for the same range of the same file, whichever parse the span came from."""
        return self.source.path, self.start, self.end, self.source.alias_use

    @property
    def first_line(self) -> Span:
        """The span cut off at the end of its first line."""
        line_break = LINE_END.search(self.source.text, self.start, self.end)
        if line_break is None:
            return self
        return Span(self.source, self.start, line_break.start())

    def file_and_line(self, file_name: str) -> str:
        """`file_name:line`, or the name alone if the source has no line numbers."""
        if not self.source.has_lines:
            return file_name
        return f"{file_name}:{self.line}"

    def touches(self, offset: int) -> bool:
        """Whether a cursor at an offset is inside the span or at either end of it."""
        return self.start <= offset <= self.end


# The source of every value that no file holds, such as a default.
NO_SOURCE = Source(Path(), "", has_lines=False)
