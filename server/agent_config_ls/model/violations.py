"""Where a tree departs from its schema. What that means is for the framework to say."""

from __future__ import annotations

from typing import Literal, NamedTuple

from agent_config_ls.syntax.tree import Collection, Entry, KeyPath, Mapping, Node, Scalar

from .schema import Schema

Kind = Literal["unknown-key", "missing-key", "key-type", "wrong-type", "invalid-value", "deprecated-key"]


class Breach(NamedTuple):
    """`path` leads to `node`, which `entry` holds unless it is a list item, inside `parent`.

    For a key that is unknown or of the wrong type, `schema` is that of the mapping around it. For a
    missing key, `node` is the mapping that lacks it. `detail` is that key, or the broken keyword.
    """

    kind: Kind
    path: KeyPath
    node: Node
    schema: Schema
    entry: Entry | None = None
    parent: Node | None = None
    detail: str = ""


def breaches(node: Node, schema: Schema) -> list[Breach]:
    if not isinstance(node, Collection):
        return _breaches(node, schema)
    # The memo outlives edits elsewhere in the file, so a keystroke checks only the entries around it.
    if node.memo is None:
        node.memo = {}
    found: list[Breach] | None = node.memo.get(schema)
    if found is None:
        found = node.memo[schema] = _breaches(node, schema)
    return found


def _breaches(node: Node, schema: Schema) -> list[Breach]:
    if schema.branches:
        branch = next((branch for branch in schema.branches if branch.broken_keyword(node) != "type"), None)
        return [Breach("wrong-type", (), node, schema)] if branch is None else _breaches(node, branch)
    if keyword := schema.broken_keyword(node):
        return [Breach("wrong-type" if keyword == "type" else "invalid-value", (), node, schema, detail=keyword)]
    if isinstance(node, Scalar):
        return []
    if isinstance(node, Mapping):
        return _in_mapping(node, schema)
    found = []
    if schema.items:
        for index, item in enumerate(node.elements()):
            found += [_under(breach, index, None, node) for breach in breaches(item, schema.items)]
    return found


def _in_mapping(mapping: Mapping, schema: Schema) -> list[Breach]:
    required = schema.raw.get("required", ())
    found = [Breach("missing-key", (), mapping, schema, detail=key) for key in required if key not in mapping.entries]
    wants_text_keys = "x-keys" in schema.raw
    for name, entry in mapping.entries.items():
        if wants_text_keys and type(name) is not str:
            found.append(Breach("key-type", (name,), entry.value, schema, entry, mapping))
        elif (inner := schema.child(name)) is not None:
            if "deprecationMessage" in inner.raw:
                found.append(Breach("deprecated-key", (name,), entry.value, inner, entry, mapping))
            if below := breaches(entry.value, inner):
                found += [_under(breach, name, entry, mapping) for breach in below]
        elif schema.is_closed:
            found.append(Breach("unknown-key", (name,), entry.value, schema, entry, mapping))
    return found


def _under(breach: Breach, step: object, entry: Entry | None, parent: Node) -> Breach:
    if breach.path:
        return breach._replace(path=(step, *breach.path))
    return breach._replace(path=(step,), entry=entry, parent=parent)
