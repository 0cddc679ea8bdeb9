"""A YAML parser's error in plain words, at the text that caused it."""

from __future__ import annotations

from typing import NamedTuple

from .brackets import unclosed
from .document import ParseError
from .source import Source, Span
from .yaml_builder import InvalidYaml
from .yaml_recovery import has_lone_prefix

_MISINDENTED = "This line does not line up with the lines above it. Check its indentation."
_MISSING_COLON = "This line needs a `:` after its key."
_BAD_ESCAPE = "This `\\` starts no valid escape. Double it, or use single quotes."
_TEXT_AFTER_BLOCK_HEADER = (
    "The text of a `|` or `>` block starts on the next line. If this is one line, put it in quotes."
)
# Our message for each of the parsers', by words that it holds.
_MESSAGES = {
    "second document": "A second YAML document starts here, but the file may hold only one. Remove this line.",
    "mapping values are not allowed": "A `: ` is not allowed here. Quote the value, or check the line's indentation.",
    "sequence entries are not allowed": "A list item cannot start here. Put it on a line of its own.",
    "expected ':'": _MISSING_COLON,
    "expected key": _MISINDENTED,
    "expected <block end>": _MISINDENTED,
    "expected '-' indicator": _MISINDENTED,
    "<document start>": _MISINDENTED,
    "escape": _BAD_ESCAPE,
    "hex": _BAD_ESCAPE,
    "comment or": _TEXT_AFTER_BLOCK_HEADER,
    "chomping or": _TEXT_AFTER_BLOCK_HEADER,
    "cannot start any token": "A value cannot start with this character. Put the value in quotes.",
    "expected ',' or": "A `,` or the closing bracket is missing here. Quote an item that holds `?`, `{` or `[`.",
    "alphabetic or numeric": "`*` and `&` start an alias or an anchor. If this is text, put it in quotes.",
    "node content": "A value is missing here, or it starts with a character that needs quotes.",
}


class _Cause(NamedTuple):
    offset: int
    message: str


def explain_error(error: InvalidYaml, source: Source, unparsed_spans: list[Span], end: int) -> ParseError:
    """The syntax error to show for text that ends at `end`. `unparsed_spans` are the parts that recovery skipped."""
    cause = _earlier_cause(error, source, unparsed_spans) or _direct_cause(error, source)
    last_character = max(len(source.text[:end].rstrip()) - 1, 0)
    return ParseError("syntax-error", source.rest_of_line(min(cause.offset, last_character)), cause.message)


def _earlier_cause(error: InvalidYaml, source: Source, unparsed_spans: list[Span]) -> _Cause | None:
    """An open quote, an open bracket or a missing colon, which the parser notices only lines later."""
    suspect = _first_invalid_span(unparsed_spans, source.line_start(error.offset))
    if suspect is None or suspect.start > error.offset:
        return None
    openings = unclosed(suspect.text)
    if openings and not error.problem.startswith(("mapping values", "unprintable")):
        innermost = openings[0]
        return _Cause(suspect.start + innermost.offset, f"This is never closed: a `{innermost.closer}` is missing.")
    if ":" not in suspect.first_line.text and source.line_of(suspect.start) < source.line_of(error.offset):
        return _Cause(suspect.start, _MISSING_COLON)
    return None


def _first_invalid_span(unparsed_spans: list[Span], error_line_start: int) -> Span | None:
    """The first span that recovery skipped, other than a valid lone prefix above the error."""
    for span in unparsed_spans:
        if span.start >= error_line_start or not has_lone_prefix(span.first_line.text):
            return span
    return None


def _direct_cause(error: InvalidYaml, source: Source) -> _Cause:
    """What the parser itself reports, reworded."""
    if source.text[error.offset : error.offset + 1] == "\t" or "a tab" in error.problem:
        return _Cause(error.offset, "YAML does not allow a tab here. Use spaces.")
    if error.problem.startswith("unprintable"):
        code_point = error.problem.split()[1]
        return _Cause(error.offset, f"YAML does not allow the control character {code_point}.")
    is_bad_escape = "escape" in error.problem or "hex" in error.problem
    if "quoted scalar" in error.context and not is_bad_escape:
        return _Cause(error.context_offset, "This quote is never closed.")

    message = _plain_message(error.problem)
    if message == _MISSING_COLON:
        return _Cause(error.context_offset, message)
    if message == _MISINDENTED and source.line_before(error.offset).strip():
        message = "Nothing may follow a closing quote or bracket. Put the whole value in quotes."
    return _Cause(error.offset, message)


def _plain_message(problem: str) -> str:
    for words, message in _MESSAGES.items():
        if words in problem:
            return message
    return f"This is not valid YAML: {problem}."
