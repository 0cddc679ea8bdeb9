"""YAML's `<<` key and repeated keys, resolved as PyYAML 6.0.5 resolves them."""

from __future__ import annotations

from typing import Any

from .document import ParseError
from .tree import ABSENT, Entry, Mapping, Node, Sequence

_NOT_A_MAPPING = "`<<` takes a mapping or a list of mappings, such as `*defaults`."


def resolve_entries(mapping: Mapping) -> list[ParseError]:
    """Set a mapping's `entries` from its `written` ones, and return an error for each bad value of `<<`.

    The mapping's own keys win over those that `<<` brings, and the last of a repeated key wins.
    """
    mapping.entries = {entry.key.value: entry for entry in mapping.written}
    mapping.has_merge = "<<" in mapping.entries
    if not mapping.has_merge:
        return []

    entries: dict[Any, Entry] = {}
    errors = []
    merge_entries = [entry for entry in mapping.written if entry.is_merge]
    if merge_entries:
        # Only the last `<<` counts.
        merge_entry = merge_entries[-1]
        values = _values_to_merge(merge_entry.value)
        entries = _merged_entries([value for value in values if isinstance(value, Mapping)])
        for value in values:
            if not isinstance(value, Mapping) and value is not ABSENT:
                errors.append(ParseError("syntax-error", merge_entry.key.span.first_line, _NOT_A_MAPPING))

    own_entries = {entry.name: entry for entry in mapping.written if not entry.is_merge}
    for name, entry in own_entries.items():
        if name in entries:
            entries[name] = Entry(entry.key, entry.value, (entries[name],), entry.alias)
        else:
            entries[name] = entry
    mapping.entries = entries
    return errors


def _values_to_merge(value: Node) -> list[Node]:
    """What a `<<` names, weakest first: in a list, an earlier mapping wins."""
    if isinstance(value, Sequence):
        return value.items[::-1]
    return [value]


def _merged_entries(mappings: list[Mapping]) -> dict[Any, Entry]:
    """The entries of several mappings, later ones winning. A written key that arrives twice counts the first time."""
    merged: dict[Any, Entry] = {}
    seen_keys: set[int] = set()
    for mapping in mappings:
        for name, entry in mapping.entries.items():
            if id(entry.key) not in seen_keys:
                merged[name] = entry
        for entry in mapping.pairs():
            seen_keys.add(id(entry.key))
            seen_keys.update(id(overridden.key) for overridden in entry.overridden)
    return merged
