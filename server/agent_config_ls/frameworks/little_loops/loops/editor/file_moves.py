"""Keeping a child loop working when files move. What it inherits is looked up from its own folder, not its parent's."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.editing import set_text
from agent_config_ls.model.findings import Edit
from agent_config_ls.model.symbols import Reference
from agent_config_ls.syntax.tree import Mapping, Scalar

from ..resolve.loop import Loop
from ..scopes.files import FileScope, LibraryScope, Moved, SubLoopScope, scope_of_import


def inherited_name_edits(loop: Loop, moved: Moved) -> Iterator[Edit]:
    """The edits that keep a loop's inherited `import` and `loop` names leading to the same files."""
    yield from _import_edits(loop, moved)
    yield from _sub_loop_edits(loop, moved)


def _import_edits(loop: Loop, moved: Moved) -> Iterator[Edit]:
    """An edit that gives the loop an `import` of its own, if the inherited one will no longer work from its folder."""
    names = list(loop.libraries)
    own = loop.document.root
    if not names or not isinstance(own, Mapping) or own.entry("import") or loop.missing_keys:
        return
    scope = LibraryScope(loop.lookup, loop.path)
    needed = [_name_after_move(name, scope, moved) for name in names]
    if needed != _inherited_imports_after_move(loop, names, moved):
        yield add_entries(own, {"import": needed})


def _inherited_imports_after_move(loop: Loop, names: list[Scalar], moved: Moved) -> list[str]:
    """What the inherited `import` will list once the parent that holds it has had its own edits."""
    if not _is_in_another_editable_file(loop, names[0]):
        return [name.value for name in names]
    parent = Loop(loop.lookup, names[0].source.path)
    return [_name_after_move(name, scope_of_import(parent, name.value), moved) for name in names]


def _sub_loop_edits(loop: Loop, moved: Moved) -> Iterator[Edit]:
    """An edit for each inherited `loop` that this loop and the file that holds it would need to name differently."""
    scope = SubLoopScope(loop.lookup, loop.path)
    for state in loop.states.values():
        name = state.facts.sub_loop_name
        if not isinstance(name, Scalar) or not name.string or not _is_in_another_editable_file(loop, name):
            continue
        scope_where_written = SubLoopScope(loop.lookup, name.source.path)
        if _name_after_move(name, scope, moved) == _name_after_move(name, scope_where_written, moved):
            continue
        # A path from the project's root works for both.
        path_from_root = scope.path_from_root(name.value, moved)
        if path_from_root:
            yield set_text(name, path_from_root)


def _is_in_another_editable_file(loop: Loop, name: Scalar) -> bool:
    """Whether a name is written in another of the project's files. A built-in is never edited."""
    return name.source.path != loop.path and not loop.lookup.built_ins.contains(name.source.path)


def _name_after_move(name: Scalar, scope: FileScope, moved: Moved) -> str:
    """The name to write in a scope once files have moved, which may be the present one."""
    return scope.name_after_move(Reference(name, scope), moved) or name.value
