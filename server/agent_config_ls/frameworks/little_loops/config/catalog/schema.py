"""Our schema, widened by that of the release in the project's environment, so that what is newer is no mistake."""

from __future__ import annotations

import ast
import json
from pathlib import Path
from typing import Any

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_imports import python_module
from agent_config_ls.model.releases import installed_package
from agent_config_ls.model.schema import Schema, load_schema, shipped_schema

_NAME = "ll-config"
_TYPES = ("string", "integer", "number", "boolean", "array", "object", "null")
_Raw = dict[str, Any]


def schema_for(files: Files, root: Path) -> Schema:
    package = installed_package(files, root, "little_loops")
    return load_schema(_NAME) if package is None else files.memo(_widened_schema, package)


def _widened_schema(files: Files, package: Path) -> Schema:
    ours = shipped_schema(_NAME)
    try:
        _widen(ours, json.loads(files.text(package / "config-schema.json")))
    except (ValueError, RecursionError):
        return load_schema(_NAME)
    _add_hint_backends(ours["properties"]["orchestration"]["properties"])
    transports = ours["properties"]["events"]["properties"]["transports"]["items"]
    _widen_values(transports, {"enum": _registered_transports(files, package)})
    return Schema(ours)


def _widen(ours: _Raw, theirs: Any) -> None:
    """Nothing is ever narrowed: the loader takes more than its schema says, and the release may be an older one."""
    if not isinstance(theirs, dict) or "$ref" in ours:
        return
    _widen_values(ours, theirs)
    for name, inner in _mapping(theirs.get("properties")).items():
        if name in ours.get("properties", {}):
            _widen(ours["properties"][name], inner)
        elif ours.get("additionalProperties") is False:
            ours.setdefault("properties", {})[name] = _adopted(inner)
    for keyword in ("items", "additionalProperties"):
        if isinstance(ours.get(keyword), dict):
            _widen(ours[keyword], theirs.get(keyword))


def _widen_values(ours: _Raw, theirs: _Raw) -> None:
    if (types := _types(ours)) and (added := [kind for kind in _types(theirs) if kind not in types]):
        ours["type"] = types + added
    if "enum" in ours:
        ours["enum"] += [choice for choice in _choices(theirs) if choice not in ours["enum"]]
    for bound, loosest in (("minimum", min), ("maximum", max)):
        if bound in ours and _is_number(theirs.get(bound)):
            ours[bound] = loosest(ours[bound], theirs[bound])


def _add_hint_backends(orchestration: _Raw) -> None:
    """Every host is a backend of `model_hints`, where an unknown one is an error."""
    backends = orchestration["model_hints"]["properties"]
    for host in filter(None, orchestration["host_cli"]["enum"]):
        backends.setdefault(host, {"$ref": "#/definitions/modelsByHint"})


def _registered_transports(files: Files, package: Path) -> list[Any]:
    """The release's schema does not list them."""
    binding = python_module(files, package / "transport.py").binding("_TRANSPORT_REGISTRY")
    names = binding.value.keys if binding and isinstance(binding.value, ast.Dict) else []
    return [name.value for name in names if isinstance(name, ast.Constant)]


def _adopted(theirs: Any) -> _Raw:
    """Only keywords that we know and that are well formed are taken over, and none that makes an error."""
    theirs = _mapping(theirs)
    raw: _Raw = {bound: theirs[bound] for bound in ("minimum", "maximum") if _is_number(theirs.get(bound))}
    raw |= {keyword: found for keyword, found in (("type", _types(theirs)), ("enum", _choices(theirs))) if found}
    if isinstance(theirs.get("description"), str):
        raw |= {"description": theirs["description"], "x-foreign": True}
    if "default" in theirs:
        raw["default"] = theirs["default"]
    if properties := _mapping(theirs.get("properties")):
        raw["properties"] = {name: _adopted(inner) for name, inner in properties.items()}
    for keyword in ("items", "additionalProperties"):
        if isinstance(theirs.get(keyword), dict):
            raw[keyword] = _adopted(theirs[keyword])
    if theirs.get("additionalProperties") is False and "patternProperties" not in theirs:
        raw["additionalProperties"] = False
    return raw


def _types(raw: _Raw) -> list[str]:
    given = raw.get("type")
    return [kind for kind in (given if isinstance(given, list) else [given]) if kind in _TYPES]


def _choices(raw: _Raw) -> list[Any]:
    given = raw.get("enum")
    return [choice for choice in given if not isinstance(choice, list | dict)] if isinstance(given, list) else []


def _mapping(value: Any) -> _Raw:
    return value if isinstance(value, dict) else {}


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)
