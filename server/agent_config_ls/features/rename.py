"""Renaming a symbol everywhere, or refusing with the reason."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.changes import Change, NewText, NewValue
from agent_config_ls.model.findings import Edit
from agent_config_ls.model.patience import patiently
from agent_config_ls.model.project_roots import project_root
from agent_config_ls.model.python_uses.search import python_uses
from agent_config_ls.model.python_uses.uses import Uses
from agent_config_ls.model.rename_refusals import does_not_parse, may_also_use
from agent_config_ls.model.steps import Steps
from agent_config_ls.model.wording import code
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Mapping

from .file_moves import edits_for_moves
from .guard.guard import Guard, by_file
from .references import Occurrences, name_at, occurrences_at
from .rename_checks import (
    is_in_project,
    require_editable,
    require_no_new_finding,
    require_printable,
    require_writable,
    scalar_at,
)


class Renaming(NamedTuple):
    """The `edits` of a rename, and the `moves` of files from old to new paths that come after them."""

    edits: list[Edit]
    moves: dict[Path, Path]


class _Renamed(NamedTuple):
    """All that a rename changes: a name's `occurrences` in the configs, and its `uses` in Python."""

    occurrences: Occurrences
    uses: list[Uses]

    @property
    def spans(self) -> list[Span]:
        """Where the name is written."""
        return self.occurrences.spans() + [span for uses in self.uses for span in uses.spans.values()]


def prepare_rename(workspace: Workspace, path: Path, offset: int) -> Steps[Span | None]:
    """The span of the name at an offset, or None if there is none. Raises `Unavailable` if it cannot be renamed."""
    renamed = yield from _renamed_at(workspace, path, offset)
    if renamed is None:
        return None
    return renamed.occurrences.origin.span


def rename(workspace: Workspace, path: Path, offset: int, new_name: str) -> Steps[Renaming]:
    """What renames the name at an offset. Raises `Unavailable` if that would break something."""
    name = yield from workspace.ask(path, partial(name_at, offset=offset, is_for_rename=True))
    if name is not None:
        new_name = _without_prefix(new_name, name.prefix)

    if name is not None and name.symbol.path_for_name is not None:
        renaming = yield from _file_renaming(workspace, path, offset, new_name)
    else:
        guard = Guard(workspace)
        confined_edits = yield from guard.confined_in_steps(partial(_renaming_edits, path, offset, new_name))
        for edits_in_file in by_file(confined_edits).values():
            guard.require_no_other_change(edits_in_file)
            yield None
        renaming = Renaming(confined_edits, {})
    yield from require_no_new_finding(workspace, renaming.edits, renaming.moves)
    return renaming


def _renaming_edits(path: Path, offset: int, new_name: str, workspace: Workspace) -> Steps[list[Edit]]:
    renamed = yield from _renamed_to(workspace, path, offset, new_name)
    if renamed is None:
        return []
    references = renamed.occurrences.references
    special_edits = {each.span.identity: each.scope.edit_for_rename(each, new_name) for each in references}
    spans = yield from _with_duplicate_keys(workspace, renamed.spans)
    edits = []
    for span in spans:
        edits.append(special_edits.get(span.identity) or _plain_edit(workspace, span, new_name))
        yield None
    yield from _require_no_clash(workspace, renamed, new_name)
    return edits


def _file_renaming(workspace: Workspace, path: Path, offset: int, new_name: str) -> Steps[Renaming]:
    """The renaming of something that is named by its file: the file moves, and all that names it follows."""
    renamed = yield from _renamed_to(workspace, path, offset, new_name)
    if renamed is None:
        return Renaming([], {})
    yield from _require_no_clash(workspace, renamed, new_name)
    symbol = renamed.occurrences.origin.symbol
    assert symbol.path_for_name is not None
    moves = {symbol.span.path: symbol.path_for_name(new_name)}
    edits, refusals = yield from edits_for_moves(workspace, moves)
    if refusals:
        raise Unavailable(refusals[0])
    return Renaming(edits, moves)


def _renamed_to(workspace: Workspace, path: Path, offset: int, new_name: str) -> Steps[_Renamed | None]:
    """The same as `_renamed_at`, but None means that the name stays as it is."""
    renamed = yield from _renamed_at(workspace, path, offset)
    if renamed is None:
        raise Unavailable("There is no name here that can be renamed.")
    if new_name == renamed.occurrences.origin.text:
        return None
    require_printable(new_name)
    return renamed


def _without_prefix(typed_name: str, prefix: str) -> str:
    """The new name alone, if the user typed all of a path such as `roles/author` to rename only its last part."""
    if not prefix.endswith(("/", ".", ":")):
        return typed_name
    return typed_name.removeprefix(prefix)


