"""pydantic's lax mode: which values it turns into numbers and booleans. It never makes text of anything."""

from __future__ import annotations

import re
from typing import Any

from .schema import Schema, load_schema

_INTEGER = re.compile(r"([+-]?[0-9]{1,100}(?:_[0-9]+)*)(?:\.0+)?")
_BOOLEANS = dict.fromkeys(("true", "yes", "on", "t", "y", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "f", "n", "0"), False
)


def spec_schema() -> Schema:
    return load_schema("orx", coerce)


def coerce(value: Any, types: tuple[str, ...]) -> Any:
    """The value as the field would hold it; unchanged if pydantic would refuse it."""
    is_number = isinstance(value, int | float)
    if "integer" in types:
        if isinstance(value, str) and (found := _INTEGER.fullmatch(value.strip())):
            return int(found[1])
        return int(value) if is_number and value % 1 == 0 else value
    if "number" in types and (is_number or (isinstance(value, str) and value.isascii())):
        try:
            return float(value)
        except (ValueError, OverflowError):
            return value
    if "boolean" in types:
        return (
            _BOOLEANS.get(value.lower(), value) if isinstance(value, str) else bool(value) if value in (0, 1) else value
        )
    return value
