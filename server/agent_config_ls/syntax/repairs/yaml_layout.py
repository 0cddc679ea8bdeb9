"""A space too few or too many in YAML: after a colon or a dash, before a `#`, or in a line's indentation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from ..document import Document, ParseError, Repair, Replacement
from ..source import Span
from .yaml_lines import Line, line_below, lines_up_from

# `key:value`, but not a URL, and `-item`, but not a number or an option.
_NO_SPACE = re.compile(r"(?:- +)*(?P<key>[A-Za-z_][\w-]*:)(?=\S)(?!//|:)|-(?=[A-Za-z_\"'{\[])")
# A text without quotes, up to its first comment.
_COMMENT_IN_TEXT = re.compile(r"\s+[^\s#\"'|>\[{&*!](?s:.*?)\s(?=#)")
# The parser takes such a line for the start of a text, and stumbles over a later one.
_LINES_NOTICED_LATE = 3
_MOST_TRIED = 4


def cut_text_errors(document: Document, error: ParseError) -> Iterator[ParseError]:
    """An error for a ` #` on the line above a syntax error, if that ends a text which goes on below it."""
    source = document.source
    lines = lines_up_from(document, error.span.start)
    line = next(lines, None)
    if line is None or line.key or line.is_item:
        return
    key_line = next((above for above in lines if above.column < line.column), None)
    if key_line is None or key_line.key is None:
        return
    value_start = key_line.indentation.start + key_line.key_column + len(f"{key_line.key}:")
    comment = _COMMENT_IN_TEXT.match(source.text, value_start, line.indentation.start)
    if comment is None:
        return
    message = "A `#` after a space starts a comment, which ends the text, so its next line cannot be read."
    header = " >-" if key_line.opens_block else f" >-{source.newline}{line.indentation.text[:-1]}"
    repair = Repair("Write the text as a `>-` block", (Replacement(source.span(value_start, value_start), header),))
    span = source.rest_of_line(comment.end())
    yield ParseError("syntax-error", span, f"{message} {repair.title}.", repair=repair, affects=key_line.content)


def missing_space_errors(document: Document, error: ParseError) -> Iterator[ParseError]:
    """An error for each line at or just above a syntax error that has no space after its colon or dash."""
    lines = islice(lines_up_from(document, error.span.start), _LINES_NOTICED_LATE)
    for line in lines:
        match = _NO_SPACE.match(line.content.text)
        if match is None:
            continue
        gap = line.content.start + match.end()
        written = match["key"] or "-"
        meaning = "key" if match["key"] else "list item"
        message = f"A space is missing after `{written}`, so this is not a {meaning} and the file cannot be read."
        repair = Repair(f"Add a space after `{written}`", (Replacement(document.source.span(gap, gap), " "),))
        affects = _block_around(document, line)
        yield ParseError("syntax-error", line.content, f"{message} Add the space.", repair=repair, affects=affects)


def indentation_errors(document: Document, error: ParseError) -> Iterator[ParseError]:
    """An error for each of the likeliest ways in which one line's indentation could cause a syntax error."""
    lines = lines_up_from(document, error.span.start)
    line = next(lines, None)
    if line is None or not (line.key or line.is_item):
        return
    # An error in the line's value has another cause.
    key_end = line.indentation.start + line.key_column + len(line.key or "")
    if not line.content.start <= error.span.start <= key_end:
        return
    open_lines = list(_open_lines(lines))
    moves = [*_moves_of_lines_above(line, open_lines), *_moves_of_line(document, line, open_lines)]
    for moved, column in moves[:_MOST_TRIED]:
        yield _indentation_error(document, moved, column)


def _open_lines(lines_above: Iterator[Line]) -> Iterator[Line]:
    """The line above, and each that starts a block around it."""
    column = None
    for line in lines_above:
        if column is None or line.column < column:
            column = line.column
            yield line
        if column == 0:
            return


def _moves_of_lines_above(line: Line, open_lines: list[Line]) -> Iterator[tuple[Line, int]]:
    """The first key of a block sets its column, so the parser blames the second. Few people indent by odd numbers."""
    for above in open_lines:
        is_off_by_one = abs(above.column - line.column) == 1
        if is_off_by_one and above.column % 2 == 1 and (above.key or above.is_item):
            yield above, line.column


def _moves_of_line(document: Document, line: Line, open_lines: list[Line]) -> Iterator[tuple[Line, int]]:
    """The columns that a line could line up with, nearest first."""
    # Deeper than the text above it, `Note: be brief` is more of that text, which needs quotes.
    if open_lines and line.column > open_lines[0].key_column and not line.is_item and not (line.key or "").islower():
        return
    columns = {above.column for above in open_lines if above.key or above.is_item}
    columns |= {above.key_column for above in open_lines if above.key}
    columns.discard(line.column)
    below = line_below(document, line.content.start)
    if line.opens_block and below is not None and below.key and not below.is_item:
        columns = {column for column in columns if column < below.column}
    # Between two columns, a key is more often a space short of the one above than a space past its parent.
    for column in sorted(columns, key=lambda column: (abs(column - line.column), -column)):
        yield line, column


def _indentation_error(document: Document, line: Line, column: int) -> ParseError:
    subject = f"`{line.key}`" if line.key and not line.is_item else "This item"
    message = (
        f"{subject} is indented by {_spaces(line.column)}, which does not line up with the lines around it, "
        f"so the file cannot be read. Indent it by {_spaces(column)}."
    )
    repair = Repair(f"Indent this line by {_spaces(column)}", (Replacement(line.indentation, " " * column),))
    return ParseError("syntax-error", line.content, message, repair=repair, affects=_block_around(document, line))


def _spaces(count: int) -> str:
    return "1 space" if count == 1 else f"{count} spaces"


def _block_around(document: Document, line: Line) -> Span:
    """The text whose nesting a line leaves in doubt: from the line above it, to the end of what it may hold."""
    above = next(islice(lines_up_from(document, line.content.start), 1, None), line)
    below = line_below(document, line.content.start)
    last = line
    while below is not None and below.column >= line.column - 1:
        last = below
        below = line_below(document, below.content.start)
    return document.source.span(above.content.start, last.content.end)
