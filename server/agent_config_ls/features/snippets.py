"""The protocol's snippet syntax, in which `${1:text}` is a text for the user to type over."""

from __future__ import annotations

import re

_PLACEHOLDER = re.compile(r"\$\{\d+:(?P<text>[^}]*)\}")


def with_placeholder(text: str, start: int, end: int) -> str:
    """A text as a snippet in which the part between two indexes is selected."""
    return _escaped(text[:start]) + "${1:" + _escaped(text[start:end]) + "}" + _escaped(text[end:])


def with_choices(text: str, start: int, end: int, choices: tuple[str, ...]) -> str:
    """A text as a snippet in which the user picks the part between two indexes from a list."""
    options = ",".join(re.sub(r"[,|\\]", r"\\\g<0>", choice) for choice in choices)
    return _escaped(text[:start]) + "${1|" + options + "|}" + _escaped(text[end:])


def as_plain_text(snippet: str) -> str:
    """A snippet that has no escapes, with each placeholder's text in its place."""
    return _PLACEHOLDER.sub(r"\g<text>", snippet)


def _escaped(text: str) -> str:
    return re.sub(r"[$}\\]", r"\\\g<0>", text)
