"""The first syntax error of a JSON text, in plain words and at the text that causes it."""

from __future__ import annotations

import json
import re

from .document import ParseError
from .json_comments import OPEN_STRING
from .source import LINE_END, Source

# Our message for each of the `json` module's, by how that starts.
_MESSAGES = {
    "Expecting property name": "A key in double quotes is expected here.",
    "Expecting ':'": "A `:` is missing after the key.",
    "Expecting ','": "A `,` or a closing bracket is missing before this.",
    "Expecting value": "A value is expected here: text in double quotes, a number, true, false, null, [...] or {...}.",
    "Unterminated string": "This quote is never closed.",
    "Invalid control": "A string cannot hold a line break or a tab. Close the quote, or write `\\n` or `\\t`.",
    "Invalid \\": "This `\\` starts no valid escape. Double it.",
    "Extra data": "Nothing may follow the closing bracket.",
}
# What starts a key or an item: a string, an opening bracket, a number or a word of JSON.
_FIRST_TOKEN = re.compile(OPEN_STRING + r'"|[\[{]|-?\d[\d.eE+-]*|true|false|null')


def first_error(source: Source, text: str, allows_comments: bool) -> ParseError | None:
    """The first error of a source, or None if it is valid. `text` is its text with what JSONC adds left blank."""
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return _comma_error(source, error, allows_comments) or _other_error(source, error, allows_comments)
    except ValueError:
        return ParseError("syntax-error", source.first_line, "A number in this file has too many digits to be read.")
    return None


def _comma_error(source: Source, error: json.JSONDecodeError, allows_comments: bool) -> ParseError | None:
    """The error for a comma too many or one too few, or None if that is not what is wrong."""
    text = error.doc
    offset = error.pos
    before = text[:offset].rstrip()
    # Python 3.13 names a trailing comma and points at it. Earlier ones point at the bracket after it.
    if "trailing comma" in error.msg or (before.endswith(",") and text.startswith(("}", "]"), offset)):
        comma = offset if text[offset] == "," else len(before) - 1
        message = "This is one comma too many." if allows_comments else "JSON allows no comma after the last item."
        return ParseError("syntax-error", source.span(comma, comma + 1), message, is_stray_comma=True)

    token = _FIRST_TOKEN.match(text, offset)
    if token is None or not error.msg.startswith("Expecting ','") or not _reads_on_with_comma(text, token):
        return None
    gap = source.span(len(before), len(before))
    message = "A `,` is missing before this."
    if gap.line != source.span(offset, offset).line:
        message = f"A `,` is missing before this. Add it after the value on line {gap.line}."
    return ParseError("syntax-error", source.span(*token.span()), message, missing_comma_at=gap.start)


def _reads_on_with_comma(text: str, token: re.Match[str]) -> bool:
    """Whether a comma before a token is the remedy. It is not if a bracket is missing, or a quote is not escaped."""
    if not text[token.start() - 1].isspace() and text[token.start() - 1] not in "]}":
        return False
    with_comma = f"{text[: token.start()]},{text[token.start() :]}"
    try:
        json.loads(with_comma)
    except json.JSONDecodeError as error:
        is_past_token = error.pos > token.start() + len(",")
        is_about_key = error.msg.startswith("Expecting ':'") or with_comma.startswith(":", error.pos)
        is_right_after = not with_comma[token.end() + len(",") : error.pos].strip()
        return is_past_token and not (is_about_key and is_right_after)
    except ValueError:
        return True
    return True


def _other_error(source: Source, error: json.JSONDecodeError, allows_comments: bool) -> ParseError:
    text = error.doc
    offset = error.pos
    if not text.strip():
        return ParseError("syntax-error", source.first_line, "An empty file is not JSON. Write `{}`.")
    message = _plain_message(error)
    if text.startswith("#", offset) and allows_comments:
        message = "A comment starts with `//` here, not with `#`."
    elif text.startswith(("//", "/*", "#"), offset):
        message = "JSON allows no comments."
    elif text.startswith("'", offset):
        message = "JSON takes text in double quotes only."
    elif not text[offset:].strip() and not error.msg.startswith("Invalid control"):
        offset = len(text[:offset].rstrip()) - 1
        message = "The file ends before a bracket is closed."
    elif LINE_END.match(text, offset):
        offset = text.rfind('"', 0, offset)
    return ParseError("syntax-error", source.rest_of_line(offset), message)


def _plain_message(error: json.JSONDecodeError) -> str:
    for prefix, message in _MESSAGES.items():
        if error.msg.startswith(prefix):
            return message
    return error.msg
