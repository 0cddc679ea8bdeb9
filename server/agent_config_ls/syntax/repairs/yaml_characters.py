"""Characters in YAML that only look like its spaces, colons and quotes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from ..document import Document, ParseError, Replacement
from ..lookalikes import ANY_QUOTE, INVISIBLE, ODD_SPACES, plain_character
from .characters import lookalike_error
from .yaml_lines import lines_up_from
from .yaml_spaces import space_replacements

_ODD_SPACE = re.compile(f"[{ODD_SPACES}{INVISIBLE}]")
_FULLWIDTH_COLON = re.compile(r"(?:- +)*[A-Za-z_][\w.-]*?(?P<colon>\uff1a ?)")
_QUOTED_VALUE = re.compile(rf"(?:- +)*(?:[\w.-]+: +)?(?P<opening>{ANY_QUOTE}).*(?P<closing>{ANY_QUOTE})\s*$")


def odd_space_errors(document: Document) -> Iterator[ParseError]:
    """One error for all the odd spaces in a file's indentation and after its keys, if it has any."""
    if document.source.text.isascii() or _ODD_SPACE.search(document.source.text) is None:
        return
    replacements = list(space_replacements(document, _without_odd_spaces))
    if replacements:
        yield lookalike_error(document, replacements)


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
