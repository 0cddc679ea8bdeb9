"""A YAML tree with its aliases expanded, in which each use of a shared value is a node of its own."""

from __future__ import annotations

from dataclasses import replace

from .document import Document
from .source import Source
from .tree import Entry, Mapping, Node, Scalar, Sequence


def expand_aliases(document: Document) -> Document:
    """A document with the same values and offsets, in which no node is shared.

    What an alias or a `<<` brings has a source with its own `alias_use`, so a span tells which use it comes from.
    """
    if not document.aliases:
        return document
    return replace(document, root=_copy(document.root, document.source))


def _copy(node: Node, source: Source) -> Node:
    if isinstance(node, Mapping):
        return _copy_mapping(node, source)
    if isinstance(node, Sequence):
        return _copy_sequence(node, source)
    if isinstance(node, Scalar) and node.is_written:
        return _copy_scalar(node, source)
    return node


def _copy_scalar(scalar: Scalar, source: Source) -> Scalar:
    return Scalar(source, scalar.start, scalar.end, scalar.value, scalar.quote)


def _copy_sequence(sequence: Sequence, source: Source) -> Sequence:
    copy = Sequence(source, sequence.start, sequence.end, [], sequence.is_flow)
    copy.aliases = sequence.aliases
    for index, item in enumerate(sequence.items):
        if index in sequence.aliases:
            copy.items.append(_copy(item, source.for_alias_use()))
        else:
            copy.items.append(_copy(item, source))
    return copy


def _copy_mapping(mapping: Mapping, source: Source) -> Mapping:
    """A copy in which the entries that count are copies. A `<<`, or a key that a later one replaces, stays shared."""
    merged_source = source
    if mapping.has_merge:
        merged_source = source.for_alias_use()
    copies_by_key: dict[Scalar, Entry] = {}
    for entry in mapping.pairs():
        if mapping.start <= entry.key.start < mapping.end:
            copies_by_key[entry.key] = _copy_entry(entry, source)
        else:
            copies_by_key[entry.key] = _copy_entry(entry, merged_source)
    written = [copies_by_key.get(entry.key, entry) for entry in mapping.written]
    copy = Mapping(source, mapping.start, mapping.end, written, mapping.is_flow)
    copy.entries = {entry.name: entry for entry in copies_by_key.values()}
    copy.has_merge = mapping.has_merge
    return copy


def _copy_entry(entry: Entry, source: Source) -> Entry:
    key = _copy_scalar(entry.key, source)
    if entry.alias is None:
        return Entry(key, _copy(entry.value, source), entry.overridden)
    return Entry(key, _copy(entry.value, source.for_alias_use()), entry.overridden, entry.alias)
