"""Keeping a dotted path true when the Python file or package that it names moves."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

from agent_config_ls.syntax.tree import Scalar

from .analysis import Unavailable
from .editing import set_text
from .files import Files
from .findings import Edit
from .python_imports import find_module
from .wording import code


def moved_module_edit(
    files: Files, roots: Sequence[Path], text: Scalar, module_name: str, moved: Callable[[Path], Path]
) -> Edit | None:
    """The edit of a module's name in a text, or None if it stays. Raises `Unavailable` if no name would import it."""
    for root in roots:
        module = find_module(files, [root], module_name)
        if module is None or module.file is None:
            continue
        new_file = moved(module.file)
        if new_file == module.file:
            return None
        # A folder such as `src` is where imports start, and no part of their names.
        inner_roots = [other for other in roots if other.parent == root and not files.is_file(other / "__init__.py")]
        new_name = _first_dotted_name(new_file, [moved(other) for other in (*inner_roots, root, *roots)])
        if new_name is None:
            raise Unavailable(f"{code(module_name)} cannot be imported from its new place.")
        if new_name == module_name:
            return None
        start = text.value.index(module_name)
        return set_text(text, new_name, (start, start + len(module_name)))
    return None


def _first_dotted_name(file: Path, roots: list[Path]) -> str | None:
    """The name that imports a file from the first root that can, or None if none can."""
    for root in roots:
        if file.suffix != ".py" or not file.is_relative_to(root):
            continue
        parts = [part for part in file.relative_to(root).with_suffix("").parts if part != "__init__"]
        if parts and all(part.isidentifier() for part in parts):
            return ".".join(parts)
    return None
