"""Characters that a web page, a chat or a word processor puts in place of plain ones, and that look the same."""

from __future__ import annotations

import re
import unicodedata

# Each of these is the inside of a character class.
ODD_SPACES = "\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000"
INVISIBLE = "\u00ad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
DASHES = "\u2010-\u2015\u2212"
CURLY_DOUBLE_QUOTES = "\u201c-\u201f"
CURLY_SINGLE_QUOTES = "\u2018-\u201b"
CURLY_QUOTES = CURLY_DOUBLE_QUOTES + CURLY_SINGLE_QUOTES

# A pattern for one quote, straight or curly.
ANY_QUOTE = f"[\"'{CURLY_QUOTES}]"

_PLAIN_BY_CLASS = (
    (re.compile(f"[{ODD_SPACES}]"), " "),
    (re.compile(f"[{INVISIBLE}]"), ""),
    (re.compile(f"[{DASHES}]"), "-"),
    (re.compile(f"[{CURLY_DOUBLE_QUOTES}]"), '"'),
    (re.compile(f"[{CURLY_SINGLE_QUOTES}]"), "'"),
)


def plain_character(character: str) -> str:
    """What a character looks like, such as `:` for a fullwidth colon. Nothing for an invisible one."""
    for character_class, plain in _PLAIN_BY_CLASS:
        if character_class.match(character):
            return plain
    return unicodedata.normalize("NFKC", character)


def character_name(character: str) -> str:
    """Words by which a user can look a character up, such as "no-break space (U+00A0)"."""
    name = unicodedata.name(character).lower()
    if plain_character(character) in ("'", '"'):
        name = "curly quote"
    return f"{name} (U+{ord(character):04X})"
