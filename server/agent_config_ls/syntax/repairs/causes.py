"""Choosing the cause of a syntax error: each likely one is repaired in turn, until the parser reads on."""

from __future__ import annotations

from collections.abc import Iterator

from ..document import Document, ParseError, Repair
from ..parsing import parse_document
from ..source import Source


def explained_errors(document: Document) -> list[ParseError]:
    """A document's errors. If the first has an everyday cause, that stands in its place."""
    if not document.has_errors or document.is_unread or document.language in ("python", "text"):
        return document.errors
    error, *others = document.errors
    return [_cause(document, error) or error, *others]


def _cause(document: Document, error: ParseError) -> ParseError | None:
    # Imported on first use, which keeps their patterns out of a start on valid files.
    from . import foreign_lines

    foreign_line = foreign_lines.conflict_error(document, error) or foreign_lines.fence_error(document, error)
    if foreign_line is not None:
        return foreign_line

    # A repair that leaves another error further down is right too, unless a later one leaves none.
    partial_cause = None
    for cause in _likely_causes(document, error):
        assert cause.repair is not None
        remaining = repaired(document, cause.repair).errors
        if not remaining:
            return cause
        # A wrong repair often moves the error to the next line.
        if partial_cause is None and remaining[0].span.line > max(error.span.line, cause.span.line) + 1:
            partial_cause = cause
    return partial_cause


def _likely_causes(document: Document, error: ParseError) -> Iterator[ParseError]:
    from . import bracketed, yaml_characters, yaml_layout, yaml_tabs

    if document.language != "yaml":
        yield from bracketed.lookalike_errors(document)
        return
    yield from yaml_characters.odd_space_errors(document)
    yield from yaml_tabs.tab_errors(document)
    yield from yaml_characters.punctuation_errors(document, error)
    yield from yaml_layout.cut_text_errors(document, error)
    yield from yaml_layout.missing_space_errors(document, error)
    yield from yaml_layout.indentation_errors(document, error)


def repaired(document: Document, repair: Repair) -> Document:
    """The document that a repair would give."""
    text = document.source.text
    pieces = []
    position = 0
    for replacement in repair.replacements:
        pieces += [text[position : replacement.span.start], replacement.text]
        position = replacement.span.end
    new_text = "".join(pieces) + text[position:]
    part = document.parsed_span
    growth = len(new_text) - len(text)
    return parse_document(Source(document.source.path, new_text), document.language, part.start, part.end + growth)
