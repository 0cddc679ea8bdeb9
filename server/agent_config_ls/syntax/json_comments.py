"""What JSONC adds to JSON: comments, and a comma before a closing bracket. Blanking them keeps every offset."""

import re
from functools import lru_cache

JSON_SUFFIXES = (".jsonc", ".json")

# A string on one line, up to its closing quote.
OPEN_STRING = r'"(?:[^"\\\r\n]|\\.)*+'
# A string is matched, closed or not, so that what it holds is passed over.
_STRING = rf'{OPEN_STRING}"?'
# Each of these matches all that is kept, up to the next thing to blank. A match for each string would be much slower.
_UP_TO_COMMENT = re.compile(
    rf'(?P<kept>(?:[^"/]++|{_STRING}|/(?![/*]))*+)(?P<blank>//[^\r\n]*|/\*(?s:.*?)(?:\*/|(?P<unclosed>\Z))|)'
)
_UP_TO_TRAILING_COMMA = re.compile(rf'(?P<kept>(?:[^",]++|{_STRING}|,(?!\s*+[\]}}]))*+)(?P<blank>,?)')
_NOT_A_LINE_END = re.compile(r"[^\r\n]")


# One completion asks several times.
@lru_cache(maxsize=2)
def without_comments(text: str) -> str:
    """The text with spaces in place of its comments. A `/*` that is never closed takes all the rest."""
    if "//" not in text and "/*" not in text:
        return text
    return _UP_TO_COMMENT.sub(_blanked, text)


def without_trailing_commas(text: str) -> str:
    """A text that has no comments, with a space in place of each comma before a closing bracket."""
    return _UP_TO_TRAILING_COMMA.sub(_blanked, text)


def unclosed_comment(text: str) -> int | None:
    """The offset of a `/*` that is never closed, or None if there is none."""
    if "/*" not in text:
        return None
    for match in _UP_TO_COMMENT.finditer(text):
        if match["unclosed"] is not None:
            return match.start("blank")
    return None


def is_in_comment(text: str, offset: int) -> bool:
    """Whether a character that is typed at an offset would be part of a comment."""
    return _UP_TO_COMMENT.sub(_blanked, text[:offset] + "x").endswith(" ")


def _blanked(match: re.Match[str]) -> str:
    return match["kept"] + _NOT_A_LINE_END.sub(" ", match["blank"])
