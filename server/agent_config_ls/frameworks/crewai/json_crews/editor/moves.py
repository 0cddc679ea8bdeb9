"""Keeping dotted paths true when the Python files that they name move."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from agent_config_ls.model.editing import set_text
from agent_config_ls.model.findings import Edit
from agent_config_ls.model.python_imports import find_module
from agent_config_ls.syntax.tree import Scalar

from ..resolve.blocks import Block
from ..resolve.folder import CrewFolder
from ..resolve.python_references import references_in
from ..resolve.tools import class_path

Moved = Callable[[Path], Path]


def module_edits(block: Block, moved: Moved) -> Iterator[Edit]:
    """The edits for a block's Python references, and for its tools that name a module."""
    folder = block.folder
    for layer in block.layers:
        for reference in references_in(block.class_name, layer):
            text = reference.entry.value
            if isinstance(text, Scalar) and reference.dotted is not None:
                yield from _module_edit(folder, [folder.path], text, reference.dotted.rpartition(".")[0], moved)
        for item in layer.get("tools").elements():
            path = class_path(item)
            if path is not None:
                yield from _module_edit(folder, folder.import_roots, path.scalar, path.module, moved)


def _module_edit(folder: CrewFolder, roots: Iterable[Path], text: Scalar, module_name: str, moved: Moved) -> list[Edit]:
    """The edit of the module's name in a text, or none if the name stays or the module leaves its root."""
    for root in roots:
        module = find_module(folder.files, [root], module_name)
        if module is None or module.file is None:
            continue
        new_name = _dotted_name(moved(module.file), moved(root))
        if new_name is None or new_name == module_name:
            return []
        start = text.value.index(module_name)
        return [set_text(text, new_name, (start, start + len(module_name)))]
    return []


def _dotted_name(file: Path, root: Path) -> str | None:
    if file.suffix != ".py" or not file.is_relative_to(root):
        return None
    parts = [part for part in file.relative_to(root).with_suffix("").parts if part != "__init__"]
    if not parts or not all(part.isidentifier() for part in parts):
        return None
    return ".".join(parts)
