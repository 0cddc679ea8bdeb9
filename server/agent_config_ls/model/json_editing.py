"""Where to add to JSON and what to take out of it, so that its commas are right and its comments stay."""

from __future__ import annotations

import re

from agent_config_ls.syntax.json_comments import JSON_SUFFIXES, without_comments
from agent_config_ls.syntax.source import Source, Span
from agent_config_ls.syntax.tree import Entry, Mapping

from .findings import Edit

_COMMA = re.compile(r"\s*+,")
_SPACES = re.compile(r"[ \t]*")
# Comments that end on their line, and the comma that may stand among them.
_TO_LINE_END = re.compile(r"(?:[ \t,]|/\*(?:(?!\*/)[^\r\n])*+\*/)*+(?://[^\r\n]*)?(?=[\r\n])")


def is_json(source: Source) -> bool:
    """Whether a file is JSON, with comments or without."""
    return source.path.suffix in JSON_SUFFIXES


def append_after(last: Span, parts: list[str]) -> Edit:
    """An edit that adds entries or items after the last one. If that has a line to itself, so does each of them."""
    source = last.source
    indentation = source.line_before(last.start)
    rest_of_line = _TO_LINE_END.match(source.text, last.end)
    if indentation.strip() or rest_of_line is None:
        return Edit(source.span(last.end, last.end), "".join(f", {part}" for part in parts))

    lines = ",".join(source.newline + indentation + part for part in parts)
    kept = source.span(*rest_of_line.span())
    # A trailing comma on a later line stays there, and then trails the new parts.
    comma = _COMMA.match(without_comments(source.text), last.end)
    if comma is not None and comma.end() <= kept.end:
        return Edit(kept, f"{kept.text}{lines},")
    return Edit(kept, f",{kept.text}{lines}")


def spans_to_remove(mapping: Mapping, index: int) -> list[Span]:
    """The text of an entry, with its line if it has that to itself, and the comma that goes with it."""
    source = mapping.source
    entry = mapping.written[index]
    code = without_comments(source.text)
    comma_after = _COMMA.match(code, entry.end)
    if comma_after is not None and comma_after[0] == ",":
        return [_with_space_around(entry, comma_after.end(), is_last=False)]

    spans = [_with_space_around(entry, entry.end, is_last=True)]
    comma = comma_after or _COMMA.match(code, mapping.written[index - 1].end)
    if comma is not None:
        spans.append(source.span(comma.end() - len(","), comma.end()))
    return spans


def _with_space_around(entry: Entry, end: int, is_last: bool) -> Span:
    source = entry.key.source
    start = entry.key.start
    line_before = source.line_before(start)
    is_at_line_end = not source.rest_of_line(end).text.strip()
    if not line_before.strip() and is_at_line_end:
        return source.span(source.line_start(start), source.next_line_start(end))
    if line_before.strip() and (is_last or is_at_line_end):
        return source.span(source.line_start(start) + len(line_before.rstrip()), end)
    spaces = _SPACES.match(source.text, end)
    assert spaces is not None
    return source.span(start, spaces.end())
