"""The conversions that the loader applies to single values. The schema names one for each key that has one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from agent_config_ls.model.merging import make_node
from agent_config_ls.model.schema import Schema
from agent_config_ls.syntax.tree import ABSENT, Node

from ..catalog.keywords import conversion_name


class ConversionError(Exception):
    """The loader raises on this value."""


def converted(node: Node, schema: Schema) -> Node:
    """A value after its conversion: the node itself if the loader keeps it, and `ABSENT` if it takes the default.

    Raises `ConversionError` where the loader raises.
    """
    name = conversion_name(schema)
    if name is None or (node.is_null and _defaults_to_null(schema)):
        return node
    written = node.plain()
    try:
        value = _CONVERSIONS[name](written)
    except (TypeError, ValueError, AttributeError, OverflowError):
        raise ConversionError from None
    if type(value) is type(written) and value == written:
        return node
    return make_node(value, like=node)


def _defaults_to_null(schema: Schema) -> bool:
    return "default" in schema.raw and schema.raw["default"] is None


def _folder(path: Any) -> Any:
    """A folder's path without leading `./`, and `.` for the project's root."""
    if not path:
        return path
    while path.startswith("./") and path != "./":
        path = path.removeprefix("./")
    if path.rstrip("/") in ("", "."):
        return "."
    return path


def _path_prefixes(items: Any) -> list[str]:
    """The paths in a list, with a `/` after each folder. An item that is no text has its own finding."""
    prefixes = []
    for item in items:
        if not isinstance(item, str):
            continue
        path = item.strip()
        if path in ("", "/"):
            continue
        last_part = path.rpartition("/")[2]
        # A last part with no dot after its first character is taken for a folder.
        if path.endswith(("/", "*")) or "." in last_part[1:]:
            prefixes.append(path)
        else:
            prefixes.append(f"{path}/")
    return prefixes


def _hashable(value: Any) -> Any:
    """The value itself. A list or a mapping raises."""
    hash(value)
    return value


def _to_int(value: Any) -> Any:
    if value is None:
        return ABSENT
    return int(value)


def _int_or_default(value: Any) -> Any:
    if type(value) is int:
        return value
    return ABSENT


def _mapping_or_default(value: Any) -> Any:
    if isinstance(value, dict):
        return value
    return ABSENT


def _null_is_default(value: Any) -> Any:
    if value is None:
        return ABSENT
    return value


def _text_or_default(value: Any) -> Any:
    if isinstance(value, str) and value:
        return value
    return ABSENT


def _texts_only(value: Any) -> list[str]:
    if not isinstance(value, list):
        return []
    return [item for item in value if isinstance(item, str)]


# A conversion returns `ABSENT` where the loader takes the default.
_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    "bool": bool,
    "dict": dict,
    "folder": _folder,
    "hashable": _hashable,
    "int": _to_int,
    "int-or-default": _int_or_default,
    "list": list,
    "mapping-or-default": _mapping_or_default,
    "null-is-default": _null_is_default,
    "or-empty": lambda value: value or {},
    "path-prefixes": _path_prefixes,
    "str": str,
    "text-or-default": _text_or_default,
    "texts-only": _texts_only,
    "truthy-or-default": lambda value: value or ABSENT,
}
