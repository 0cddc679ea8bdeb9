"""Keeping references true when files or folders move."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.findings import Edit
from agent_config_ls.model.steps import Steps
from agent_config_ls.model.wording import code
from agent_config_ls.model.workspace import Workspace

from .guard.guard import Guard, by_file


class MoveEdits(NamedTuple):
    """The `edits` that follow a move, and a message for each reference that could not be changed."""

    edits: list[Edit]
    refusals: list[str]


class _ConfigEdits(NamedTuple):
    """The edits that one config calls for. Those for its `inheritance` win over any for `references`."""

    references: list[Edit]
    inheritance: list[Edit]
    refusals: list[str]


def edits_for_moves(workspace: Workspace, moves: dict[Path, Path]) -> Steps[MoveEdits]:
    """The edits that moves from old to new paths call for. They apply to the files where those still are."""
    guard = Guard(workspace)
    references = _MovedReferences(moves)
    result = MoveEdits([], [])
    all_edits = yield from references.edits(workspace)
    result.refusals.extend(references.refusals)
    # The move happens in any case, so a reference that cannot follow does not hold back the others.
    for path, edits in by_file(all_edits).items():
        proposals = []
        for start in dict.fromkeys(edit.span.start for edit in edits):
            try:
                proposal = yield from guard.confined_in_steps(partial(references.edits_at, path, start))
                proposals.append(proposal)
            except Unavailable as refusal:
                result.refusals.append(_refusal_message(path, str(refusal)))
        reasons = dict(guard.refusals(proposals))
        for index, proposal in enumerate(proposals):
            if index in reasons:
                result.refusals.append(_refusal_message(path, reasons[index]))
            else:
                result.edits.extend(proposal)
        yield None
    return result


class _MovedReferences:
    """The edits for some moves, worked out once for each workspace, and the `refusals` of references that are lost."""

    def __init__(self, moves: dict[Path, Path]) -> None:
        self.moves = moves
        self.refusals: list[str] = []
        self._by_workspace: dict[Workspace, dict[tuple[Path, int], list[Edit]]] = {}

    def edits(self, workspace: Workspace) -> Steps[list[Edit]]:
        """All of the edits."""
        by_position = yield from self._by_position(workspace)
        return [edit for edits in by_position.values() for edit in edits]

    def edits_at(self, path: Path, start: int, workspace: Workspace) -> Steps[list[Edit]]:
        """The edits at one offset of a file. With aliases expanded, there is one for each use."""
        by_position = yield from self._by_position(workspace)
        return by_position.get((path, start), [])

    def _by_position(self, workspace: Workspace) -> Steps[dict[tuple[Path, int], list[Edit]]]:
        if workspace not in self._by_workspace:
            moved = partial(_new_path, self.moves)
            near = next(iter(self.moves), None)
            edits_by_config = yield from workspace.visit(lambda analysis: [_edits_of(analysis, moved)], near)
            self.refusals = [refusal for each in edits_by_config for refusal in each.refusals]
            edits_by_span = {edit.span.identity: edit for each in edits_by_config for edit in each.references}
            edits_by_span |= {edit.span.identity: edit for each in edits_by_config for edit in each.inheritance}
            by_position: dict[tuple[Path, int], list[Edit]] = {}
            for edit in edits_by_span.values():
                by_position.setdefault((edit.span.path, edit.span.start), []).append(edit)
            self._by_workspace[workspace] = by_position
        return self._by_workspace[workspace]


def _edits_of(analysis: Analysis, moved: Callable[[Path], Path]) -> _ConfigEdits:
    edits = _ConfigEdits([], [], [])
    for reference in analysis.references:
        # What a config inherits is left to the file that has it. A constant in Python has no analysis to do that.
        if reference.scalar.source.path != analysis.path and analysis.document.language != "python":
            continue
        try:
            edit = reference.scope.edit_after_move(reference, moved)
        except Unavailable as refusal:
            edits.refusals.append(_refusal_message(analysis.path, str(refusal)))
            continue
        if edit is not None:
            edits.references.append(edit)
    edits.inheritance.extend(analysis.edits_after_move(moved))
    return edits


def _new_path(moves: dict[Path, Path], path: Path) -> Path:
    for old, new in moves.items():
        if path.is_relative_to(old):
            return new / path.relative_to(old)
    return path


def _refusal_message(path: Path, reason: str) -> str:
    return f"{code(path.name)} still names the old path, which will not be found. {reason}"
