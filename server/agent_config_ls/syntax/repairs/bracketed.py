"""Lookalike characters between the strings of JSON and TOML, and curly quotes around them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..document import Document, ParseError, Replacement
from ..lookalikes import CURLY_DOUBLE_QUOTES, CURLY_SINGLE_QUOTES, INVISIBLE, ODD_SPACES, plain_character
from .characters import FULLWIDTH_PUNCTUATION, lookalike_error

_SPACE = rf"[ \t{ODD_SPACES}{INVISIBLE}]*+"
_DOUBLE_QUOTE = f'["{CURLY_DOUBLE_QUOTES}]'
_SINGLE_QUOTE = f"['{CURLY_SINGLE_QUOTES}]"
# What follows a string, unlike a quotation inside one: the line's end, a comment, a bracket, or the next value.
_AFTER_STRING = (
    rf"(?={_SPACE}(?:\r?$|[}}\]#/]|[,:={FULLWIDTH_PUNCTUATION}]{_SPACE}"
    rf"(?:\r?$|{_DOUBLE_QUOTE}|{_SINGLE_QUOTE}|[-\d\[\]{{}}#/]|true|false|null|[\w-]+ *=)))"
)
_LONGEST_STRING = 10_000
_IN_STRING = rf'(?:[^"\\\r\n]|\\.){{0,{_LONGEST_STRING}}}'
_TOKEN = re.compile(
    "|".join([
        r'""".*?"""', r"'''.*?'''", r"/\*.*?(?:\*/|\Z)", r"(?://|#)[^\r\n]*",
        rf'"{_IN_STRING}+"{_AFTER_STRING}',
        rf"(?P<double>{_DOUBLE_QUOTE}{_IN_STRING}?{_DOUBLE_QUOTE}){_AFTER_STRING}",
        rf"(?P<single>{_SINGLE_QUOTE}{_IN_STRING}?{_SINGLE_QUOTE}){_AFTER_STRING}",
        rf'"{_IN_STRING}+"?', r"'[^'\r\n]*+'",
        rf"(?P<character>[{ODD_SPACES}{INVISIBLE}{FULLWIDTH_PUNCTUATION}])",
        # An opening quote with no partner takes its line, so that no line is searched twice.
        rf"[{CURLY_DOUBLE_QUOTES}{CURLY_SINGLE_QUOTES}][^\r\n]*",
    ]),
    re.M | re.S,
)  # fmt: skip


def lookalike_errors(document: Document) -> Iterator[ParseError]:
    """One error for all such characters in a file, if it has any."""
    if document.source.text.isascii():
        return
    replacements = list(_replacements(document))
    if replacements:
        yield lookalike_error(document, replacements)


def _replacements(document: Document) -> Iterator[Replacement]:
    source = document.source
    single_quote = "'" if document.language == "toml" else '"'
    for token in _TOKEN.finditer(source.text):
        if token["character"]:
            yield Replacement(source.span(*token.span()), plain_character(token[0]))
        elif token["double"] or (token["single"] and not (token[0][0] + token[0][-1]).isascii()):
            quote = '"' if token["double"] else single_quote
            for offset in (token.start(), token.end() - 1):
                if source.text[offset] != quote:
                    yield Replacement(source.span(offset, offset + 1), quote)
