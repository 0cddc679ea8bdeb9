"""Reading a manifest's sections, and the items of its `paths` and `packages` lists."""

from __future__ import annotations

from typing import NamedTuple

from agent_config_ls.model.merging import make_node
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar


class Substring(NamedTuple):
    """A string of the manifest, or a part of one. `start` and `end` are indexes into its value."""

    scalar: Scalar
    start: int
    end: int

    @property
    def text(self) -> str:
        """The characters from `start` to `end`."""
        return str(self.scalar.value[self.start : self.end])

    @property
    def span(self) -> Span:
        """Where those characters are written."""
        return self.scalar.span_of(self.start, self.end)


class PathItem(NamedTuple):
    """`dir under prefix` or `dir as alias`, as a string or as a table. `label` is the prefix or the alias."""

    path: Substring
    label: Substring | None


def section_entries(manifest: Node) -> list[Entry]:
    """The tables that list folders, built-in and custom alike."""
    sections = []
    for entry in manifest.pairs():
        if not isinstance(entry.value, Mapping):
            continue
        if entry.name not in ("package", "dependencies") and not entry.name.startswith("_"):
            sections.append(entry)
    return sections


def folder_items(section: Node) -> list[PathItem]:
    """The items of a section's `paths`, each with its key prefix."""
    return _path_items(section.get("paths"), keyword="under", label_key="prefix")


def dependency_items(manifest: Node) -> list[PathItem]:
    """The items of `dependencies.packages`, each with its alias."""
    return _path_items(manifest.get("dependencies", "packages"), keyword="as", label_key="alias")


def _path_items(sequence: Node, keyword: str, label_key: str) -> list[PathItem]:
    """The items that have a path. A string gives its label after `keyword`; a table, under `label_key` or `keyword`."""
    items = []
    for node in sequence.elements():
        if isinstance(node, Scalar) and node.string is not None:
            items.append(_split_item(node, f" {keyword} "))
            continue
        path = _entire_string(node.get("path"))
        if path is not None:
            label = node.get(label_key) or node.get(keyword)
            items.append(PathItem(path, _table_label(label)))
    return items


def _split_item(scalar: Scalar, separator: str) -> PathItem:
    """A string item, split at its last separator."""
    text: str = scalar.value
    position = text.rfind(separator)
    if position < 0:
        return PathItem(_stripped(scalar, 0, len(text)), None)
    path = _stripped(scalar, 0, position)
    label = _stripped(scalar, position + len(separator), len(text))
    if not label.text:
        return PathItem(path, None)
    return PathItem(path, label)


def _table_label(node: Node) -> Substring | None:
    """The label of a table item as text, or None if it is empty or no scalar."""
    if not node or not isinstance(node, Scalar):
        return None
    if node.string:
        return _entire_string(node)
    # LLLM formats a label into its keys, so a number will do.
    return _entire_string(make_node(str(node.value), like=node))


def _entire_string(node: Node) -> Substring | None:
    """All of a node's string, or None if it holds no string."""
    if isinstance(node, Scalar) and node.string is not None:
        return Substring(node, 0, len(node.value))
    return None


def _stripped(scalar: Scalar, start: int, end: int) -> Substring:
    """A part of a string, without the white space around it."""
    text = scalar.value[start:end]
    start += len(text) - len(text.lstrip())
    return Substring(scalar, start, start + len(text.strip()))
