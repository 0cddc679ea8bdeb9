"""Finding the quotes and brackets that a half-typed value or line leaves open."""

import re
from typing import NamedTuple

# A string, closed or not; a comment; or a bracket.
# A quote opens a string only where a value can start, so that the one in `it's` does not.
_TOKEN = re.compile(
    r"""(?<![^\s\[{,:=])(?:"(?:[^"\\]|\\.)*+(?P<double>")?|'(?:[^']|'')*+(?P<single>')?)"""
    r"""|(?<!\S)\#[^\r\n]*|[\[\]{}]""",
    re.S,
)
# In Python and JSON any quote opens a string, and parentheses count too.
_CODE_TOKEN = re.compile(
    r""""(?:[^"\\]|\\.)*+(?P<double>")?|'(?:[^'\\]|\\.)*+(?P<single>')?|\#[^\r\n]*|[\[\]{}()]""", re.S
)
_CLOSING_BRACKETS = {"[": "]", "{": "}", "(": ")"}


class Unclosed(NamedTuple):
    """An open quote or bracket: where it is, and the character that would close it."""

    offset: int
    closer: str


def unclosed(text: str, language: str = "yaml") -> list[Unclosed]:
    """The quotes and brackets that are still open at the end of a text, innermost first."""
    stack: list[Unclosed] = []
    tokens = _CODE_TOKEN if language in ("python", "json", "jsonc") else _TOKEN
    for token in tokens.finditer(text):
        character = token[0][0]
        is_closed_string = token["double"] or token["single"]
        if character in "\"'" and not is_closed_string:
            stack.append(Unclosed(token.start(), character))
        elif character in _CLOSING_BRACKETS:
            stack.append(Unclosed(token.start(), _CLOSING_BRACKETS[character]))
        elif stack and stack[-1].closer == character:
            stack.pop()
    return stack[::-1]


def closers(text: str, language: str = "yaml") -> str:
    """The characters to append to a text to close all that is open in it."""
    return "".join(opening.closer for opening in unclosed(text, language))
