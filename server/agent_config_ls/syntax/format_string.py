"""Python format strings, which prompts are rendered as."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

PLAIN_PLACEHOLDER = re.compile(r"\{[^\W\d]\w*\}")
_BRACES = re.compile(r"\{\{|\}\}|\{((?:[^{}]|\{[^{}]*\})*)\}|[{}]")
_FIELD = re.compile(r"([^\W\d]\w*)(?:\.\w+|\[[^\]]+\])*(?:![rsa])?(?::.*)?", re.S)
_OPEN_FIELD = re.compile(r"\{([^\W\d]\w*)")


class Braces(NamedTuple):
    """A `{...}` or a lone brace. `name` is the variable, if it is an ordinary placeholder or starts like one."""

    start: int
    end: int
    name: str | None
    is_lone: bool

    @property
    def is_placeholder(self) -> bool:
        return self.name is not None and not self.is_lone


def braces_in(text: str) -> Iterator[Braces]:
    """Every use of braces but the escapes `{{` and `}}`."""
    for found in _BRACES.finditer(text):
        if found[1] is not None:
            field = _FIELD.fullmatch(found[1])
            yield Braces(*found.span(), field[1] if field and _has_valid_spec(found[1]) else None, is_lone=False)
        elif len(found[0]) == 1:
            field = _OPEN_FIELD.match(text, found.start())
            yield Braces(*found.span(), field[1] if field else None, is_lone=True)


def _has_valid_spec(field: str) -> bool:
    """`{price:.2f}` can format some value. `{score: 3}` could format a number, but is an example of JSON."""
    spec = field.partition(":")[2]
    if spec.startswith(" "):
        return False
    if "{" in spec or "%" in spec or re.search(r"\d{5}", spec):
        return True
    for value in ("", 0, 0.0):
        try:
            format(value, spec)
        except ValueError:
            continue
        return True
    return False
