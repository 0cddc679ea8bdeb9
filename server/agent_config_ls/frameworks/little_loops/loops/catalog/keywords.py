"""The `x-*` keywords with which `ll-loop.schema.json` records which violations make little-loops fail.

One more, `x-keys` (a mapping's keys must be text), is read by the shared schema walker.
"""

from __future__ import annotations

from typing import Any

from agent_config_ls.model.schema import Schema


def raises_on_violation(schema: Schema) -> bool:
    """`x-severity: error`: little-loops fails if this value breaks its own constraint."""
    return schema.raw.get("x-severity") == "error"


def raises_on_unknown_key(schema: Schema) -> bool:
    """`x-closed`: little-loops fails on a key that this mapping does not know."""
    return bool(schema.raw.get("x-closed"))


def is_harmless_value(schema: Schema, value: Any) -> bool:
    """`x-harmless`: whether this is one of the values that have the wrong type but do not make little-loops fail."""
    return value in schema.raw.get("x-harmless", ())


def fatal_types(schema: Schema) -> list[str] | None:
    """`x-error-types`: the only wrong JSON types that make little-loops fail. None if the schema lists none."""
    return schema.raw.get("x-error-types")


def converts_text_to_number(schema: Schema) -> bool:
    """`x-converted`: this number may be written as text."""
    return bool(schema.raw.get("x-converted"))


def refuses_fractions(schema: Schema) -> bool:
    """`x-whole`: this number may not be a float."""
    return bool(schema.raw.get("x-whole"))
