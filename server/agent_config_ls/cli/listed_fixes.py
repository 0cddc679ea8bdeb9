"""The fixes that the JSON report lists for each finding."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from agent_config_ls.features.fixes import FileFixes
from agent_config_ls.features.guard.guard import Guard
from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.findings import Edit, Finding, Fix
from agent_config_ls.model.masking import masked_line
from agent_config_ls.model.workspace import Workspace


def listed_fixes(workspace: Workspace, findings: list[Finding]) -> list[list[Fix]]:
    """For each finding, the fixes that the guard lets through. One that would spell out a secret is left out."""
    guard = Guard(workspace)
    fixes_by_file: dict[Path, FileFixes] = {}
    listed = []
    for finding in findings:
        path = finding.span.path
        analysis = workspace.analysis(path)
        assert analysis is not None
        file_fixes = fixes_by_file.setdefault(path, FileFixes(guard, analysis))
        checked = []
        for fix in finding.fixes:
            with suppress(Unavailable):
                checked.append(file_fixes.checked(fix, finding))
        listed.append([fix for fix in checked if not any(map(_writes_secret, fix.edits))])
    return listed


def _writes_secret(edit: Edit) -> bool:
    # The key that makes a value a secret stands before the edit.
    before = edit.span.source.line_before(edit.span.start)
    return not masked_line(before + edit.text).endswith(edit.text)
