"""Keeping an heir working when files move. What it inherits is looked up from its own folder, not its parent's."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

from agent_config_ls.model.editing import add_entries, set_text
from agent_config_ls.model.findings import Edit
from agent_config_ls.model.symbols import Reference
from agent_config_ls.syntax.tree import Mapping, Scalar

from ..resolve.loop import Loop
from ..scopes.files import FileScope, LibraryScope, SubLoopScope
from ..scopes.references import Names

Moved = Callable[[Path], Path]


def for_inherited_names(loop: Loop, moved: Moved) -> Iterator[Edit]:
    yield from _own_imports(loop, moved)
    scope = SubLoopScope(loop.lookup, loop.path)
    for state in loop.states.values():
        name = state.facts.loop
        if isinstance(name, Scalar) and name.string and _is_from_another_file(loop, name):
            owners = SubLoopScope(loop.lookup, name.source.path)
            if _name_after(name, scope, moved) != _name_after(name, owners, moved):
                # A path from the project's root works for both.
                whole = scope.whole_path(name.value, moved)
                yield from [set_text(name, whole)] if whole else ()


def _own_imports(loop: Loop, moved: Moved) -> Iterator[Edit]:
    names, own = list(loop.libraries), loop.document.root
    if names and isinstance(own, Mapping) and not own.entry("import") and not loop.lacking:
        needed = [_name_after(name, LibraryScope(loop.lookup, loop.path), moved) for name in names]
        inherited = [name.value for name in names]
        if _is_from_another_file(loop, names[0]):
            parent = Names(Loop(loop.lookup, names[0].source.path))
            inherited = [_name_after(name, parent.library_scope(name.value), moved) for name in names]
        if needed != inherited:
            yield add_entries(own, {"import": needed})


def _is_from_another_file(loop: Loop, name: Scalar) -> bool:
    """Of the project's: a built-in is never edited."""
    return name.source.path != loop.path and not loop.lookup.built_ins.holds(name.source.path)


def _name_after(name: Scalar, scope: FileScope, moved: Moved) -> str:
    return scope.name_after_move(Reference(name, scope), moved) or name.value
