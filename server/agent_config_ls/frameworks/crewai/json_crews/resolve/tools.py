"""The forms in which an item of `tools` names its class."""

from __future__ import annotations

from typing import NamedTuple

from agent_config_ls.syntax.tree import Node, Scalar

from ..catalog.constants import CUSTOM_PREFIX, PLATFORM_PREFIX

TOOL_TYPE = "tool_type"


class ClassPath(NamedTuple):
    """A tool's class by its module: `module:Class`, or the `module.Class` of a `tool_type`."""

    scalar: Scalar
    module: str
    separator: str
    name: str

    @property
    def name_part(self) -> tuple[int, int]:
        """Where the class's name lies in the text."""
        return len(self.module + self.separator), len(self.scalar.value)


def class_path(item: Node) -> ClassPath | None:
    """The path by which an item of `tools` names its class, or None if it has none."""
    tool_type = item.get(TOOL_TYPE)
    if isinstance(tool_type, Scalar) and tool_type.string is not None:
        return ClassPath(tool_type, *tool_type.string.rpartition("."))
    text = item.string or ""
    if isinstance(item, Scalar) and ":" in text and not text.startswith((CUSTOM_PREFIX, PLATFORM_PREFIX)):
        return ClassPath(item, *text.partition(":"))
    return None
