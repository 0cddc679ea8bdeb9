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
    """Apply the first safe fix of each finding in a file, and return how many were applied.

    A fix is skipped if it edits another file, or touches text that an earlier fix edits.
    """
    analysis = workspace.analysis(path)
    if analysis is None or analysis.document.has_errors:
        return 0
    edits: list[Edit] = []
    count = 0
    for finding in diagnose(workspace, path) or ():
        safe_fixes = [fix for fix in finding.fixes if fix.is_safe]
        if not safe_fixes:
            continue
        new_edits = safe_fixes[0].edits
        if all(edit.span.path == path and not _overlaps(edit, edits) for edit in new_edits):
            edits += new_edits
            count += 1
    if edits:
        text = apply_edits(analysis.source.text, edits)
        if analysis.source.has_bom:
            text = BYTE_ORDER_MARK + text
        _write_atomically(real_path(path), text.encode())
        workspace.refresh()
    return count


def _overlaps(edit: Edit, others: list[Edit]) -> bool:
    return any(edit.span.start <= other.span.end and other.span.start <= edit.span.end for other in others)


def _write_atomically(path: Path, content: bytes) -> None:
    """Replace a file's content so that a reader sees the old or the new, never a part."""
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
        shutil.copymode(path, temporary)
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)
