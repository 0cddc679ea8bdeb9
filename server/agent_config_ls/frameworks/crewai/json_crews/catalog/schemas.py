"""The schemas of a crew file and of an agent file in one release.

The keys are those of the classes, as for classic crews. `keys.json` says how JSON writes a key, where that differs.
"""

from __future__ import annotations

import json
from functools import cache
from importlib import resources
from typing import Any

from packaging.version import Version

from agent_config_ls.model.pydantic_coercion import coerce_like_pydantic
from agent_config_ls.model.schema import Schema

from ...catalog.constants import REQUIRED_KEYS, TITLES, ClassName
from ...catalog.release import Release
from ...catalog.schemas import constructor_schema
from .constants import LOADER_KEYS, REQUIRED_CREW_KEYS, RUNTIME_KEYS

REFERENCE_TITLE = "a Python reference"


def block_schema(class_name: ClassName, release: Release) -> Schema:
    """The schema of an agent file, of a task or of a crew file."""
    if class_name == "Task":
        return _file_schema("Crew", release.version).definition("task")
    return _file_schema(class_name, release.version)


@cache
def _file_schema(class_name: ClassName, version: Version) -> Schema:
    raw = _block(class_name, version)
    definitions = dict(_json_keys()["definitions"])
    if class_name == "Crew":
        raw["required"] = list(REQUIRED_CREW_KEYS)
        definitions["task"] = _block("Task", version) | {"required": list(REQUIRED_KEYS["Task"])}
    else:
        raw["if"] = {"required": ["from_repository"]}
        raw["else"] = {"required": list(REQUIRED_KEYS["Agent"])}
        properties = raw["properties"]
        settings = {key: schema for key, schema in properties.items() if key not in LOADER_KEYS["Agent"]}
        properties["settings"] = properties["settings"] | {"properties": settings, "additionalProperties": False}
    return Schema(raw | {"definitions": definitions}, coerce_like_pydantic)


def _block(class_name: ClassName, version: Version) -> dict[str, Any]:
    fields = constructor_schema(class_name, Release(version, version)).raw["properties"]
    in_json = _json_keys()[class_name]
    properties = {}
    # Completion keeps this order, and `keys.json` starts with the commonest keys.
    for key in dict.fromkeys([*in_json, *fields]):
        if key in LOADER_KEYS[class_name] or (key in fields and key not in RUNTIME_KEYS[class_name]):
            properties[key] = _property(fields.get(key, {}), in_json.get(key, {}))
    return {"title": TITLES[class_name], "type": "object", "properties": properties, "additionalProperties": False}


def _property(field: dict[str, Any], in_json: dict[str, Any]) -> dict[str, Any]:
    """A key's schema: that of the class's field, but for what `keys.json` says."""
    left_out = {"deprecated"}
    if in_json.keys() & {"type", "anyOf", "$ref"}:
        left_out |= {"type", "items"}
    if "description" in in_json:
        left_out.add("doNotSuggest")
    return {keyword: value for keyword, value in field.items() if keyword not in left_out} | in_json


@cache
def _json_keys() -> dict[str, Any]:
    keys: dict[str, Any] = json.loads(resources.files(__package__).joinpath("keys.json").read_bytes())
    return keys
