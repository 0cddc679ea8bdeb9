"""The nodes by which Python's strings, names and expressions enter the tree that all languages share."""

from __future__ import annotations

import ast
import re
import warnings
from bisect import bisect_left, bisect_right
from itertools import accumulate

from .source import Span
from .string_offsets import StringOffsets
from .tree import Scalar

# A comment, or one string literal. A half-typed one has no closing quote.
_COMMENT_OR_LITERAL = re.compile(
    r"""#[^\r\n]*|[rRuUbBfFtT]{0,2}(?P<quote>\"\"\"|'''|"|')(?:\\.|(?!(?P=quote)).)*+(?P=quote)?""", re.S
)


class Identifier(Scalar):
    """The name of a method or of a keyword argument, which no quotes can be put around."""

    __slots__ = ()

    def __init__(self, span: Span) -> None:
        super().__init__(span.source, span.start, span.end, span.text)


class Expression(Scalar):
    """Code whose value is known only once it runs. It is shown as its text, in angle brackets."""

    __slots__ = ()

    def __init__(self, span: Span) -> None:
        on_one_line = " ".join(span.text.split())
        super().__init__(span.source, span.start, span.end, f"<{on_one_line}>")

    @property
    def string(self) -> None:
        return None


class PythonString(Scalar):
    """A string literal. Its span starts at the opening quote, after a prefix such as `r`."""

    __slots__ = ()

    def _string_offsets(self) -> StringOffsets:
        # Python's escapes are those of double quotes in the other languages, whichever quotes it uses.
        if self._offsets is None:
            self._offsets = StringOffsets(self.value, self.inner_span.text, '"')
        return self._offsets


class JoinedString(PythonString):
    """String literals that stand side by side, which Python joins into one."""

    __slots__ = ("_piece_indexes", "_pieces")

    def __init__(self, pieces: list[PythonString]) -> None:
        first = pieces[0]
        value = "".join(piece.value for piece in pieces)
        super().__init__(first.source, first.start, pieces[-1].end, value, first.quote)
        self._pieces = pieces
        # Where each piece starts in the value.
        self._piece_indexes = [0, *accumulate(len(piece.value) for piece in pieces[:-1])]

    @property
    def inner_span(self) -> Span:
        return Span(self.source, self._pieces[0].inner_span.start, self._pieces[-1].inner_span.end)

    def span_of(self, start: int, end: int) -> Span:
        first = bisect_right(self._piece_indexes, start) - 1
        last = max(bisect_left(self._piece_indexes, end) - 1, first)
        first_piece = self._pieces[first]
        start_in_piece = start - self._piece_indexes[first]
        end_in_piece = end - self._piece_indexes[last]
        if first == last:
            return first_piece.span_of(start_in_piece, end_in_piece)
        head = first_piece.span_of(start_in_piece, len(first_piece.value))
        tail = self._pieces[last].span_of(0, end_in_piece)
        return Span(self.source, head.start, tail.end)

    def part_at(self, span: Span) -> tuple[int, int] | None:
        number = max(bisect_right(self._pieces, span.start, key=lambda piece: piece.start) - 1, 0)
        part = self._pieces[number].part_at(span)
        if part is None:
            return None
        shift = self._piece_indexes[number]
        return part[0] + shift, part[1] + shift


def string_at(span: Span, value: str | None) -> PythonString | None:
    """The string that is written at a span, or None if no literal is there.

    An f-string has no `value`, and gets the text between its quotes instead.
    """
    matches = _COMMENT_OR_LITERAL.finditer(span.source.text, span.start, span.end)
    literals = [match for match in matches if match["quote"]]
    pieces = []
    for literal in literals:
        piece = PythonString(span.source, literal.start("quote"), literal.end(), value, literal["quote"])
        if value is None:
            piece.value = piece.inner_span.text
        elif len(literals) > 1:
            piece.value = _value_of(literal[0])
        pieces.append(piece)
    if len(pieces) > 1:
        return JoinedString(pieces)
    return next(iter(pieces), None)


def _value_of(literal: str) -> str:
    """The value of one string literal, or an empty string if it is half-typed."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return str(ast.literal_eval(literal))
    except (SyntaxError, ValueError):
        return ""
