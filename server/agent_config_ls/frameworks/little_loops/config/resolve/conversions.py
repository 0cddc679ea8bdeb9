"""What the loader does to single values. The schema's `x-convert` names one of these for a key."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from agent_config_ls.model.merging import make_node
from agent_config_ls.model.schema import Schema
from agent_config_ls.syntax.tree import ABSENT, Node


class Refused(Exception):
    """The loader raises on this value."""


def converted(node: Node, schema: Schema) -> Node:
    """The node itself if the loader keeps it as it is, and `ABSENT` if it takes the default instead."""
    name = schema.raw.get("x-convert")
    if name is None or (node.is_null and "default" in schema.raw and schema.raw["default"] is None):
        return node
    written = node.plain()
    try:
        value = _CONVERSIONS[name](written)
    except (TypeError, ValueError, AttributeError, OverflowError):
        raise Refused from None
    return node if type(value) is type(written) and value == written else make_node(value, like=node)


def _folder(path: Any) -> Any:
    if not path:
        return path
    while path.startswith("./") and path != "./":
        path = path[2:]
    return "." if path.rstrip("/") in ("", ".") else path


def _path_prefixes(entries: Any) -> list[str]:
    """A last part with no dot in it is taken for a folder. An entry that is no text has its own finding."""
    paths = [entry.strip() for entry in entries if isinstance(entry, str)]
    return [
        path if path.endswith(("/", "*")) or "." in path.rpartition("/")[2][1:] else f"{path}/"
        for path in paths
        if path not in ("", "/")
    ]


def _hashable(value: Any) -> Any:
    hash(value)
    return value


_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    "bool": bool,
    "dict": dict,
    "folder": _folder,
    "hashable": _hashable,
    "int": lambda value: ABSENT if value is None else int(value),
    "int-or-default": lambda value: value if type(value) is int else ABSENT,
    "list": list,
    "mapping-or-default": lambda value: value if isinstance(value, dict) else ABSENT,
    "null-is-default": lambda value: ABSENT if value is None else value,
    "or-empty": lambda value: value or {},
    "path-prefixes": _path_prefixes,
    "str": str,
    "text-or-default": lambda value: value if isinstance(value, str) and value else ABSENT,
    "texts-only": lambda value: [item for item in value if isinstance(item, str)] if isinstance(value, list) else [],
    "truthy-or-default": lambda value: value or ABSENT,
}
