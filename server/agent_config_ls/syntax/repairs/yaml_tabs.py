"""Tabs where YAML wants spaces, and how many spaces each stands for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from ..document import Document, ParseError, Repair
from .yaml_lines import Line, line_below, lines_up_from
from .yaml_spaces import space_replacements

_TAB_INDENTATION = re.compile(r"^ *\t[ \t]*(?=[^\s#])", re.M)
_USUAL_WIDTHS = (2, 4, 8)


def tab_errors(document: Document) -> Iterator[ParseError]:
    """One error for all such tabs in a file, for each likely width of a tab."""
    if "\t" not in document.source.text:
        return
    for width in _likely_widths(document):
        replacements = tuple(space_replacements(document, partial(_without_tabs, width)))
        if not replacements:
            return
        message = "YAML does not allow a tab here, so the file cannot be read. Use spaces."
        repair = Repair(f"Replace each tab with {width} spaces", replacements)
        yield ParseError("syntax-error", replacements[0].span, message, repair=repair, affects=document.parsed_span)


def _without_tabs(width: int, text: str) -> str:
    return text.replace("\t", " " * width)


def _likely_widths(document: Document) -> list[int]:
    """The usual widths, after the one that lines the first line with a tab up with the lines around it."""
    part = document.parsed_span
    first = _TAB_INDENTATION.search(document.source.text, part.start, part.end)
    if first is None:
        return list(_USUAL_WIDTHS)
    lines_above = [line for line in lines_up_from(document, first.start()) if line.key or line.is_item]
    if not lines_above:
        return list(_USUAL_WIDTHS)
    opens_block = document.source.rest_of_line(first.end()).text.rstrip().endswith(":")
    column = _meant_column(lines_above, opens_block, line_below(document, first.start()))
    width = (column - first[0].count(" ")) // first[0].count("\t")
    return list(dict.fromkeys([max(width, 1), *_USUAL_WIDTHS]))


def _meant_column(lines_above: list[Line], opens_block: bool, below: Line | None) -> int:
    """The column of a line, going by the nearest lines that are indented with spaces.

    After a nested block, a line may be its last key or the next one outside it. It is taken for the first.
    """
    above = lines_above[0]
    if below is None or below.column == 0:
        return above.key_column + _USUAL_WIDTHS[0] if above.opens_block else above.key_column
    if above.opens_block:
        if below.column <= above.key_column:
            return above.key_column + _USUAL_WIDTHS[0]
        return (above.key_column + below.column) // 2 if opens_block else below.column
    if opens_block:
        outer_keys = (line.key_column for line in lines_above if line.key and line.key_column < below.column)
        return next(outer_keys, above.key_column)
    return above.key_column
