"""The braces in a Python format string, which is how frameworks fill in a prompt's variables."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

# `{topic}`
PLAIN_PLACEHOLDER = re.compile(r"\{[^\W\d]\w*\}")
# An escaped brace; a pair of braces, which may hold another pair; or a lone brace.
_BRACES = re.compile(r"\{\{|\}\}|\{((?:[^{}]|\{[^{}]*\})*)\}|[{}]")
# What a placeholder may hold, as in `order.items[0]!r:>10`.
_FIELD = re.compile(r"([^\W\d]\w*)(?:\.\w+|\[[^\]]+\])*(?:![rsa])?(?::.*)?", re.S)
_UNCLOSED_FIELD = re.compile(r"\{([^\W\d]\w*)")
_HUGE_WIDTH = re.compile(r"\d{5}")


class Braces(NamedTuple):
    """A `{...}` or a lone brace. `name` is the variable, if it is an ordinary placeholder or starts like one."""

    start: int
    end: int
    name: str | None
    is_lone: bool

    @property
    def is_placeholder(self) -> bool:
        """Whether `str.format` would put a variable's value here."""
        return self.name is not None and not self.is_lone


def braces_in(text: str) -> Iterator[Braces]:
    """Every use of braces in a text, except the escapes `{{` and `}}`."""
    for match in _BRACES.finditer(text):
        start, end = match.span()
        if match[1] is not None:
            yield Braces(start, end, _variable_name(match[1]), is_lone=False)
        elif len(match[0]) == 1:
            yield Braces(start, end, _name_after_lone_brace(text, start), is_lone=True)


def stray_braces(text: str) -> Iterator[Braces]:
    """The braces of a text on which `str.format` raises."""
    return (braces for braces in braces_in(text) if not braces.is_placeholder)


def _variable_name(field: str) -> str | None:
    """The variable that the text between two braces names, or None if it is no placeholder."""
    match = _FIELD.fullmatch(field)
    if match is None or not _has_valid_format_spec(field):
        return None
    return match[1]


def _name_after_lone_brace(text: str, offset: int) -> str | None:
    match = _UNCLOSED_FIELD.match(text, offset)
    if match is None:
        return None
    return match[1]


def _has_valid_format_spec(field: str) -> bool:
    """Whether what follows a field's colon can format some value, as in `price:.2f`."""
    spec = field.partition(":")[2]
    # `{score: 3}` could format a number, but is an example of JSON.
    if spec.startswith(" "):
        return False
    # A nested field and a date format cannot be tried here, and a huge width would fill the memory.
    if "{" in spec or "%" in spec or _HUGE_WIDTH.search(spec):
        return True
    for value in ("", 0, 0.0):
        try:
            format(value, spec)
        except ValueError:
            continue
        return True
    return False
