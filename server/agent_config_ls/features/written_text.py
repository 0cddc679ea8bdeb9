"""Picking keys and values out of a file, at the cost of only the lines that changed since the last time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.conventions import Conventions, Role
from agent_config_ls.model.node_cache import cached_on
from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Node, Scalar, Sequence

# Says whether a key or a single value is wanted. It may look at the value's own lines, and at nothing else.
Test = Callable[[Scalar, Role], bool]


class WrittenText(NamedTuple):
    """A key or a single value, with its role. `entry` is None for a list item."""

    path: KeyPath
    scalar: Scalar
    entry: Entry | None
    role: Role


def texts_passing(analysis: Analysis, test: Test) -> list[WrittenText]:
    """The keys and single values of a file that pass a test, once for each use. A key has the role of a name."""
    if analysis.conventions is None:
        return []
    return cached_on(analysis.root, _passing, test, analysis.conventions, Role.OTHER)


def _passing(node: Node, test: Test, conventions: Conventions, role: Role) -> list[WrittenText]:
    passing = []
    for step, entry, child, child_role in _children(node, conventions, role):
        if not isinstance(child, Scalar):
            below = cached_on(child, _passing, test, conventions, child_role)
            passing += [text._replace(path=(step, *text.path)) for text in below]
        elif test(child, child_role):
            passing.append(WrittenText((step,), child, entry, child_role))
    return passing


def _children(node: Node, conventions: Conventions, role: Role) -> Iterator[tuple[Any, Entry | None, Node, Role]]:
    """The key or index, the entry, the node and the role of each key, value and item of a collection."""
    if isinstance(node, Mapping):
        for entry in node.pairs():
            yield entry.name, entry, entry.key, Role.NAME
            yield entry.name, entry, entry.value, conventions.role(entry.name, node)
    elif isinstance(node, Sequence):
        for index, item in enumerate(node.items):
            yield index, None, item, role
