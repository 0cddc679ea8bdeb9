"""The `x-*` keywords with which `ll-config.schema.json` records what the little-loops loader does with a key.

Two more are read by shared code: `x-keys` (a mapping's keys must be text) by the schema walker,
and `x-foreign` by the hover of a key.
"""

from __future__ import annotations

from typing import Any

from agent_config_ls.model.schema import Schema

_FOREIGN = "x-foreign"


def raises_on_violation(schema: Schema) -> bool:
    """`x-severity: error`: the loader raises if this value breaks its own constraint. Nested keys do not inherit it."""
    return schema.raw.get("x-severity") == "error"


def raises_on_unknown_key(schema: Schema) -> bool:
    """`x-closed`: the loader raises on a key that this mapping does not know."""
    return bool(schema.raw.get("x-closed"))


def conversion_name(schema: Schema) -> str | None:
    """`x-convert`: the conversion that the loader applies to this value first, or None if it applies none."""
    return schema.raw.get("x-convert")


def is_passed_on_as_written(schema: Schema) -> bool:
    """`x-raw`: the loader fills no defaults into this section and drops none of its keys."""
    return bool(schema.raw.get("x-raw"))


def input_path_kind(schema: Schema) -> str | None:
    """`x-path`: `file` or `folder` if this value is the path of an input, and otherwise None."""
    return schema.raw.get("x-path")


def current_spelling(schema: Schema | None) -> str | None:
    """`x-renamed`: the key that this one is an old spelling of. None for a key that is current or unknown."""
    if schema is None:
        return None
    return schema.raw.get("x-renamed")


def has_no_effect(schema: Schema) -> bool:
    """`x-inert`: the key is loaded and never used."""
    return bool(schema.raw.get("x-inert"))


def has_foreign_description(schema: Schema) -> bool:
    """`x-foreign`: the description comes from an installed release, so it must not be read as markup."""
    return bool(schema.raw.get(_FOREIGN))


def foreign_description(text: str) -> dict[str, Any]:
    """The keywords that give a schema a description taken from an installed release."""
    return {"description": text, _FOREIGN: True}
