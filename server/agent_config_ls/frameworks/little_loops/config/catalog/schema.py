"""Our config schema, widened by that of the project's installed release, so that what is newer is no mistake."""

from __future__ import annotations

import ast
import json
from pathlib import Path
from typing import Any

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_imports import python_module
from agent_config_ls.model.releases import installed_package
from agent_config_ls.model.schema import Schema, load_schema, shipped_schema

from .keywords import foreign_description

_SCHEMA_NAME = "ll-config"
_JSON_TYPES = ("string", "integer", "number", "boolean", "array", "object", "null")
_SUBSCHEMA_KEYWORDS = ("items", "additionalProperties")

_RawSchema = dict[str, Any]


def config_schema(files: Files, root: Path) -> Schema:
    """The schema for a project's config: ours, widened if the project has little-loops installed."""
    package = installed_package(files, root, "little_loops")
    if package is None:
        return load_schema(_SCHEMA_NAME)
    return files.memo(_widened_schema, package)


def _widened_schema(files: Files, package: Path) -> Schema:
    """Our schema with what an installed release adds, or ours alone if the release's cannot be read."""
    ours = shipped_schema(_SCHEMA_NAME)
    try:
        theirs = json.loads(files.text(package / "config-schema.json"))
        _widen(ours, theirs)
    except (ValueError, RecursionError):
        return load_schema(_SCHEMA_NAME)
    _add_hint_backends(ours["properties"]["orchestration"]["properties"])
    transport = ours["properties"]["events"]["properties"]["transports"]["items"]
    _widen_values(transport, {"enum": _registered_transports(files, package)})
    return Schema(ours)


def _widen(ours: _RawSchema, theirs: Any) -> None:
    """Add to `ours`, at every depth, the keys and values that only `theirs` allows.

    Nothing is ever narrowed: the loader takes more than its schema says, and the release may be an older one.
    """
    if not isinstance(theirs, dict) or "$ref" in ours:
        return
    _widen_values(ours, theirs)
    for name, their_child in _as_dict(theirs.get("properties")).items():
        if name in ours.get("properties", {}):
            _widen(ours["properties"][name], their_child)
        elif ours.get("additionalProperties") is False:
            our_properties = ours.setdefault("properties", {})
            our_properties[name] = _adopted_schema(their_child)
    for keyword in _SUBSCHEMA_KEYWORDS:
        if isinstance(ours.get(keyword), dict):
            _widen(ours[keyword], theirs.get(keyword))


def _widen_values(ours: _RawSchema, theirs: _RawSchema) -> None:
    """Add their types and choices to ours, and take the looser of each bound."""
    our_types = _types(ours)
    new_types = [kind for kind in _types(theirs) if kind not in our_types]
    if our_types and new_types:
        ours["type"] = our_types + new_types
    if "enum" in ours:
        ours["enum"] += [choice for choice in _choices(theirs) if choice not in ours["enum"]]
    if "minimum" in ours and _is_number(theirs.get("minimum")):
        ours["minimum"] = min(ours["minimum"], theirs["minimum"])
    if "maximum" in ours and _is_number(theirs.get("maximum")):
        ours["maximum"] = max(ours["maximum"], theirs["maximum"])


def _add_hint_backends(orchestration: _RawSchema) -> None:
    """Make every host a known backend of `model_hints`, where an unknown one is an error."""
    backends = orchestration["model_hints"]["properties"]
    for host in orchestration["host_cli"]["enum"]:
        if host:
            backends.setdefault(host, {"$ref": "#/definitions/modelsByHint"})


def _registered_transports(files: Files, package: Path) -> list[Any]:
    """The names of a release's event transports. They are read from its Python, as its schema does not list them."""
    binding = python_module(files, package / "transport.py").binding("_TRANSPORT_REGISTRY")
    if binding is None or not isinstance(binding.value, ast.Dict):
        return []
    return [key.value for key in binding.value.keys if isinstance(key, ast.Constant)]


def _adopted_schema(value: Any) -> _RawSchema:
    """Our copy of a release's schema for a key that we do not know.

    Only keywords that we know and that are well formed are taken over, and none that makes an error.
    """
    theirs = _as_dict(value)
    adopted = _adopted_value_keywords(theirs)
    properties = _as_dict(theirs.get("properties"))
    if properties:
        adopted["properties"] = {name: _adopted_schema(child) for name, child in properties.items()}
    for keyword in _SUBSCHEMA_KEYWORDS:
        if isinstance(theirs.get(keyword), dict):
            adopted[keyword] = _adopted_schema(theirs[keyword])
    if theirs.get("additionalProperties") is False and "patternProperties" not in theirs:
        adopted["additionalProperties"] = False
    return adopted


def _adopted_value_keywords(theirs: _RawSchema) -> _RawSchema:
    """The bounds, types, choices, description and default of a release's schema."""
    adopted: _RawSchema = {}
    for bound in ("minimum", "maximum"):
        if _is_number(theirs.get(bound)):
            adopted[bound] = theirs[bound]
    types = _types(theirs)
    if types:
        adopted["type"] = types
    choices = _choices(theirs)
    if choices:
        adopted["enum"] = choices
    if isinstance(theirs.get("description"), str):
        adopted.update(foreign_description(theirs["description"]))
    if "default" in theirs:
        adopted["default"] = theirs["default"]
    return adopted


def _types(schema: _RawSchema) -> list[str]:
    """The valid JSON types that a schema's `type` names."""
    types = schema.get("type")
    if not isinstance(types, list):
        types = [types]
    return [kind for kind in types if kind in _JSON_TYPES]


def _choices(schema: _RawSchema) -> list[Any]:
    """The scalars in a schema's `enum`."""
    choices = schema.get("enum")
    if not isinstance(choices, list):
        return []
    return [choice for choice in choices if not isinstance(choice, list | dict)]


def _as_dict(value: Any) -> _RawSchema:
    """The value if it is a dict, and otherwise an empty one."""
    if isinstance(value, dict):
        return value
    return {}


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)
