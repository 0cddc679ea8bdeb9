"""Turning the client's JSON into lsprotocol's types, which must not fail on what a newer protocol has added."""

from __future__ import annotations

from enum import Enum, EnumType
from functools import cache
from typing import Any

from cattrs import Converter
from lsprotocol import types
from pygls.protocol import default_converter


class Capabilities:
    """A client's capabilities or a part of them, read under lsprotocol's names. One that the client lacks is None.

    Only what is asked for is looked at, so no value that we do not know can fail `initialize`.
    """

    def __init__(self, fields: dict[str, Any]) -> None:
        self._fields = fields

    def __getattr__(self, name: str) -> Any:
        value = self._fields.get(_camel_case(name))
        if isinstance(value, dict):
            return Capabilities(value)
        return value


def converter() -> Converter:
    """pygls's converter, which here takes any capability, and any value for an enumeration."""
    lenient: Converter = default_converter()  # type: ignore[no-untyped-call]
    lenient.register_structure_hook(types.ClientCapabilities, lambda fields, _: Capabilities(fields or {}))
    for protocol_type in types.ALL_TYPES_MAP.values():
        if isinstance(protocol_type, EnumType):
            lenient.register_structure_hook(protocol_type, _member_or_value)
    return lenient


def _member_or_value(value: Any, enumeration: type[Enum]) -> Any:
    """The member of an enumeration that has a value. The protocol has an unknown value kept as it is."""
    try:
        return enumeration(value)
    except ValueError:
        return value


@cache
def _camel_case(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(word.title() for word in others)
