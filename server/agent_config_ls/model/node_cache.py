"""Caching a result on the list or mapping that it was computed from."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from agent_config_ls.syntax.tree import Collection, Node

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def cached_on(node: Node, compute: Callable[[Node, *Arguments], T], *arguments: *Arguments) -> T:
    """`compute(node, *arguments)`, reused until the node's own lines are edited. A scalar caches nothing.

    The result must depend on the node and the arguments alone. It then survives edits elsewhere in
    the file, so that a keystroke computes it again only for the entries around the cursor.
    """
    if not isinstance(node, Collection):
        return compute(node, *arguments)
    if node.cache is None:
        node.cache = {}
    key = (compute, arguments)
    result: T | None = node.cache.get(key)
    if result is None:
        result = compute(node, *arguments)
        node.cache[key] = result
    return result
