"""Keeping references true when files or folders move."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.editing import set_text
from agent_config_ls.model.findings import Edit
from agent_config_ls.model.wording import code
from agent_config_ls.model.workspace import Workspace

from .guard.guard import Guard, by_file


class MoveEdits(NamedTuple):
    """The `edits` that follow a move, and a message for each reference that could not be changed."""

    edits: list[Edit]
    refusals: list[str]


def edits_for_moves(workspace: Workspace, moves: dict[Path, Path]) -> MoveEdits:
    """The edits that moves from old to new paths call for. They apply to the files where those still are."""
    guard = Guard(workspace)
    references = _MovedReferences(moves)
    result = MoveEdits([], [])
    # The move happens in any case, so a reference that cannot follow does not hold back the others.
    for path, edits in by_file(references.edits(workspace)).items():
        proposals = []
        for start in dict.fromkeys(edit.span.start for edit in edits):
            try:
                proposals.append(guard.confined(partial(references.edits_at, path, start)))
            except Unavailable as refusal:
                result.refusals.append(_refusal_message(path, str(refusal)))
        reasons = dict(guard.refusals(proposals))
        for index, proposal in enumerate(proposals):
            if index in reasons:
                result.refusals.append(_refusal_message(path, reasons[index]))
            else:
                result.edits.extend(proposal)
    return result


class _MovedReferences:
    """The edits for some moves, worked out once for each workspace."""

    def __init__(self, moves: dict[Path, Path]) -> None:
        self.moves = moves
        self._by_workspace: dict[Workspace, dict[tuple[Path, int], list[Edit]]] = {}

    def edits(self, workspace: Workspace) -> list[Edit]:
        """All of the edits."""
        return [edit for edits in self._by_position(workspace).values() for edit in edits]

    def edits_at(self, path: Path, start: int, workspace: Workspace) -> list[Edit]:
        """The edits at one offset of a file. With aliases expanded, there is one for each use."""
        return self._by_position(workspace).get((path, start), [])

    def _by_position(self, workspace: Workspace) -> dict[tuple[Path, int], list[Edit]]:
        if workspace not in self._by_workspace:
            analyses = list(workspace.analyses(near=next(iter(self.moves), None)))
            by_position: dict[tuple[Path, int], list[Edit]] = {}
            for edit in _all_edits(analyses, partial(_new_path, self.moves)):
                by_position.setdefault((edit.span.path, edit.span.start), []).append(edit)
            self._by_workspace[workspace] = by_position
        return self._by_workspace[workspace]


def _all_edits(analyses: list[Analysis], moved: Callable[[Path], Path]) -> list[Edit]:
    reference_edits: dict[object, Edit] = {}
    inheritance_edits: dict[object, Edit] = {}
    for analysis in analyses:
        for edit in analysis.edits_after_move(moved):
            inheritance_edits[edit.span.identity] = edit
        for reference in analysis.references:
            if reference.scalar.source.path != analysis.path:
                continue
            name = reference.scope.name_after_move(reference, moved)
            if name is not None and name != reference.name:
                reference_edits[reference.span.identity] = set_text(reference.scalar, name, reference.part)
    edits = reference_edits | inheritance_edits
    return list(edits.values())


def _new_path(moves: dict[Path, Path], path: Path) -> Path:
    for old, new in moves.items():
        if path.is_relative_to(old):
            return new / path.relative_to(old)
    return path


def _refusal_message(path: Path, reason: str) -> str:
    return f"A reference in {code(path.name)} still names the old path, and will not be found. {reason}"
