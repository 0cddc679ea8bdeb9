"""Where each part of a string's value is written, past indentation, folded lines and escapes."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

# A line break with the space around it, which a value may hold in another form or not at all.
_LINE_BREAK = r"(?P<line_break>[\r\n\x85\u2028\u2029]\s*)"
# `\n`, `\x41`, `\u00e9`, `\U0001F600`, or a `\` that joins two lines.
_BACKSLASH_ESCAPE = r"\\(?:x..|u....|U........|(?=[\r\n])|.)"
_BREAKS = re.compile(_LINE_BREAK)
_BREAKS_AND_ESCAPES = re.compile(f"{_BACKSLASH_ESCAPE}|{_LINE_BREAK}")
_BREAKS_AND_DOUBLED_QUOTES = re.compile(f"''|{_LINE_BREAK}")
# The first half of a character that JSON writes as two escapes.
_HIGH_SURROGATE = re.compile(r"\\u[dD][89abAB]")


class _Run(NamedTuple):
    """Text that is the same in the value and as written. It starts at `value_index` and at `offset`."""

    value_index: int
    offset: int
    length: int


class StringOffsets:
    """Converts between indexes of a value and offsets in its `written` text, which is without its quotes.

    The text is read once, and only as far as it is asked about.
    """

    def __init__(self, value: str, written: str, quote: str) -> None:
        self._value = value
        self._written = written
        self._runs = [_Run(0, 0, 0)]
        self._gaps = _gap_pattern(quote).finditer(written)
        # How far the value and the written text have been read.
        self._index = 0
        self._offset = 0
        if value == written:
            self._runs = [_Run(0, 0, len(value))]
            self._offset = len(written)

    def written_range(self, start: int, end: int) -> tuple[int, int]:
        """The offsets of `value[start:end]`. An end that lies among escapes or line breaks moves outwards."""
        while self._index <= end and self._offset < len(self._written):
            self._read_on()
        # An empty part stays with the text before it.
        end_offset = self._end_offset(end)
        if start == end:
            return end_offset, end_offset
        run = self._runs[bisect_right(self._runs, start, key=lambda run: run.value_index) - 1]
        return run.offset + min(start - run.value_index, run.length), end_offset

    def value_range(self, start: int, end: int) -> tuple[int, int] | None:
        """The indexes of what is written between two offsets, or None if the value does not hold it as it is."""
        while self._offset < end:
            self._read_on()
        run = self._runs[bisect_right(self._runs, start, key=lambda run: run.offset) - 1]
        if end > run.offset + run.length:
            return None
        shift = run.value_index - run.offset
        return start + shift, end + shift

    def _end_offset(self, end: int) -> int:
        position = bisect_left(self._runs, end, key=lambda run: run.value_index + run.length)
        if position == len(self._runs):
            return len(self._written)
        run = self._runs[position]
        return run.offset + max(end - run.value_index, 0)

    def _read_on(self) -> None:
        """Read the next run, and the escape or line break after it."""
        gap = next(self._gaps, None)
        if gap is None:
            self._add_run(self._written[self._offset :])
            self._offset = len(self._written)
            return
        text = self._written[self._offset : gap.start()]
        if gap["line_break"]:
            self._add_run(text.rstrip())
        else:
            self._add_run(text)
            stands_for_a_character = gap[0] != "\\" and not _HIGH_SURROGATE.match(gap[0])
            if stands_for_a_character:
                self._index += 1
        self._offset = gap.end()

    def _add_run(self, text: str) -> None:
        # The first line of a block starts with its indentation.
        unindented = text
        if self._offset == 0 and not self._value.startswith(text):
            unindented = text.lstrip()
        if not unindented:
            return
        index = self._value.find(unindented, self._index)
        if index >= 0:
            indentation = len(text) - len(unindented)
            self._runs.append(_Run(index, self._offset + indentation, len(unindented)))
            self._index = index + len(unindented)


def _gap_pattern(quote: str) -> re.Pattern[str]:
    """A pattern for what a string in these quotes does not hold as it is written."""
    if quote.startswith('"'):
        return _BREAKS_AND_ESCAPES
    if quote == "'":
        return _BREAKS_AND_DOUBLED_QUOTES
    return _BREAKS
