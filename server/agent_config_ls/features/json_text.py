"""Plain values as JSON."""

from __future__ import annotations

import json
from typing import Any


def json_text(value: Any) -> str:
    """A plain value as indented JSON. What JSON lacks, such as a date, becomes text."""
    return json.dumps(_with_json_keys(value), indent=2, ensure_ascii=False, default=str) + "\n"


def _with_json_keys(value: Any) -> Any:
    """A value in which each key that `json` cannot write, such as a date, is text."""
    if isinstance(value, list):
        return [_with_json_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    converted = {}
    for key, item in value.items():
        json_key = key if isinstance(key, str | int | float | None) else str(key)
        converted[json_key] = _with_json_keys(item)
    return converted
