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

from ..catalog.constants import CATEGORIES_PATH
from ..catalog.keywords import current_spelling, is_passed_on_as_written
from .conversions import ConversionError, converted

_DEFAULT_PREFIX_LENGTH = 3
# The top-level keys that `effective_config` does more with than to load them.
_COMPLETED_KEYS = ("$schema", "project", CATEGORIES_PATH[0])


def effective_config(merged: Node, schema: Schema, root: Path) -> Node:
    """What the loader makes of the merged config of the project at `root`."""
    if not isinstance(merged, Mapping):
        merged = mapping_of(())
    config = without_keys(_loaded(merged, schema), "$schema")
    project = _completed_project(config.get("project"), root)
    config = _with_section(config, ("project",), project)
    categories = _completed_categories(config.get(*CATEGORIES_PATH), schema)
    return _with_section(config, CATEGORIES_PATH, categories)


def effective_section(merged: Node, schema: Schema, root: Path, name: Any) -> Node:
    """A config that holds one top-level key as `effective_config` has it, and that takes less time to make."""
    section_schema = schema.properties.get(name)
    if section_schema is None or name in _COMPLETED_KEYS or not isinstance(merged, Mapping):
        return effective_config(merged, schema, root)
    entry = _loaded_entry(name, _entries_by_current_name(merged, schema).get(name), section_schema)
    return mapping_of([] if entry is None else [entry])


def built_in_categories(schema: Schema) -> dict[str, dict[str, str]]:
    """The issue categories that every project has, each with its built-in settings."""
    categories: dict[str, dict[str, str]] = schema.properties["issues"].properties["categories"].raw["default"]
    return categories


def category_defaults(name: str) -> dict[str, str]:
    """The defaults of a category that is written in the config, even if it is one of the built-in four."""
    return {"prefix": name.upper()[:_DEFAULT_PREFIX_LENGTH], "dir": name, "action": "fix"}


def _loaded(node: Node, schema: Schema) -> Node:
    """A value converted and given its defaults at every depth; `ABSENT` if the loader takes the default for it."""
    with suppress(ConversionError):
        node = converted(node, schema)
    if is_passed_on_as_written(schema):
        return node
    if isinstance(node, Sequence) and schema.items is not None:
        items = [_loaded(item, schema.items) for item in node.items]
        return Sequence(node.source, node.start, node.end, items, node.is_flow)
    if isinstance(node, Mapping) and "object" in schema.types:
        return mapping_of(_loaded_entries(node, schema), like=node)
    return node


def _loaded_entries(mapping: Mapping, schema: Schema) -> Iterator[Entry]:
    """The entries that the loader keeps or adds: the schema's keys in its order, and then the others."""
    written = _entries_by_current_name(mapping, schema)
    for name in dict.fromkeys([*schema.properties, *written]):
        entry = written.get(name)
        child_schema = schema.child(name)
        if child_schema is not None:
            entry = _loaded_entry(name, entry, child_schema)
        elif schema.is_closed:
            continue
        if entry is not None:
            yield entry


def _loaded_entry(name: Any, written: Entry | None, schema: Schema) -> Entry | None:
    """A known key with its loaded value, or else with its default. None if it has neither."""
    if written is not None:
        value = _loaded(written.value, schema)
        if value is not ABSENT:
            return Entry(written.key, value, written.overridden)
    default = _default_value(schema)
    if default is ABSENT:
        return None
    return make_entry(name, default)


def _entries_by_current_name(mapping: Mapping, schema: Schema) -> dict[Any, Entry]:
    """A mapping's entries with old spellings renamed. An old spelling counts only where the current one is absent."""
    entries = {}
    for entry in mapping.pairs():
        current_name = current_spelling(schema.properties.get(entry.name))
        if current_name is None:
            entries[entry.name] = entry
        elif mapping.entry(current_name) is None:
            entries[current_name] = make_entry(current_name, entry.value, like=entry.key)
    return entries


@lru_cache(maxsize=2048)
def _default_value(schema: Schema) -> Node:
    """A key's default, which for a section is the defaults of its keys. `ABSENT` if it has none."""
    if "default" in schema.raw:
        return make_node(schema.raw["default"])
    if schema.properties:
        return _loaded(make_node({}), schema)
    return ABSENT


def _completed_project(project: Node, root: Path) -> Node:
    """The `project` section with the two defaults that the loader computes."""
    computed = []
    if not project.get("name"):
        computed.append(make_entry("name", root.name))
    if project.entry("type_cmd") is None:
        source_folder = project.get("src_dir").plain() or "."
        computed.append(make_entry("type_cmd", f"mypy {source_folder}"))
    return with_entries(project, *computed)


def _completed_categories(categories: Node, schema: Schema) -> Node:
    """The written categories with their defaults, and then the built-in ones that are not written."""
    entries = [_completed_category(entry) for entry in categories.pairs()]
    for name, settings in built_in_categories(schema).items():
        if categories.entry(name) is None:
            entries.append(make_entry(name, settings))
    return with_entries(categories, *entries)


def _completed_category(category: Entry) -> Entry:
    entries = []
    for key, default in category_defaults(str(category.name)).items():
        entries.append(category.value.entry(key) or make_entry(key, default))
    return Entry(category.key, mapping_of(entries, like=category.value), category.overridden)


def _with_section(mapping: Node, path: KeyPath, section: Node) -> Mapping:
    """A copy of a mapping with the section at `path` replaced.

    A section that is no mapping makes the loader raise, and is left as it is written.
    """
    entry = mapping.entry(path[0])
    if entry is None or not isinstance(entry.value, Mapping):
        return with_entries(mapping)
    value = section
    if len(path) > 1:
        value = _with_section(entry.value, path[1:], section)
    return with_entries(mapping, Entry(entry.key, value, entry.overridden))
