"""Putting users' names and values into sentences: as text, short, and with secrets masked."""

from __future__ import annotations

import datetime
import json
import re
from collections.abc import Iterable
from typing import Any

from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.tree import KeyPath, Node, Scalar, Sequence

from .masking import is_secret, without_password

# Control characters, line separators, direction overrides, spaces of no width and halves of surrogate pairs.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\u200b\u2060\ufeff\ud800-\udfff]")
_MAPPING_WORDS_BY_SUFFIX = {".json": "an object", ".jsonc": "an object", ".toml": "a table", ".py": "a dict"}
_MAX_CODE_LENGTH = 100
MOST_LISTED = 8


def printable(text: str) -> str:
    """A text on one line, with an escape for each character that could steer a terminal."""
    return _UNPRINTABLE.sub(_escape_character, text)


def code(value: Any) -> str:
    """A name or value as a code span, which reads well as plain text and is inert as Markdown."""
    text = printable(without_password(format_value(value))) or '""'
    if len(text) > _MAX_CODE_LENGTH:
        text = text[: _MAX_CODE_LENGTH - 1] + "…"
    return code_span(text)


def code_span(text: str) -> str:
    """A printable text of one line between backticks, however many of them it holds."""
    if "`" not in text:
        return f"`{text}`"
    fence = "`" * (longest_backtick_run(text) + 1)
    return f"{fence} {text} {fence}"


def longest_backtick_run(text: str) -> int:
    """The most backticks in a row in a text. A Markdown fence around it must be longer."""
    return max((len(run) for run in re.findall("`+", text)), default=0)


def format_value(value: Any) -> str:
    """A value as a config file would have it: `true` and `null`, not `True` and `None`."""
    if isinstance(value, list):
        items = [format_value(item) for item in value]
        return "[" + ", ".join(items) + "]"
    if isinstance(value, dict):
        entries = [f"{format_value(key)}: {format_value(item)}" for key, item in value.items()]
        return "{" + ", ".join(entries) + "}"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    return str(value)


def code_list(values: Iterable[Any], conjunction: str = "and", most: int = MOST_LISTED, count: int = 0) -> str:
    """Values as a list of code spans in a sentence. Past `most` of them, it ends in a count such as "5 more".

    With the `count` of all the values, only the first `most` need be given.
    """
    listed = list(values)
    count = max(count, len(listed))
    if count <= most:
        return join_words([code(value) for value in listed], conjunction)
    words = [code(value) for value in listed[: most - 1]]
    return join_words([*words, f"{count - len(words)} more"], conjunction)


def join_words(words: list[str], conjunction: str) -> str:
    """Words joined as in "a, b and c"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def counted(count: int, noun: str) -> str:
    """A number with a noun that takes an `s` in the plural."""
    if count == 1:
        return f"1 {noun}"
    return f"{count} {noun}s"


def sentences(*parts: str) -> str:
    """A message made of the parts that are not empty."""
    return " ".join(part for part in parts if part)


def dotted_path(path: KeyPath) -> str:
    """A path of keys and indexes, written as in `agents[0].name`."""
    text = ""
    for step in path:
        if type(step) is int:
            text += f"[{step}]"
        else:
            text += f".{format_value(step)}"
    return text.removeprefix(".")


def mapping_words(source: Source) -> str:
    """What a file's language calls keys with values, with its article."""
    return _MAPPING_WORDS_BY_SUFFIX.get(source.path.suffix, "a mapping")


def describe_value(node: Node, key: Any = None) -> str:
    """Words for a value, such as "the number `1.0`", "a list" or "empty". Under a secret `key`, only its type."""
    if isinstance(node, Sequence):
        return "a list"
    if not isinstance(node, Scalar):
        return mapping_words(node.source)
    if node.is_null:
        return "empty" if node.start == node.end else "null"
    type_word = _type_word(node.value)
    if is_secret(key):
        return f"a {type_word}"
    return f"the {type_word} {code(node.value)}"


def _escape_character(match: re.Match[str]) -> str:
    escaped = json.dumps(match[0])[1:-1]
    return escaped.replace("\x7f", "\\u007f")


def _type_word(value: Any) -> str:
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, int | float):
        return "number"
    if isinstance(value, datetime.date | datetime.time):
        return "date"
    if isinstance(value, str):
        return "text"
    return "value"
