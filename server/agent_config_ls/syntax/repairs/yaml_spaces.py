"""The places in YAML where a space has a meaning, unlike those in its texts."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from ..document import Document, Replacement
from ..lookalikes import INVISIBLE, ODD_SPACES
from ..source import Span

_SPACE = rf"[ \t{ODD_SPACES}{INVISIBLE}]"
# A line, with the spaces before its content, after its key, and after the `|` or `>` of a block.
_LINE = re.compile(
    rf"^(?P<start>(?P<indentation>{_SPACE}*)(?:-{_SPACE}+)*)"
    rf"(?:[\w.-]+:(?P<gap>{_SPACE}*))?(?:(?P<block>[|>][-+\d]*)(?P<end>{_SPACE}*)(?=#|\r?$))?[^\r\n]*",
    re.M,
)


def space_replacements(document: Document, plain: Callable[[str], str]) -> Iterator[Replacement]:
    """What `plain` changes in the spaces that have a meaning. The text of a `|` or `>` block stays as it is."""
    for span in _spaces_with_meaning(document, plain):
        if plain(span.text) != span.text:
            yield Replacement(span, plain(span.text))


def _spaces_with_meaning(document: Document, plain: Callable[[str], str]) -> Iterator[Span]:
    source = document.source
    part = document.parsed_span
    # While in a block: the column of its key, and that of its text.
    key_column: int | None = None
    text_column: int | None = None
    for line in _LINE.finditer(source.text, part.start, part.end):
        column = len(plain(line["indentation"]))
        is_blank = line.end("indentation") == line.end()
        if key_column is not None and (column > key_column or is_blank):
            if text_column is None and not is_blank:
                text_column = column
            length = _length_up_to(text_column or column, line["indentation"], plain)
            yield source.span(line.start(), line.start() + length)
            continue
        key_column = None
        text_column = None
        yield from (source.span(*line.span(group)) for group in ("start", "gap", "end") if line[group])
        if line["block"]:
            key_column = column if line["gap"] is None else len(plain(line["start"]))


def _length_up_to(column: int, indentation: str, plain: Callable[[str], str]) -> int:
    """How many characters of an indentation it takes to reach a column."""
    width = 0
    for length, character in enumerate(indentation):
        if width >= column:
            return length
        width += len(plain(character))
    return len(indentation)
