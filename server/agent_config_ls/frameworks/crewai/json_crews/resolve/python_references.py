"""The Python references in an agent, a task or a crew, and what each names."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.python_imports import Module, find_module
from agent_config_ls.model.python_values import Value
from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Node, Scalar

from ...catalog.constants import ClassName
from ..catalog.python_keys import ANY_OBJECT, EXPECTED_AT, ITEM, OBJECT_KEYS, REFERENCE_KEY, Expected
from .folder import CrewFolder


class PythonReference(NamedTuple):
    """A `{"python": ...}` at a `path` of keys, where the loader resolves it."""

    path: KeyPath
    mapping: Mapping
    expected: Expected

    @property
    def entry(self) -> Entry:
        """The `python` key with its value."""
        return self.mapping.entries[REFERENCE_KEY]

    @property
    def dotted(self) -> str | None:
        """The path without the spaces around it, or None unless it is of the form `module.name`."""
        return dotted_name(self.entry.value)


def is_reference(node: Node) -> bool:
    """Whether the loader takes a value for a Python reference."""
    return node.entry(REFERENCE_KEY) is not None


def dotted_name(node: Node) -> str | None:
    """A text without the spaces around it, or None unless it is of the form `module.name`."""
    text = (node.string or "").strip()
    parts = text.split(".")
    if len(parts) > 1 and all(part.isidentifier() for part in parts):
        return text
    return None


def references_in(class_name: ClassName, values: Node) -> Iterator[PythonReference]:
    """The references among the values of an agent, a task or a crew."""
    keys = {path[0] for path in EXPECTED_AT[class_name]}.union(OBJECT_KEYS[class_name])
    for entry in values.pairs():
        if entry.name in keys:
            yield from _references_at(class_name, (entry.name,), entry.value)


def module_file(folder: CrewFolder, module_name: str) -> Path | None:
    """The file of a module under the crew's folder, or None if there is none."""
    module = find_module(folder.files, [folder.path], module_name)
    if module is None:
        return None
    return module.file


def value_named(folder: CrewFolder, dotted: str | None) -> Value:
    """What a reference's path stands for, or None if it leads nowhere or that cannot be told."""
    module_name, _, name = (dotted or "").rpartition(".")
    file = module_file(folder, module_name)
    if file is None:
        return None
    return folder.resolver.attribute_of(Module(file), name)


def _references_at(class_name: ClassName, path: KeyPath, node: Node) -> Iterator[PythonReference]:
    if isinstance(node, Scalar):
        return
    expected = EXPECTED_AT[class_name].get(tuple(ITEM if type(step) is int else step for step in path))
    if expected is None and path[0] in OBJECT_KEYS[class_name]:
        expected = ANY_OBJECT
    if expected is not None and isinstance(node, Mapping) and is_reference(node):
        yield PythonReference(path, node, expected)
        return
    for entry in node.pairs():
        yield from _references_at(class_name, (*path, entry.name), entry.value)
    for index, item in enumerate(node.elements()):
        yield from _references_at(class_name, (*path, index), item)
