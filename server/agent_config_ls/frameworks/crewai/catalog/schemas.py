"""The schemas of one release: its keys and types from the table of releases, and their words from `schemas/`."""

from __future__ import annotations

from functools import cache
from typing import Any

from packaging.version import Version

from agent_config_ls.model.pydantic_coercion import coerce_like_pydantic
from agent_config_ls.model.schema import Schema, shipped_schema

from .constants import TITLES, ClassName, Section
from .name_keys import name_keys
from .release import Release, as_of, release_table

_SHIPPED = {"Agent": "crewai-agents", "Task": "crewai-tasks"}


def constructor_schema(class_name: ClassName, release: Release) -> Schema:
    """What `Agent`, `Task` or `Crew` takes, from keyword arguments or from an entry whose names are resolved."""
    return _constructor_schema(class_name, release.version)


def file_schema(section: Section, release: Release) -> Schema:
    """What is written in a YAML file, where some keys take the names of methods."""
    return _file_schema(section.class_name, release.version, tuple(name_keys(section, release)))


def is_key(class_name: ClassName, key: object, release: Release) -> bool:
    """Whether a class has a key, or may have it in a later release that the project allows."""
    if key in constructor_schema(class_name, release).properties:
        return True
    return as_of(release_table()[class_name].get(key, {}), release.newest_possible) is not None


def release_that_adds(class_name: ClassName, key: object, release: Release) -> str | None:
    """The first later release in which a class has a key, or None if there is none."""
    for since, field in release_table()[class_name].get(key, {}).items():
        if field is not None and Version(since) > release.version:
            return str(since)
    return None


@cache
def _constructor_schema(class_name: ClassName, version: Version) -> Schema:
    return Schema(_entry_schema(class_name, version), coerce_like_pydantic)


@cache
def _file_schema(class_name: ClassName, version: Version, keys_with_names: tuple[str, ...]) -> Schema:
    entry = _entry_schema(class_name, version)
    shipped = _shipped_properties(class_name)
    for key in keys_with_names:
        if key in entry["properties"]:
            entry["properties"][key] = shipped[key]
    return Schema({"type": "object", "additionalProperties": entry}, coerce_like_pydantic)


def _entry_schema(class_name: ClassName, version: Version) -> dict[str, Any]:
    shipped = _shipped_properties(class_name)
    histories = release_table()[class_name]
    properties = {}
    # Completion keeps this order, and the shipped schema has the commonest keys first.
    for key in dict.fromkeys([*shipped, *histories]):
        field = as_of(histories[key], version)
        if field is not None:
            properties[key] = _property(key, field, shipped.get(key))
    return {"type": "object", "title": TITLES[class_name], "properties": properties, "additionalProperties": False}


def _property(key: str, field: dict[str, Any], shipped: dict[str, Any] | None) -> dict[str, Any]:
    """A key's schema. One that `schemas/` leaves out is run state, or only for Python objects."""
    schema = _with_null_for_no_type(field)
    if shipped is None:
        return schema | {"doNotSuggest": True}
    schema["description"] = shipped["description"]
    if "pattern" in shipped.get("items", {}):
        schema["items"] |= {"pattern": shipped["items"]["pattern"]}
    # A task's `max_retries` is not marked. It became null by default when its new name came.
    is_deprecated = field.get("deprecated") or (key == "max_retries" and field["default"] is None)
    if is_deprecated and "deprecationMessage" in shipped:
        schema["deprecationMessage"] = shipped["deprecationMessage"]
    return schema


def _with_null_for_no_type(field: dict[str, Any]) -> dict[str, Any]:
    """A copy of a field. JSON Schema cannot say that no value will do, which is so for a key that takes a function."""
    schema = dict(field)
    if schema.get("type") == []:
        schema["type"] = ["null"]
    if "items" in schema:
        schema["items"] = _with_null_for_no_type(schema["items"])
    return schema


@cache
def _shipped_properties(class_name: ClassName) -> dict[str, Any]:
    if class_name not in _SHIPPED:
        return {}
    properties: dict[str, Any] = shipped_schema(_SHIPPED[class_name])["additionalProperties"]["properties"]
    return properties
