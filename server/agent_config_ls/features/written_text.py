"""Picking keys and values out of a file, at the cost of only the lines that changed since the last time."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.conventions import Conventions, Role
from agent_config_ls.model.node_cache import cached_on
from agent_config_ls.syntax.tree import Entry, KeyPath, Node, Scalar

# Says whether a key or a single value is wanted, given its role and its own key or index. It may look at the
# value's own lines, and at nothing else.
Test = Callable[[Scalar, Role, Any], bool]


@dataclass(frozen=True)
class WrittenText:
    """A key or a single value, with its role. `entry` is None for a list item."""

    path: KeyPath
    scalar: Scalar
    entry: Entry | None
    role: Role

    @property
    def is_key(self) -> bool:
        """Whether this is its entry's key."""
        return self.entry is not None and self.entry.key is self.scalar


def texts_passing(analysis: Analysis, test: Test) -> list[WrittenText]:
    """The keys and single values of a file that pass a test, once for each use.

    A key has the role of a name. One of only ASCII letters, digits and `_` is left out, as most are such.
    """
    if analysis.conventions is None:
        return []
    return cached_on(analysis.root, _passing, test, analysis.conventions, Role.OTHER)


def _passing(node: Node, test: Test, conventions: Conventions, role: Role) -> list[WrittenText]:
    passing: list[WrittenText] = []

    def look_at(value: Node, step: Any, entry: Entry | None, value_role: Role) -> None:
        if not isinstance(value, Scalar):
            for text in cached_on(value, _passing, test, conventions, value_role):
                passing.append(replace(text, path=(step, *text.path)))
        elif test(value, value_role, step):
            passing.append(WrittenText((step,), value, entry, value_role))

    for entry in node.pairs():
        name = entry.key.value
        if type(name) is str and not (name.isascii() and name.isidentifier()):
            look_at(entry.key, name, entry, Role.NAME)
        look_at(entry.value, name, entry, conventions.role(name, node))
    for index, item in enumerate(node.elements()):
        look_at(item, index, None, role)
    return passing
