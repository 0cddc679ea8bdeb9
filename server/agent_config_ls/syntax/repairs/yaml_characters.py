"""Characters in YAML that only look like its spaces, colons and quotes."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import islice

from ..document import Document, ParseError, Repair, Replacement
from ..lookalikes import CURLY_QUOTES, INVISIBLE, ODD_SPACES, plain_character
from ..source import Span
from .characters import lookalike_error
from .yaml_lines import line_below, lines_up_from

_SPACE = rf"[ \t{ODD_SPACES}{INVISIBLE}]"
_ODD_SPACE = re.compile(f"[{ODD_SPACES}{INVISIBLE}]")
# The parts of a line in which a space has a meaning: before its content, after its key, and after a block's `|`.
_LINE = re.compile(
    rf"^(?P<start>(?P<indentation>{_SPACE}*)(?:-{_SPACE}+)*)"
    rf"(?P<content>(?:[\w.-]+:(?P<gap>{_SPACE}*))?(?:(?P<block>[|>][-+\d]*)(?P<end>{_SPACE}*)(?=#|\r?$))?[^\r\n]*)",
    re.M,
)
_FULLWIDTH_COLON = re.compile(r"(?:- +)*[A-Za-z_][\w.-]*?(?P<colon>\uff1a ?)")
_QUOTE = f"[\"'{CURLY_QUOTES}]"
_QUOTED_VALUE = re.compile(rf"(?:- +)*(?:[\w.-]+: +)?(?P<opening>{_QUOTE}).*(?P<closing>{_QUOTE})\s*$")
_TAB_INDENTATION = re.compile(r"^ *\t[ \t]*(?=[^\s#])", re.M)
_USUAL_TAB_WIDTHS = (2, 4, 8)


def odd_space_errors(document: Document) -> Iterator[ParseError]:
    """One error for all the odd spaces in a file's indentation and after its keys, if it has any."""
    if _ODD_SPACE.search(document.source.text) is None:
        return
    replacements = list(_space_replacements(document, _without_odd_spaces))
    if replacements:
        yield lookalike_error(document, replacements)


def tab_errors(document: Document) -> Iterator[ParseError]:
    """One error for all the tabs in a file's indentation, for each likely width of a tab."""
    part = document.parsed_span
    if "\t" not in document.source.text:
        return
    for width in _tab_widths(document):
        replacements = tuple(_space_replacements(document, lambda text: text.replace("\t", " " * width)))  # noqa: B023
        if not replacements:
            return
        message = "YAML does not allow a tab here, so the file cannot be read. Use spaces."
        repair = Repair("Replace the tabs with spaces", replacements)
        yield ParseError("syntax-error", replacements[0].span, message, repair=repair, affects=part)


def punctuation_errors(document: Document, error: ParseError) -> Iterator[ParseError]:
    """An error for a fullwidth colon or for curly quotes, on the line of a syntax error or the one above it."""
    source = document.source
    for line in islice(lines_up_from(document, error.span.start), 2):
        content = line.content
        colon = _FULLWIDTH_COLON.match(source.text, content.start, content.end)
        if colon is not None:
            yield lookalike_error(document, [Replacement(source.span(*colon.span("colon")), ": ")])
        value = _QUOTED_VALUE.match(source.text, content.start, content.end)
        if value is not None and not (value["opening"] + value["closing"]).isascii():
            quote = plain_character(value["opening"])
            ends = [source.span(*value.span("opening")), source.span(*value.span("closing"))]
            yield lookalike_error(document, [Replacement(end, quote) for end in ends if end.text != quote])


def _without_odd_spaces(text: str) -> str:
    return _ODD_SPACE.sub(lambda match: plain_character(match[0]), text)


def _tab_widths(document: Document) -> list[int]:
    """The widths to try. The first lines up the first line that has a tab with its neighbour, if any does."""
    part = document.parsed_span
    first = _TAB_INDENTATION.search(document.source.text, part.start, part.end)
    above = next(lines_up_from(document, first.start()), None) if first else None
    if first is None or above is None:
        return list(_USUAL_TAB_WIDTHS)
    column = above.key_column
    if above.opens_block:
        below = line_below(document, first.start())
        has_value = not document.source.rest_of_line(first.end()).text.rstrip().endswith(":")
        if has_value and below is not None and below.column > column:
            column = below.column
        else:
            column += _USUAL_TAB_WIDTHS[0]
    width = (column - first[0].count(" ")) // first[0].count("\t")
    return list(dict.fromkeys([max(width, 1), *_USUAL_TAB_WIDTHS]))


def _space_replacements(document: Document, plain: Callable[[str], str]) -> Iterator[Replacement]:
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
        key_column = text_column = None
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
