"""Finding where a tree violates its schema. What each violation leads to is for the framework to say."""

from __future__ import annotations

from typing import Literal, NamedTuple

from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Node, Scalar

from .node_cache import cached_on
from .schema import Schema

ViolationKind = Literal["unknown-key", "missing-key", "key-type", "wrong-type", "invalid-value", "deprecated-key"]


class Violation(NamedTuple):
    """A `node` that violates `schema`. It lies at `path`, inside `parent`, and has an `entry` unless it is an item.

    For a key that is unknown or of the wrong type, `schema` is that of the mapping around it. For a
    missing key, `node` is the mapping that lacks it. `detail` is that key, or the violated keyword.
    """

    kind: ViolationKind
    path: KeyPath
    node: Node
    schema: Schema
    entry: Entry | None = None
    parent: Node | None = None
    detail: str = ""


def find_violations(node: Node, schema: Schema) -> list[Violation]:
    """Every violation of a schema at or below a node, with paths that start at the node."""
    if isinstance(node, Scalar):
        return _violations(node, schema)
    return cached_on(node, _violations, schema)


def _violations(node: Node, schema: Schema) -> list[Violation]:
    if schema.branches:
        for branch in schema.branches:
            if branch.violated_keyword(node) != "type":
                return _violations(node, branch)
        return [Violation("wrong-type", (), node, schema)]
    keyword = schema.violated_keyword(node)
    if keyword == "type":
        return [Violation("wrong-type", (), node, schema, detail=keyword)]
    if keyword is not None:
        return [Violation("invalid-value", (), node, schema, detail=keyword)]
    if isinstance(node, Mapping):
        return _mapping_violations(node, schema)

    violations = []
    if schema.items is not None:
        for index, item in enumerate(node.elements()):
            for violation in find_violations(item, schema.items):
                violations.append(_seen_from_parent(violation, index, None, node))
    return violations


def _mapping_violations(mapping: Mapping, schema: Schema) -> list[Violation]:
    violations = []
    for key in schema.raw.get("required", ()):
        if key not in mapping.entries:
            violations.append(Violation("missing-key", (), mapping, schema, detail=key))

    # JSON Schema has no keyword for the type of a key, since in JSON all are text.
    needs_text_keys = "x-keys" in schema.raw
    for name, entry in mapping.entries.items():
        if needs_text_keys and type(name) is not str:
            violations.append(Violation("key-type", (name,), entry.value, schema, entry, mapping))
            continue
        value_schema = schema.child(name)
        if value_schema is None:
            if schema.is_closed:
                violations.append(Violation("unknown-key", (name,), entry.value, schema, entry, mapping))
            continue
        if "deprecationMessage" in value_schema.raw:
            violations.append(Violation("deprecated-key", (name,), entry.value, value_schema, entry, mapping))
        for violation in find_violations(entry.value, value_schema):
            violations.append(_seen_from_parent(violation, name, entry, mapping))
    return violations


def _seen_from_parent(violation: Violation, step: object, entry: Entry | None, parent: Node) -> Violation:
    """A violation in a child, with the key or index of that child put at the start of its path."""
    if violation.path:
        return violation._replace(path=(step, *violation.path))
    return violation._replace(path=(step,), entry=entry, parent=parent)
