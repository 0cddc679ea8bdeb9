"""Putting users' names and values into sentences: as text, short, and with secrets masked."""

from __future__ import annotations

import datetime
import json
import re
from collections.abc import Iterable
from typing import Any

from agent_config_ls.syntax.tree import KeyPath, Mapping, Node, Scalar, Sequence

MASK = "********"
SECRET_KEY = r"(?i:api[_-]?key|access[_-]?key|private[_-]?key|secret|passw(?:or)?d|passphrase|authorization|cookie|credentials?|(?<![a-z])token(?![a-z_-]))"  # noqa: E501
_URL_PASSWORD = re.compile(r"(://[^\s/:@]*:)[^\s/@]+(?=@)")
_QUERY_SECRET = re.compile(rf"([?&](?:key|[\w-]{{0,40}}?{SECRET_KEY})=)(?![$])[^\s&#'\"`]+")
_VARIABLE_ALONE = re.compile(r"(?:Bearer )?\$(?:\{\w+\}|[A-Z_][A-Z0-9_]*)")
# Control characters, line separators, direction overrides and halves of surrogate pairs.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST = 100


def printable(text: str) -> str:
    """One line that cannot steer a terminal."""
    return _UNPRINTABLE.sub(lambda found: json.dumps(found[0])[1:-1].replace("\x7f", "\\u007f"), text)


def code(value: Any) -> str:
    """A name or value as a code span, which reads well as plain text and is inert as Markdown."""
    text = printable(without_password(format_value(value))) or '""'
    text = text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if len(fence) > 1 else f"`{text}`"


def format_value(value: Any) -> str:
    """A value as a config file would have it: `true` and `null`, not `True` and `None`."""
    if isinstance(value, list):
        return f"[{', '.join(map(format_value, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{format_value(key)}: {format_value(item)}" for key, item in value.items()) + "}"
    return json.dumps(value) if value is None or isinstance(value, bool) else str(value)


def code_list(values: Iterable[Any], conjunction: str = "and", most: int = 8) -> str:
    words = [code(value) for value in values]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def dotted_path(path: KeyPath) -> str:
    return "".join(f"[{step}]" if type(step) is int else f".{format_value(step)}" for step in path).removeprefix(".")


def describe_value(node: Node, key: Any = None) -> str:
    """`the number 1.0`, `a list`, `empty`."""
    if not isinstance(node, Scalar):
        return "a list" if isinstance(node, Sequence) else "a mapping"
    if node.is_null:
        return "empty" if node.start == node.end else "null"
    kinds = ((bool, "boolean"), (int | float, "number"), (datetime.date | datetime.time, "date"), (str, "text"))
    kind = next((name for types, name in kinds if isinstance(node.value, types)), "value")
    return f"a {kind}" if is_secret(key) else f"the {kind} {code(node.value)}"


def is_secret(key: Any) -> bool:
    return isinstance(key, str) and re.search(SECRET_KEY, key) is not None


def without_password(text: str) -> str:
    return _QUERY_SECRET.sub(rf"\1{MASK}", _URL_PASSWORD.sub(rf"\1{MASK}", text)) if "://" in text else text


def masked(node: Node, key: Any = None) -> Any:
    """A node's plain value, fit to be shown. A bare `${VARIABLE}` is no secret, and is worth seeing."""
    if isinstance(node, Mapping):
        return {entry.name: masked(entry.value, key if is_secret(key) else entry.name) for entry in node.pairs()}
    if isinstance(node, Sequence):
        return [masked(item, key) for item in node.items]
    value = node.plain()
    if is_secret(key) and value and not isinstance(value, bool) and not _VARIABLE_ALONE.fullmatch(str(value)):
        return MASK
    return without_password(value) if isinstance(value, str) else value


def nearest(name: str, known: Iterable[str], most_edits: int | None = None) -> str | None:
    """The known name that `name` is most likely a slip for, if one is close."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if most_edits is None:
        most_edits = 1 if len(name) < 6 else 2 if len(name) < 14 else 3
    others = [other for other in known if other != name]
    found = process.extractOne(name, others, scorer=OSA.distance, processor=_folded, score_cutoff=most_edits)
    return found[0] if found and found[1] < len(name) else None


def _folded(name: str) -> str:
    return name.lower().replace("-", "_")
