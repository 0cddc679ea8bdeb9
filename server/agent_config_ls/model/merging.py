"""Layering values so that each one remembers its place and what it overrode."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from agent_config_ls.syntax.source import NO_SOURCE
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar, Sequence


def merge(base: Node, over: Node, null_deletes: bool = False) -> Node:
    """Two mappings merge key by key at every depth; anything else replaces."""
    if not isinstance(over, Mapping) or not (isinstance(base, Mapping) or null_deletes):
        return over
    entries = {entry.name: entry for entry in base.pairs()}
    for name, entry in over.entries.items():
        hidden = entries.get(name)
        if null_deletes and entry.value.is_null:
            entries.pop(name, None)
        elif hidden is None and not null_deletes:
            entries[name] = entry
        else:
            entries[name] = overriding(entry, hidden, merge(base.get(name), entry.value, null_deletes))
    return mapping_of(entries.values(), like=over)


def overriding(entry: Entry, hidden: Entry | None, value: Node | None = None) -> Entry:
    """`entry`, with the knowledge that it replaced `hidden`."""
    overridden = (*entry.overridden, hidden, *hidden.overridden) if hidden else entry.overridden
    return Entry(entry.key, entry.value if value is None else value, overridden, entry.alias)


def mapping_of(entries: Iterable[Entry], like: Node | None = None) -> Mapping:
    """A mapping that no file holds as such. It takes the place of `like`."""
    if like is None:
        return Mapping(NO_SOURCE, 0, 0, list(entries))
    return Mapping(like.source, like.start, like.end, list(entries), isinstance(like, Mapping) and like.is_flow)


def without_keys(node: Node, *names: Any) -> Mapping:
    return mapping_of((entry for entry in node.pairs() if entry.name not in names), like=node)


def with_entries(node: Node, *entries: Entry) -> Mapping:
    """A copy of a mapping in which these entries replace those of the same name."""
    return mapping_of({**{entry.name: entry for entry in node.pairs()}, **{e.name: e for e in entries}}.values(), node)


def make_node(value: Any, like: Node | None = None) -> Node:
    """Nodes for a plain value: a default, or with `like`, a value derived from a written one."""
    place = (NO_SOURCE, 0, 0) if like is None else (like.source, like.start, like.end)
    if isinstance(value, Node):
        return value
    if isinstance(value, dict):
        return Mapping(*place, [make_entry(key, item, like) for key, item in value.items()])
    if isinstance(value, list):
        return Sequence(*place, [make_node(item, like) for item in value])
    return Scalar(*place, value)


def make_entry(name: Any, value: Any, like: Node | None = None) -> Entry:
    key = Scalar(NO_SOURCE, 0, 0, name) if like is None else Scalar(like.source, like.start, like.end, name)
    return Entry(key, make_node(value, like))