def _plain_edit(workspace: Workspace, span: Span, new_name: str) -> Edit:
    require_writable(workspace, span, new_name)
    return Edit(span, new_name, _changes(workspace, span, new_name))


def _changes(workspace: Workspace, span: Span, new_name: str) -> tuple[Change, ...]:
    """What a new name at a span means for the key or value that holds it."""
    located = scalar_at(workspace, span)
    if located is None:
        return (NewValue(span, new_name),)
    scalar_span = span._replace(start=located.scalar.start, end=located.scalar.end)
    if located.scalar.string is None:
        return (NewValue(scalar_span, new_name),)
    part = located.scalar.part_at(span)
    if part is None:
        return ()
    return (NewText(scalar_span, part, new_name),)


def _renamed_at(workspace: Workspace, path: Path, offset: int) -> Steps[_Renamed | None]:
    """What a rename at an offset changes, or None. Raises `Unavailable` unless we can see and edit it all."""
    occurrences = yield from occurrences_at(workspace, path, offset, is_for_rename=True)
    if occurrences is None:
        return None
    name = occurrences.origin.text
    symbols = [occurrences.origin.symbol]
    # A file may go by other names too, as a module does. Those follow its move.
    if occurrences.origin.symbol.path_for_name is None:
        symbols += [definition.symbol for definition in occurrences.definitions]
    for symbol in symbols:
        if symbol.rename_refusal:
            raise Unavailable(symbol.rename_refusal)

    files = workspace.files
    folders = [project_root(files, path), *files.roots]
    written = [symbol.span for symbol in symbols if not symbol.is_file]
    if written:
        written += occurrences.spans()
    yield from require_editable(files, folders, written, name)
    for symbol in symbols:
        if symbol.is_file and not is_in_project(symbol.span.path, folders):
            raise Unavailable(f"{code(symbol.span.path.name)} is outside this project, so it cannot be renamed.")
    for broken in occurrences.broken_files:
        if name in broken.text:
            raise Unavailable(does_not_parse(broken.path, name))

    renamed = _Renamed(occurrences, [])
    definitions = {symbol.span.identity: symbol.span for symbol in symbols if symbol.is_python_name}
    for definition in definitions.values():
        uses = yield from python_uses(files, definition, folders)
        yield from require_editable(files, folders, list(uses.spans.values()), name)
        for reference in occurrences.unresolved:
            if uses.may_be_meant_by(reference.scalar.string or ""):
                raise Unavailable(may_also_use(reference.span, name))
        renamed.uses.append(uses)
    return renamed


def _with_duplicate_keys(workspace: Workspace, spans: list[Span]) -> Steps[list[Span]]:
    """The spans, and any duplicates of those that are keys, which would come back to life under the old name."""
    by_identity = {}
    for span in spans:
        for duplicate in _key_and_duplicates(workspace, span):
            by_identity[duplicate.identity] = duplicate
        yield None
    return list(by_identity.values())


def _key_and_duplicates(workspace: Workspace, span: Span) -> list[Span]:
    """Every key of the same text in the mapping of the key at a span, or the span alone if it is no key."""
    located = scalar_at(workspace, span)
    if located is None or not located.is_key or not isinstance(located.parent, Mapping):
        return [span]
    if located.scalar.inner_span.text != span.text:
        return [span]
    if len(located.parent.written) == len(located.parent.entries) and not located.parent.has_merge:
        return [span]
    keys = [entry.key.inner_span for entry in located.parent.written]
    return [key._replace(source=span.source) for key in keys if key.text == span.text]


def _require_no_clash(workspace: Workspace, renamed: _Renamed, name: str) -> Steps[None]:
    """Raise `Unavailable` if a name is taken, or if a scope or a symbol refuses it."""
    occurrences = renamed.occurrences
    kinds_by_file = [(analysis, symbol.kind) for analysis, symbol in occurrences.definitions]
    for analysis, kind in dict.fromkeys(kinds_by_file):
        if any(other.kind == kind and other.name == name for other in analysis.symbols):
            raise Unavailable(f"{code(analysis.path.name)} already has the {kind} {code(name)}.")

    scopes = dict.fromkeys(reference.scope for reference in occurrences.references)
    checks: list[Callable[[str], str | None]] = [scope.new_name_refusal for scope in scopes]
    checks += [uses.clash for uses in renamed.uses]
    for _, symbol in occurrences.definitions:
        if symbol.new_name_refusal is not None:
            checks.append(symbol.new_name_refusal)
    for check in checks:
        refusal = yield from patiently(workspace.store, check, name)
        if refusal:
            raise Unavailable(refusal)
        yield None
