"""Lines that belong to another language: the markers of a merge conflict, and a Markdown code fence."""

from __future__ import annotations

import re

from ..document import Document, ParseError, Repair, Replacement
from ..source import Span

# These run on each keystroke in a half-typed line. A pattern that starts with fixed text is searched far faster.
_CONFLICT_START = re.compile(r"<<<<<<<(?<![^\n].{7})(?!\S)")
_CONFLICT_END = re.compile(r">>>>>>>(?<![^\n].{7})(?!\S)")
# What is left when only the first and the last marker were deleted. It also underlines a heading in a prompt.
_CONFLICT_DIVIDER = re.compile(r"(?:={7}|\|{7})(?!\S)")
_FENCE = re.compile(r"^(?P<indentation>[ \t]*)(?:`{3,}|~{3,})[ \t]*(?P<language>[\w+-]*)[^`\r\n]*(?=\r?$)", re.M)
# The start of a line of YAML, TOML or JSON, unlike that of a sentence.
_CONFIG_LINE = re.compile(r"""^[ \t]*(?:[{}\[\]"]|[a-z_][\w.-]*[ \t]*[:=])""", re.M)
_LANGUAGE_NAMES = {"yaml": "YAML", "toml": "TOML", "json": "JSON", "jsonc": "JSON"}


def conflict_error(document: Document, error: ParseError) -> ParseError | None:
    """One error for all the markers of merge conflicts, or None if there is no marker."""
    source = document.source
    part = document.parsed_span
    marker = _CONFLICT_START.search(source.text, part.start, part.end)
    marker = marker or _CONFLICT_END.search(source.text, part.start, part.end)
    marker = marker or _CONFLICT_DIVIDER.match(source.text, source.line_start(error.span.start))
    if marker is None:
        return None
    message = (
        "A merge conflict left its markers here, so the file cannot be read. Keep the lines that you want, "
        "and remove the `<<<<<<<`, `=======` and `>>>>>>>` lines."
    )
    return ParseError("syntax-error", source.rest_of_line(marker.start()), message, affects=part)


def fence_error(document: Document, error: ParseError) -> ParseError | None:
    """One error for the lines of a code fence, or None if there is none outside a string."""
    source = document.source
    fences = _fence_lines(document, error)
    if not fences:
        return None
    lines = [source.span(fence.start, source.next_line_start(fence.end)) for fence in fences]
    title = "Remove the code fence"
    reply = _reply_around(document, lines)
    if any(span.text.strip() for span in reply):
        title += " and the text around it"
        lines = sorted([*lines, *reply], key=lambda span: (span.start, span.end))
    language = _LANGUAGE_NAMES[document.language]
    message = f"A Markdown code fence is not {language}, so the file cannot be read. {title}."
    repair = Repair(title, tuple(Replacement(line, "") for line in lines if line.text))
    return ParseError("syntax-error", fences[0], message, repair=repair, affects=document.parsed_span)


def _fence_lines(document: Document, error: ParseError) -> list[Span]:
    """The fences in the first column, or else one on the error's line with its partner. Others are in prompts."""
    source = document.source
    part = document.parsed_span
    if "```" not in source.text and "~~~" not in source.text:
        return []
    fences = list(_FENCE.finditer(source.text, part.start, part.end))
    chosen = [fence for fence in fences if not fence["indentation"] and not _is_in_toml_string(document, fence.start())]
    if not chosen:
        error_line_start = source.line_start(error.span.start)
        from_error = [fence for fence in fences if fence.start() >= error_line_start]
        if from_error and from_error[0].start() == error_line_start:
            chosen = [fence for fence in from_error if fence["indentation"] == from_error[0]["indentation"]][:2]
    return [source.span(*fence.span()) for fence in chosen]


def _is_in_toml_string(document: Document, offset: int) -> bool:
    quotes = ('"""', "'''")
    return document.language == "toml" and any(document.source.text.count(quote, 0, offset) % 2 for quote in quotes)


def _reply_around(document: Document, lines: list[Span]) -> list[Span]:
    """The text before and after one fenced block, if that is a chat's reply. Nothing if any of it may be config."""
    if len(lines) != 2:
        return []
    source = document.source
    part = document.parsed_span
    around = [source.span(part.start, lines[0].start), source.span(min(lines[1].end, part.end), part.end)]
    if any(_CONFIG_LINE.search(span.text) for span in around):
        return []
    return [span for span in around if not span.text.lstrip().startswith(("#", "//"))]
