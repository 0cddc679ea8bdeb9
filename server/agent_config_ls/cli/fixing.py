"""`check --fix`: applying the safe fixes, and leaving every other byte alone."""

from __future__ import annotations

import os
import shutil
import tempfile
from pathlib import Path

from agent_config_ls.features.diagnostics import diagnose
from agent_config_ls.model.findings import Edit, apply_edits
from agent_config_ls.model.paths import real_path
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import BYTE_ORDER_MARK


def fix_file(workspace: Workspace, path: Path) -> int:
    """The number of fixes made."""
    analysis = workspace.analysis(path)
    if analysis is None or analysis.document.has_errors:
        return 0
    edits: list[Edit] = []
    count = 0
    for finding in diagnose(workspace, path) or ():
        fix = next((fix for fix in finding.fixes if fix.is_safe), None)
        if fix and not any(edit.span.path != path or _overlaps(edit, edits) for edit in fix.edits):
            edits += fix.edits
            count += 1
    if edits:
        source = analysis.source
        _replace(real_path(path), (BYTE_ORDER_MARK * source.has_bom + apply_edits(source.text, edits)).encode())
        workspace.refresh()
    return count


def _overlaps(edit: Edit, others: list[Edit]) -> bool:
    return any(edit.span.start <= other.span.end and other.span.start <= edit.span.end for other in others)


def _replace(path: Path, content: bytes) -> None:
    """A reader sees the old file or the new one, never a part."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
        shutil.copymode(path, name)
        os.replace(name, path)
    finally:
        Path(name).unlink(missing_ok=True)
