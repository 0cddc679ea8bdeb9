"""A JSON Schema as a tree to walk beside a document. jsonschema validates each single value."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from importlib import resources
from typing import Any

from agent_config_ls.syntax.tree import ABSENT, Entry, KeyPath, Mapping, Node, Scalar, Sequence

from .merging import make_entry, make_node, mapping_of

# How a framework converts a value to one of the given JSON types before checking it.
Coercion = Callable[[Any, tuple[str, ...]], Any]

_VALUE_KEYWORDS = ("enum", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "pattern")
_LIST_KEYWORDS = ("minItems", "maxItems", "uniqueItems")


def shipped_schema(name: str) -> dict[str, Any]:
    """A fresh copy of the content of `schemas/NAME.schema.json`."""
    file = resources.files("agent_config_ls.schemas").joinpath(f"{name}.schema.json")
    raw: dict[str, Any] = json.loads(file.read_bytes())
    return raw


@cache
def load_schema(name: str, coerce: Coercion | None = None) -> Schema:
    """The schema in `schemas/NAME.schema.json`."""
    return Schema(shipped_schema(name), coerce)


class Schema:
    """A schema or a part of one. `raw` is its JSON, with `$ref` resolved and `const` written as an `enum`.

    The branches of an `anyOf` or a `oneOf` must differ by type, so that a value's type picks the one to check.
    """

    def __init__(self, raw: dict[str, Any], coerce: Coercion | None = None, root: Schema | None = None) -> None:
        self.root: Schema = root or self
        while "$ref" in raw:
            name = raw["$ref"].rpartition("/")[2]
            own_keywords = {key: value for key, value in raw.items() if key != "$ref"}
            raw = _with_overrides(self.root._raw_definitions[name], own_keywords)
        if "const" in raw:
            raw = raw | {"enum": [raw["const"]]}
        self.raw: dict[str, Any] = raw
        self.coerce = coerce
        self.description: str = raw.get("description", "")
        self.is_closed = raw.get("additionalProperties") is False

    @cached_property
    def types(self) -> tuple[str, ...]:
        """The JSON types that are allowed. None listed means that any is."""
        declared = self.raw.get("type", [])
        if isinstance(declared, str):
            return (declared,)
        types = list(declared)
        for branch in self.branches:
            types += branch.types
        return tuple(types)

    @cached_property
    def branches(self) -> list[Schema]:
        """The alternatives of an `anyOf` or a `oneOf`."""
        alternatives = self.raw.get("anyOf") or self.raw.get("oneOf", [])
        return [self._subschema(raw) for raw in alternatives]

    @cached_property
    def properties(self) -> dict[str, Schema]:
        """The schema of each key that is known by name."""
        return {name: self._subschema(raw) for name, raw in self.raw.get("properties", {}).items()}

    @cached_property
    def items(self) -> Schema | None:
        """The schema of a list's items, or None if any item will do."""
        raw = self.raw.get("items")
        if not isinstance(raw, dict):
            return None
        return self._subschema(raw)

    @cached_property
    def choices(self) -> list[Any]:
        """The values for completion to offer: those of an enum, the examples of an open set, or the booleans."""
        choices = list(self.raw.get("enum") or self.raw.get("examples") or [])
        if not choices and self.raw.get("type") is not None and "boolean" in self.types:
            choices = [True, False]
        for branch in self.branches:
            choices += branch.choices
        return choices

    def definition(self, name: str) -> Schema:
        """The schema of a name under the root's `definitions` or `$defs`."""
        return self.root._definitions[name]

    def of_type(self, json_type: str) -> Schema | None:
        """This schema, or its branch, for a value of a JSON type. None if it takes no such value."""
        if self.branches:
            for branch in self.branches:
                if json_type in branch.types:
                    return branch
            return None
        if json_type in self.types or not self.types:
            return self
        return None

    def child(self, key: Any) -> Schema | None:
        """The schema of a key's value, or None if this schema says nothing of that key."""
        known = self.properties.get(key)
        if known is not None:
            return known
        if isinstance(key, str):
            for pattern, schema in self._pattern_properties:
                if pattern.search(key):
                    return schema
        return self._additional_properties

    def at(self, path: KeyPath, node: Node = ABSENT) -> Schema | None:
        """The schema of the value at a path, or None. A number is an index, unless `node` has a mapping there."""
        schema = self
        for step in path:
            is_index = type(step) is int and not isinstance(node, Mapping)
            child = schema._item_schema() if is_index else schema._value_schema(step)
            if child is None:
                return None
            schema = child
            node = node.get(step)
        return schema

    def paths_with_key(self, key: Any, path: KeyPath = ()) -> Iterator[KeyPath]:
        """The paths of the mappings, at or below this schema, in which a key is known."""
        mapping_schema = self.of_type("object") or self
        for name, schema in mapping_schema.properties.items():
            if name == key:
                yield path
            yield from schema.paths_with_key(key, (*path, name))

    def coerced(self, value: Any) -> Any:
        """A scalar's value after the framework's conversion to this schema's types."""
        if self.coerce is None:
            return value
        return self.coerce(value, self.types)

    def violated_keyword(self, node: Node) -> str | None:
        """The keyword, such as `type`, that a node itself violates, or None. What the node holds is not checked."""
        if isinstance(node, Scalar):
            if type(node.value) is str and self._takes_any_text:
                return None
            return _keyword_violated_by_scalar(self, node.value)
        if not isinstance(node, Sequence):
            return self._keyword_violated_by_any_mapping
        if any(keyword in self.raw for keyword in _LIST_KEYWORDS):
            return self._keyword_violated_by(node.plain())
        return self._keyword_violated_by_any_list

    def with_defaults(self, node: Node, keeps_unknown: bool = True) -> Node:
        """A value as the framework holds it after loading: coerced, and with defaults for absent keys.

        Without `keeps_unknown`, keys that a closed schema does not know are dropped.
        """
        if isinstance(node, Scalar):
            value = self.coerced(node.value)
            if value is node.value:
                return node
            return make_node(value, like=node)
        if isinstance(node, Sequence):
            items = node.items
            item_schema = (self.of_type("array") or self).items
            if item_schema is not None:
                items = [item_schema.with_defaults(item, keeps_unknown) for item in items]
            return Sequence(node.source, node.start, node.end, items, node.is_flow)
        mapping_schema = self.of_type("object") or self
        return mapping_schema._mapping_with_defaults(node, keeps_unknown)

    def _mapping_with_defaults(self, mapping: Node, keeps_unknown: bool) -> Mapping:
        entries = []
        for entry in mapping.pairs():
            schema = self.child(entry.name)
            if schema is not None:
                value = schema.with_defaults(entry.value, keeps_unknown)
                entries.append(Entry(entry.key, value, entry.overridden))
            elif keeps_unknown or not self.is_closed:
                entries.append(entry)
        entries += [default for default in self._default_entries if mapping.entry(default.name) is None]
        return mapping_of(entries, like=mapping)

    @cached_property
    def _default_entries(self) -> list[Entry]:
        entries = []
        for name, schema in self.properties.items():
            if "default" in schema.raw:
                entries.append(make_entry(name, schema.with_defaults(make_node(schema.raw["default"]))))
        return entries

    def _item_schema(self) -> Schema | None:
        list_schema = self.of_type("array")
        if list_schema is None:
            return None
        return list_schema.items

    def _value_schema(self, key: Any) -> Schema | None:
        mapping_schema = self.of_type("object")
        if mapping_schema is None:
            return None
        return mapping_schema.child(key)

    @property
    def _raw_definitions(self) -> dict[str, dict[str, Any]]:
        definitions: dict[str, dict[str, Any]] = self.raw.get("definitions") or self.raw.get("$defs", {})
        return definitions

    @cached_property
    def _definitions(self) -> dict[str, Schema]:
        return {name: self._subschema(raw) for name, raw in self._raw_definitions.items()}

    @cached_property
    def _pattern_properties(self) -> list[tuple[re.Pattern[str], Schema]]:
        by_pattern = self.raw.get("patternProperties", {})
        return [(re.compile(pattern), self._subschema(raw)) for pattern, raw in by_pattern.items()]

    @cached_property
    def _additional_properties(self) -> Schema | None:
        raw = self.raw.get("additionalProperties")
        if not isinstance(raw, dict):
            return None
        return self._subschema(raw)

    @cached_property
    def _takes_any_text(self) -> bool:
        return self.of_type("string") is self and not any(keyword in self.raw for keyword in _VALUE_KEYWORDS)

    @cached_property
    def _keyword_violated_by_any_list(self) -> str | None:
        return self._keyword_violated_by([])

    @cached_property
    def _keyword_violated_by_any_mapping(self) -> str | None:
        return self._keyword_violated_by({})

    @cached_property
    def _validator(self) -> Any:
        """A validator for the keywords that concern a value itself, and not what it holds."""
        from jsonschema import Draft7Validator

        keywords = ("type", *_VALUE_KEYWORDS, *_LIST_KEYWORDS)
        return Draft7Validator({keyword: self.raw[keyword] for keyword in keywords if keyword in self.raw})

    def _keyword_violated_by(self, value: Any) -> str | None:
        error = next(self._validator.iter_errors(value), None)
        if error is None:
            return None
        return str(error.validator)

    def _subschema(self, raw: Any) -> Schema:
        # A schema may be a bare `true`, which allows anything.
        if not isinstance(raw, dict):
            raw = {}
        return Schema(raw, self.coerce, self.root)


def _with_overrides(definition: dict[str, Any], keywords: dict[str, Any]) -> dict[str, Any]:
    """A definition with the keywords beside a `$ref` to it. Their `properties` change only what they give of each key.

    A definition that is used in several places can so have a key described for the place where it stands.
    """
    merged = definition | keywords
    if "properties" in definition and "properties" in keywords:
        properties = dict(definition["properties"])
        for key, overrides in keywords["properties"].items():
            properties[key] = properties.get(key, {}) | overrides
        merged["properties"] = properties
    return merged


@lru_cache(maxsize=2048, typed=True)
def _keyword_violated_by_scalar(schema: Schema, value: Any) -> str | None:
    return schema._keyword_violated_by(schema.coerced(value))
