"""The keys that a release knows and our schemas do not."""

import json
from pathlib import Path
from typing import Any

from .reading import parse_file
from .release_keys import ANY_ITEM, ANY_KEY, KeyPath, config_keys, loop_keys


def missing_key_report(package: Path, schemas_folder: Path) -> list[str]:
    """One line for each key that the release knows and a schema of ours does not."""
    keys_by_schema = {"ll-config.schema.json": config_keys(package), "ll-loop.schema.json": loop_keys(package)}
    lines = []
    for file_name, keys in keys_by_schema.items():
        schema = parse_file(schemas_folder / file_name, json.loads)
        missing = {path for path in keys if path and not _describes(schema, schema, path)}
        for path in sorted(missing):
            # A missing section stands for all of its keys.
            if path[:-1] not in missing:
                lines.append(f"{file_name} lacks {'.'.join(path)}")
    return lines


def _describes(root: dict[str, Any], schema: object, path: KeyPath) -> bool:
    """Whether a schema, which is a part of `root`, has the key at a path below it."""
    if not isinstance(schema, dict):
        return False
    if all(step in (ANY_KEY, ANY_ITEM) for step in path):
        return True
    if "$ref" in schema:
        definition_name = schema["$ref"].rpartition("/")[2]
        schema = root["definitions"][definition_name] | schema
    if any(_describes(root, branch, path) for branch in schema.get("anyOf", ())):
        return True
    return any(_describes(root, child, path[1:]) for child in _child_schemas(schema, path[0]))


def _child_schemas(schema: dict[str, Any], step: str) -> list[object]:
    """What a schema has for one step of a path. An item is None where it has nothing."""
    if step == ANY_ITEM:
        return [schema.get("items")]
    properties = schema.get("properties", {})
    if step == ANY_KEY:
        return [schema.get("additionalProperties"), *properties.values()]
    # Patterns do not count: a new `on_*` key with a meaning of its own needs its own description.
    return [properties.get(step)]
