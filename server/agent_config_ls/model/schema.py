"""JSON Schemas as a tree to walk beside a document. jsonschema judges each single value."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Any

from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Node, Scalar, Sequence

from .merging import make_entry, make_node, mapping_of

# How a framework converts a value to one of the given JSON types before checking it.
Coercion = Callable[[Any, tuple[str, ...]], Any]

_VALUE_KEYWORDS = ("enum", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "pattern")
_LIST_KEYWORDS = ("minItems", "maxItems", "uniqueItems")


def shipped_schema(name: str) -> dict[str, Any]:
    """The content of `schemas/NAME.schema.json`."""
    raw: dict[str, Any] = json.loads(files("agent_config_ls.schemas").joinpath(f"{name}.schema.json").read_bytes())
    return raw


@cache
def load_schema(name: str, coerce: Coercion | None = None) -> Schema:
    return Schema(shipped_schema(name), coerce)


class Schema:
    """The branches of an `anyOf` must differ by type, so that a value's type picks the one to hold it to."""

    def __init__(self, raw: dict[str, Any], coerce: Coercion | None = None, root: Schema | None = None) -> None:
        self.root: Schema = root or self
        while "$ref" in raw:
            target = self.root.raw["definitions"][raw["$ref"].rpartition("/")[2]]
            raw = {**target, **{key: value for key, value in raw.items() if key != "$ref"}}
        self.raw: dict[str, Any] = raw
        self.coerce = coerce
        self.description: str = raw.get("description", "")
        self.is_closed = raw.get("additionalProperties") is False

    @cached_property
    def types(self) -> tuple[str, ...]:
        """The JSON types that are allowed; none means any."""
        own = self.raw.get("type", [])
        return (own,) if isinstance(own, str) else (*own, *(kind for branch in self.branches for kind in branch.types))

    @cached_property
    def branches(self) -> list[Schema]:
        return [self._inner(raw) for raw in self.raw.get("anyOf", [])]

    @cached_property
    def properties(self) -> dict[str, Schema]:
        return {name: self._inner(raw) for name, raw in self.raw.get("properties", {}).items()}

    @cached_property
    def items(self) -> Schema | None:
        return self._inner(raw) if isinstance(raw := self.raw.get("items"), dict) else None

    @cached_property
    def choices(self) -> list[Any]:
        """Values worth offering: those of an enum, or the examples of an open set."""
        own = (
            self.raw.get("enum")
            or self.raw.get("examples")
            or [True, False] * (self.raw.get("type") is not None and "boolean" in self.types)
        )
        return [*own, *(choice for branch in self.branches for choice in branch.choices)]

    def definition(self, name: str) -> Schema:
        return self.root._definitions[name]

    def of_type(self, kind: str) -> Schema | None:
        """This schema, or its branch, for a value of that JSON type; None if it takes no such value."""
        if self.branches:
            return next((branch for branch in self.branches if kind in branch.types), None)
        return self if kind in self.types or not self.types else None

    def child(self, key: Any) -> Schema | None:
        if (known := self.properties.get(key)) is not None:
            return known
        return next(
            (
                schema
                for pattern, schema in self._patterns
                if pattern is None or (isinstance(key, str) and pattern.search(key))
            ),
            None,
        )

    def at(self, path: KeyPath, node: Node | None = None) -> Schema | None:
        """The schema of the value at a path. With the tree at hand, a number can be a mapping's key."""
        schema: Schema | None = self
        for step in path:
            is_index = type(step) is int and not isinstance(node, Mapping)
            holder = schema and schema.of_type("array" if is_index else "object")
            schema = holder and (holder.items if is_index else holder.child(step))
            node = None if node is None else node.get(step)
        return schema

    def paths_with_key(self, key: Any, path: KeyPath = ()) -> Iterator[KeyPath]:
        """The paths below this schema at which a key is known."""
        for name, schema in (self.of_type("object") or self).properties.items():
            if name == key:
                yield path
            yield from schema.paths_with_key(key, (*path, name))

    def coerced(self, value: Any) -> Any:
        return self.coerce(value, self.types) if self.coerce else value

    def violated_keyword(self, node: Node) -> str | None:
        """The keyword that a node itself breaks, whatever it holds."""
        if isinstance(node, Sequence):
            has_rules = any(keyword in self.raw for keyword in _LIST_KEYWORDS)
            return self._refusal(node.plain()) if has_rules else self._list_verdict
        if not isinstance(node, Scalar):
            return self._mapping_verdict
        if type(node.value) is str and self._takes_any_text:
            return None
        return _scalar_verdict(self, node.value)

    def with_defaults(self, node: Node, keeps_unknown: bool = True) -> Node:
        """A value as the framework holds it after loading: coerced, and with defaults for absent keys."""
        if isinstance(node, Scalar):
            value = self.coerced(node.value)
            return node if value is node.value else make_node(value, like=node)
        schema = self.of_type("object" if isinstance(node, Mapping) else "array") or self
        if isinstance(node, Sequence):
            items = (
                [schema.items.with_defaults(item, keeps_unknown) for item in node.items] if schema.items else node.items
            )
            return Sequence(node.source, node.start, node.end, items, node.is_flow)
        entries = []
        for entry in node.pairs():
            if inner := schema.child(entry.name):
                entries.append(Entry(entry.key, inner.with_defaults(entry.value, keeps_unknown), entry.overridden))
            elif keeps_unknown or not schema.is_closed:
                entries.append(entry)
        for name, inner in schema.properties.items():
            if "default" in inner.raw and node.entry(name) is None:
                entries.append(make_entry(name, inner.with_defaults(make_node(inner.raw["default"]))))
        return mapping_of(entries, like=node)

    @cached_property
    def _definitions(self) -> dict[str, Schema]:
        return {name: self._inner(raw) for name, raw in self.raw.get("definitions", {}).items()}

    @cached_property
    def _patterns(self) -> list[tuple[re.Pattern[str] | None, Schema]]:
        found = [(re.compile(text), self._inner(raw)) for text, raw in self.raw.get("patternProperties", {}).items()]
        rest = self.raw.get("additionalProperties")
        return [*found, (None, self._inner(rest))] if isinstance(rest, dict) else [*found]

    @cached_property
    def _takes_any_text(self) -> bool:
        return self.of_type("string") is self and not any(keyword in self.raw for keyword in _VALUE_KEYWORDS)

    @cached_property
    def _list_verdict(self) -> str | None:
        return self._refusal([])

    @cached_property
    def _mapping_verdict(self) -> str | None:
        return self._refusal({})

    @cached_property
    def _validator(self) -> Any:
        from jsonschema import Draft7Validator

        keywords = ("type", *_VALUE_KEYWORDS, *_LIST_KEYWORDS)
        return Draft7Validator({keyword: self.raw[keyword] for keyword in keywords if keyword in self.raw})

    def _refusal(self, value: Any) -> str | None:
        return next((str(error.validator) for error in self._validator.iter_errors(value)), None)

    def _inner(self, raw: Any) -> Schema:
        return Schema(raw if isinstance(raw, dict) else {}, self.coerce, self.root)


@lru_cache(maxsize=2048, typed=True)
def _scalar_verdict(schema: Schema, value: Any) -> str | None:
    return schema._refusal(schema.coerced(value))
