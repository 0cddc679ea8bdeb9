"""The fixes that the JSON report lists for each finding."""

from __future__ import annotations

from itertools import groupby

from agent_config_ls.features.fixes import FileFixes
from agent_config_ls.features.guard.guard import Guard
from agent_config_ls.model.findings import Finding, Fix
from agent_config_ls.model.masking import has_secret_at
from agent_config_ls.model.workspace import Workspace


def listed_fixes(workspace: Workspace, findings: list[Finding]) -> list[list[Fix]]:
    """For each finding, the fixes that the guard lets through. One that would spell out a secret is left out."""
    guard = Guard(workspace)
    listed = []
    for path, in_file in groupby(findings, key=lambda finding: finding.span.path):
        analysis = workspace.analysis(path)
        assert analysis is not None
        for fixes in FileFixes(guard, analysis).checked_for_each(list(in_file)):
            listed.append([fix for fix in fixes if not any(has_secret_at(edit.span, edit.text) for edit in fix.edits)])
    return listed
