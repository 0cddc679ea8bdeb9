"""pydantic's lax mode: which values it turns into numbers and booleans. It never turns a value into text."""

from __future__ import annotations

import re
from typing import Any

_INTEGER = re.compile(r"([+-]?[0-9]{1,100}(?:_[0-9]+)*)(?:\.0+)?")
_TRUE_WORDS = ("true", "yes", "on", "t", "y", "1")
_FALSE_WORDS = ("false", "no", "off", "f", "n", "0")


def coerce_like_pydantic(value: Any, types: tuple[str, ...]) -> Any:
    """The value as a field of these JSON types would hold it, or unchanged if pydantic would refuse it."""
    # A field of several types keeps a value that is one of them already.
    if "string" in types and isinstance(value, str):
        return value
    if "integer" in types:
        return _as_integer(value)
    if "number" in types and _may_be_float(value):
        return _as_float(value)
    if "boolean" in types:
        return _as_boolean(value)
    return value


def _as_integer(value: Any) -> Any:
    if isinstance(value, str):
        match = _INTEGER.fullmatch(value.strip())
        if match:
            return int(match[1])
    elif isinstance(value, int | float) and value % 1 == 0:
        return int(value)
    return value


def _may_be_float(value: Any) -> bool:
    # Python's `float` reads the digits of other scripts, and pydantic does not.
    if isinstance(value, str):
        return value.isascii()
    return isinstance(value, int | float)


def _as_float(value: Any) -> Any:
    try:
        return float(value)
    except (ValueError, OverflowError):
        return value


def _as_boolean(value: Any) -> Any:
    if isinstance(value, str):
        if value.lower() in _TRUE_WORDS:
            return True
        if value.lower() in _FALSE_WORDS:
            return False
    elif value in (0, 1):
        return bool(value)
    return value
