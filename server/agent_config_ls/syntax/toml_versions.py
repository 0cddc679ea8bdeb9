"""TOML 1.1 in the shape of TOML 1.0. `tomllib` reads the newer one from Python 3.15 on, and tree-sitter does not."""

from __future__ import annotations

import re

_TOKEN = re.compile(
    r'''(?P<escaping_string>"""(?:\\.|[^"\\]|"(?!""))*+"{0,5}|"(?:\\.|[^"\\\n])*+"?)'''
    r"""|'''.*?'{3,5}|'[^'\n]*+'?"""
    r"|(?P<short_time>(?<![\w:+-])(?:\d{4}-\d\d-\d\d[Tt ])?\d\d:\d\d(?![:\d])(?:[Zz]|[+-]\d\d:\d\d)?)"
    r"|(?P<not_in_inline_table>\#[^\r\n]*+|[\r\n]|,(?=(?:\s|\#[^\r\n]*+)*+\}))"
    r"|[][{}]",
    re.S,
)
_ESCAPE = re.compile(r"\\.", re.S)


def as_toml_1_0(text: str) -> str:
    """A text with the same keys and values at the same offsets, though some values differ.

    Inline tables are on one line with no last comma, and no time lacks its seconds. The escapes `\\e` and `\\x` go.
    """
    characters = list(text)
    # For each open bracket, what it holds that an inline table may not. A bracket that never closes keeps that.
    open_brackets: list[list[re.Match[str]]] = []
    for token in _TOKEN.finditer(text):
        if token["escaping_string"]:
            _remove_new_escapes(characters, token)
        elif token["short_time"]:
            _fill(characters, token, "1")
        elif token[0] in ("[", "{"):
            open_brackets.append([])
        elif not open_brackets:
            continue
        elif token["not_in_inline_table"]:
            open_brackets[-1].append(token)
        elif token[0] == "]":
            open_brackets.pop()
        elif token[0] == "}":
            for extra in open_brackets.pop():
                _fill(characters, extra, " ")
    return "".join(characters)


def _remove_new_escapes(characters: list[str], string: re.Match[str]) -> None:
    for escape in _ESCAPE.finditer(string.string, string.start(), string.end()):
        if escape[0] in ("\\e", "\\x"):
            _fill(characters, escape, "_")


def _fill(characters: list[str], match: re.Match[str], filler: str) -> None:
    characters[match.start() : match.end()] = filler * len(match[0])
