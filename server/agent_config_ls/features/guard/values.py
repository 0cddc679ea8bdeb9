"""Comparing a file's values after an edit with those that the edit meant it to have."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from agent_config_ls.model.changes import Addition, Change, NewValue, Removal, changed_value
from agent_config_ls.model.merging import make_node
from agent_config_ls.syntax.tree import Alias, KeyPath, Mapping, Node, Scalar, Sequence


class ExpectedValues:
    """What a tree is to hold after some changes. A change to a shared node counts wherever that is used."""

    def __init__(self, changes: Iterable[Change]) -> None:
        self._changes: dict[tuple[int, int], list[Change]] = defaultdict(list)
        for change in changes:
            self._changes[change.span.start, change.span.end].append(change)

    def root(self, old: Node) -> Node:
        """A file's root, which in an empty file is made of what is added to it."""
        if old.is_null:
            for change in self._changes.get((old.start, old.end), []):
                if isinstance(change, Addition):
                    return make_node(change.values)
        return old

    def first_difference(self, old: Node, new: Node, path: KeyPath = ()) -> KeyPath | None:
        """The path of the first value in `new` that is not `old` with the changes, or None if there is none."""
        if old is new:
            return None
        if isinstance(old, Mapping) and isinstance(new, Mapping):
            return self._difference_in_mapping(old, new, path)
        if isinstance(old, Sequence) and isinstance(new, Sequence):
            return self._difference_in_sequence(old, new, path)
        if isinstance(old, Scalar) and isinstance(new, Scalar) and _is_same(old.value, new.value):
            return None
        return path

    def _difference_in_mapping(self, old: Mapping, new: Mapping, path: KeyPath) -> KeyPath | None:
        seen = set()
        for name, value in self._expected_entries(old):
            entry = new.entry(name)
            # A key that is expected twice has lost one of its values.
            if entry is None or name in seen or not _is_same(name, entry.name):
                return (*path, name)
            seen.add(name)
            difference = self.first_difference(value, entry.value, (*path, name))
            if difference is not None:
                return difference
        for name in new.entries:
            if name not in seen:
                return (*path, name)
        return None

    def _difference_in_sequence(self, old: Sequence, new: Sequence, path: KeyPath) -> KeyPath | None:
        items = [self._expected_node(item, old.aliases.get(index)) for index, item in enumerate(old.items)]
        for addition in self._additions_to(old):
            items += addition.elements()
        if len(items) != len(new.items):
            return path
        for index, item in enumerate(items):
            difference = self.first_difference(item, new.items[index], (*path, index))
            if difference is not None:
                return difference
        return None

    def _expected_entries(self, mapping: Mapping) -> list[tuple[Any, Node]]:
        entries = []
        for entry in mapping.pairs():
            key_changes = self._changes_to(entry.key)
            if not any(isinstance(change, Removal) for change in key_changes):
                name = changed_value(entry.name, key_changes)
                entries.append((name, self._expected_node(entry.value, entry.alias)))
        for addition in self._additions_to(mapping):
            entries += [(entry.name, entry.value) for entry in addition.pairs()]
        return entries

    def _expected_node(self, node: Node, alias: Alias | None) -> Node:
        """A value with the changes to itself, but not those to what it holds. `alias` stands for it, if one does."""
        if alias is not None and self._changes_to(alias):
            return make_node(changed_value(node.plain(), self._changes_to(alias)))
        changes = self._changes_to(node)
        is_replaced = any(isinstance(change, NewValue) for change in changes)
        if is_replaced or (changes and isinstance(node, Scalar)):
            return make_node(changed_value(node.plain(), changes))
        return node

    def _additions_to(self, collection: Node) -> list[Node]:
        additions = [change for change in self._changes_to(collection) if isinstance(change, Addition)]
        return [make_node(addition.values) for addition in additions if addition.table in (None, collection)]

    def _changes_to(self, node: Node) -> list[Change]:
        if not node.is_written:
            return []
        return self._changes.get((node.start, node.end), [])


def _is_same(first: Any, second: Any) -> bool:
    """Whether two single values are the same. To Python, `1`, `1.0` and `true` are equal, and `.nan` is not itself."""
    if type(first) is not type(second):
        return False
    return bool(first == second) or repr(first) == repr(second)
