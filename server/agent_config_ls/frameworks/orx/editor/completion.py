"""Which of the keys that the schema allows are worth offering."""

from __future__ import annotations

from agent_config_ls.syntax.tree import KeyPath, Node

from ..catalog import ALL_FIELDS, TOOL_KINDS
from ..resolve.spec import agent_of, tool_kinds


def is_key_useful(root: Node, path: KeyPath) -> bool:
    """Whether to offer the last key of a path: not a field that the agent's type ignores, nor a tool's second kind."""
    parent = root.get(*path[:-1])
    match path:
        case ("agents", _, field):
            return field not in ALL_FIELDS or not parent.entry("type") or field in agent_of(parent).fields
        case (*_, "tools", _, key) if key in TOOL_KINDS:
            return not tool_kinds(parent)
    return True
