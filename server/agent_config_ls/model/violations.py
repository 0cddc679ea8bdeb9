"""Where a tree departs from its schema. What that means is for the framework to say."""

from __future__ import annotations

from typing import Literal, NamedTuple

from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Node, Scalar

from .node_cache import cached_on
from .schema import Schema

ViolationKind = Literal["unknown-key", "missing-key", "key-type", "wrong-type", "invalid-value", "deprecated-key"]


class Violation(NamedTuple):
    """`path` leads to `node`, which `entry` holds unless it is a list item, inside `parent`.

    For a key that is unknown or of the wrong type, `schema` is that of the mapping around it. For a
    missing key, `node` is the mapping that lacks it. `detail` is that key, or the broken keyword.
    """

    kind: ViolationKind
    path: KeyPath
    node: Node
    schema: Schema
    entry: Entry | None = None
    parent: Node | None = None
    detail: str = ""


def find_violations(node: Node, schema: Schema) -> list[Violation]:
    return cached_on(node, _breaches, schema)


def _breaches(node: Node, schema: Schema) -> list[Violation]:
    if schema.branches:
        branch = next((branch for branch in schema.branches if branch.violated_keyword(node) != "type"), None)
        return [Violation("wrong-type", (), node, schema)] if branch is None else _breaches(node, branch)
    if keyword := schema.violated_keyword(node):
        return [Violation("wrong-type" if keyword == "type" else "invalid-value", (), node, schema, detail=keyword)]
    if isinstance(node, Scalar):
        return []
    if isinstance(node, Mapping):
        return _in_mapping(node, schema)
    found = []
    if schema.items:
        for index, item in enumerate(node.elements()):
            found += [_under(breach, index, None, node) for breach in find_violations(item, schema.items)]
    return found


def _in_mapping(mapping: Mapping, schema: Schema) -> list[Violation]:
    required = schema.raw.get("required", ())
    found = [
        Violation("missing-key", (), mapping, schema, detail=key) for key in required if key not in mapping.entries
    ]
    wants_text_keys = "x-keys" in schema.raw
    for name, entry in mapping.entries.items():
        if wants_text_keys and type(name) is not str:
            found.append(Violation("key-type", (name,), entry.value, schema, entry, mapping))
        elif (inner := schema.child(name)) is not None:
            if "deprecationMessage" in inner.raw:
                found.append(Violation("deprecated-key", (name,), entry.value, inner, entry, mapping))
            if below := find_violations(entry.value, inner):
                found += [_under(breach, name, entry, mapping) for breach in below]
        elif schema.is_closed:
            found.append(Violation("unknown-key", (name,), entry.value, schema, entry, mapping))
    return found


def _under(breach: Violation, step: object, entry: Entry | None, parent: Node) -> Violation:
    if breach.path:
        return breach._replace(path=(step, *breach.path))
    return breach._replace(path=(step,), entry=entry, parent=parent)
