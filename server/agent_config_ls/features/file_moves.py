"""Keeping references true when files or folders move."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from agent_config_ls.model.editing import set_text
from agent_config_ls.model.findings import Edit
from agent_config_ls.model.workspace import Workspace


def edits_for_moves(workspace: Workspace, moves: dict[Path, Path]) -> list[Edit]:
    """The edits that moves from old to new paths call for. They apply to the files where those still are."""
    moved = partial(_new_path, moves)
    reference_edits: dict[object, Edit] = {}
    inheritance_edits: dict[object, Edit] = {}
    for analysis in workspace.analyses(near=next(iter(moves), None)):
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
