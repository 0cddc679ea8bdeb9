"""Layering values so that each one remembers where it is written and what it overrode."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from agent_config_ls.syntax.tree import ABSENT, Entry, Mapping, Node, Scalar, Sequence


def merge(base: Node, override: Node, null_deletes: bool = False) -> Node:
    """One value laid over another: two mappings merge key by key at every depth, and anything else replaces.

    With `null_deletes`, a null in `override` removes its key.
    """
    if not isinstance(override, Mapping):
        return override
    if not isinstance(base, Mapping) and not null_deletes:
        return override
    entries = {entry.name: entry for entry in base.pairs()}
    for name, entry in override.entries.items():
        inherited = entries.get(name)
        if null_deletes and entry.value.is_null:
            entries.pop(name, None)
        elif inherited is None and not null_deletes:
            entries[name] = entry
        else:
            value = merge(base.get(name), entry.value, null_deletes)
            entries[name] = overriding(entry, inherited, value)
    return mapping_of(entries.values(), like=override)


def overriding(entry: Entry, replaced: Entry | None, value: Node | None = None) -> Entry:
    """A copy of `entry` that records that it overrode `replaced`. `value`, if given, takes the place of its own."""
    overridden = entry.overridden
    if replaced is not None:
        overridden += (replaced, *replaced.overridden)
    if value is None:
        value = entry.value
    return Entry(entry.key, value, overridden, entry.alias)


def mapping_of(entries: Iterable[Entry], like: Node = ABSENT) -> Mapping:
    """A mapping of these entries, which no file holds as such. It has the span of `like`, if that is given."""
    is_flow = isinstance(like, Mapping) and like.is_flow
    return Mapping(like.source, like.start, like.end, list(entries), is_flow)


def without_keys(node: Node, *names: Any) -> Mapping:
    """A copy of a mapping that leaves out these keys."""
    kept = [entry for entry in node.pairs() if entry.name not in names]
    return mapping_of(kept, like=node)


def only_keys(node: Node, *names: Any) -> Mapping:
    """A copy of a mapping that has none but these keys."""
    kept = [entry for entry in node.pairs() if entry.name in names]
    return mapping_of(kept, like=node)


def with_entries(node: Node, *entries: Entry) -> Mapping:
    """A copy of a mapping with these entries, which replace those of the same name."""
    by_name = {entry.name: entry for entry in (*node.pairs(), *entries)}
    return mapping_of(by_name.values(), like=node)


def make_node(value: Any, like: Node = ABSENT) -> Node:
    """A tree for a plain value. It counts as a default, unless `like` is the written node that it derives from."""
    if isinstance(value, Node):
        return value
    if isinstance(value, dict):
        entries = [make_entry(key, item, like) for key, item in value.items()]
        return Mapping(like.source, like.start, like.end, entries)
    if isinstance(value, list):
        items = [make_node(item, like) for item in value]
        return Sequence(like.source, like.start, like.end, items)
    return Scalar(like.source, like.start, like.end, value)


def make_entry(name: Any, value: Any, like: Node = ABSENT) -> Entry:
    """An entry for a key and a plain value or a node. `like` is as for `make_node`."""
    key = Scalar(like.source, like.start, like.end, name)
    return Entry(key, make_node(value, like))
