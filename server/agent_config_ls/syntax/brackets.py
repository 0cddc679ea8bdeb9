"""Closing what a half-typed YAML or TOML value leaves open."""

import re

# A quote opens a string only where a value can start, so that the one in `it's` does not.
_TOKEN = re.compile(
    r"""(?<![^\s\[{,:=])(?:"(?:[^"\\]|\\.)*+(?P<double>")?|'(?:[^']|'')*+(?P<single>')?)"""
    r"""|(?<!\S)\#[^\r\n]*|[\[\]{}]""",
    re.S,
)
_CLOSER = {"[": "]", "{": "}"}


def unclosed(text: str) -> list[tuple[int, str]]:
    """The offset of each open quote or bracket with the character that closes it, innermost first."""
    opened: list[tuple[int, str]] = []
    for token in _TOKEN.finditer(text):
        first = token[0][0]
        if first in "\"'" and not (token["double"] or token["single"]):
            opened.append((token.start(), first))
        elif first in _CLOSER:
            opened.append((token.start(), _CLOSER[first]))
        elif opened and opened[-1][1] == first:
            opened.pop()
    return opened[::-1]


def closers(text: str) -> str:
    return "".join(closer for _, closer in unclosed(text))
