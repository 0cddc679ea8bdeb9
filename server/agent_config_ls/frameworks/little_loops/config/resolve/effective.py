"""The config as the loader ends up with it: converted, with defaults, and without the keys that it ignores."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from agent_config_ls.model.merging import make_entry, make_node, mapping_of, with_entries, without_keys
from agent_config_ls.model.schema import Schema
from agent_config_ls.syntax.tree import ABSENT, Entry, KeyPath, Mapping, Node, Sequence

from .conversions import Refused, converted

CATEGORIES = ("issues", "categories")


def effective_config(merged: Node, schema: Schema, root: Path) -> Node:
    config = without_keys(_loaded(merged if isinstance(merged, Mapping) else mapping_of(()), schema), "$schema")
    config = _with_value(config, ("project",), _whole_project(config.get("project"), root))
    return _with_value(config, CATEGORIES, _whole_categories(config.get(*CATEGORIES), schema))


def required_categories(schema: Schema) -> dict[str, dict[str, str]]:
    categories: dict[str, dict[str, str]] = schema.properties["issues"].properties["categories"].raw["default"]
    return categories


def category_defaults(key: str) -> dict[str, str]:
    """What a category that is written gets, even if it is one of the required four."""
    return {"prefix": key.upper()[:3], "dir": key, "action": "fix"}


def _loaded(node: Node, schema: Schema) -> Node:
    with suppress(Refused):
        node = converted(node, schema)
    if schema.raw.get("x-raw"):
        return node
    if isinstance(node, Sequence) and schema.items:
        return Sequence(*node.span, [_loaded(item, schema.items) for item in node.items], node.is_flow)
    if isinstance(node, Mapping) and "object" in schema.types:
        return mapping_of(_entries(node, schema), like=node)
    return node


def _entries(mapping: Mapping, schema: Schema) -> Iterator[Entry]:
    written = dict(_under_current_names(mapping, schema))
    for name in dict.fromkeys([*schema.properties, *written]):
        inner, entry = schema.child(name), written.get(name)
        if inner is None:
            yield from [entry] if entry and not schema.is_closed else []
        elif entry and (value := _loaded(entry.value, inner)) is not ABSENT:
            yield Entry(entry.key, value, entry.overridden)
        elif (default := _default(inner)) is not ABSENT:
            yield make_entry(name, default)


def _under_current_names(mapping: Mapping, schema: Schema) -> Iterator[tuple[Any, Entry]]:
    """An old spelling counts only where the current one is absent."""
    for entry in mapping.pairs():
        inner = schema.properties.get(entry.name)
        current = inner and inner.raw.get("x-renamed")
        if not current:
            yield entry.name, entry
        elif not mapping.entry(current):
            yield current, make_entry(current, entry.value, like=entry.key)


@lru_cache(maxsize=2048)
def _default(schema: Schema) -> Node:
    if "default" in schema.raw:
        return make_node(schema.raw["default"])
    return _loaded(make_node({}), schema) if schema.properties else ABSENT


def _whole_project(project: Node, root: Path) -> Node:
    computed = [] if project.get("name") else [make_entry("name", root.name)]
    if not project.entry("type_cmd"):
        computed.append(make_entry("type_cmd", f"mypy {project.get('src_dir').plain() or '.'}"))
    return with_entries(project, *computed)


def _whole_categories(categories: Node, schema: Schema) -> Node:
    lacking = [make_entry(key, keys) for key, keys in required_categories(schema).items() if not categories.entry(key)]
    return with_entries(categories, *map(_whole_category, categories.pairs()), *lacking)


def _whole_category(entry: Entry) -> Entry:
    defaults = category_defaults(str(entry.name))
    keys = (entry.value.entry(key) or make_entry(key, default) for key, default in defaults.items())
    return Entry(entry.key, mapping_of(keys, like=entry.value), entry.overridden)


def _with_value(holder: Node, path: KeyPath, value: Node) -> Mapping:
    """A section that is no mapping makes the loader raise, and is left as it is written."""
    entry = holder.entry(path[0])
    if entry is None or not isinstance(entry.value, Mapping):
        return with_entries(holder)
    inner = _with_value(entry.value, path[1:], value) if path[1:] else value
    return with_entries(holder, Entry(entry.key, inner, entry.overridden))
