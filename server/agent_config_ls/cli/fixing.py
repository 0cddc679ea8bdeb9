"""`check --fix`: applying the safe fixes, and leaving every other byte alone."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections import defaultdict
from pathlib import Path

from agent_config_ls.features.diagnostics import diagnose
from agent_config_ls.features.fixes import FileFixes, SafeFixes
from agent_config_ls.features.guard.guard import Guard
from agent_config_ls.model.findings import Finding, apply_edits
from agent_config_ls.model.paths import real_path
from agent_config_ls.model.steps import finish
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import BYTE_ORDER_MARK


def fix_file(workspace: Workspace, path: Path) -> SafeFixes:
    """Apply the safe fixes for a file, and return them."""
    fixes = _safe_fixes(Guard(workspace), path, diagnose(workspace, path) or [])
    if fixes.edits:
        source = fixes.edits[0].span.source
        text = apply_edits(source.text, fixes.edits)
        if source.has_bom:
            text = BYTE_ORDER_MARK + text
        _write_atomically(real_path(path), text.encode())
        finish(workspace.look_at_paths([real_path(path)]))
    return fixes


def count_fixable(workspace: Workspace, findings: list[Finding]) -> int:
    """How many of the findings `--fix` would fix."""
    guard = Guard(workspace)
    findings_by_file = defaultdict(list)
    for finding in findings:
        findings_by_file[finding.span.path].append(finding)
    return sum(_safe_fixes(guard, path, in_file).fixes for path, in_file in findings_by_file.items())


def _safe_fixes(guard: Guard, path: Path, findings: list[Finding]) -> SafeFixes:
    analysis = guard.workspace.analysis(path)
    if analysis is None or analysis.document.has_errors:
        return SafeFixes(edits=[], fixes=0, refusals=[])
    return FileFixes(guard, analysis).safe_fixes(findings)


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
