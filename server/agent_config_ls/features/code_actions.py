"""Code actions: the fixes of the findings in a range, ways to silence them, and refactorings."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.editing import add_items, inline_text
from agent_config_ls.model.findings import Finding, Fix, NewFile
from agent_config_ls.model.settings import SETTINGS_FILE
from agent_config_ls.model.wording import code
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.tree import Sequence

from .diagnostics import diagnose
from .effective_config import as_yaml
from .suppressions import suppression


class Action(NamedTuple):
    fix: Fix
    finding: Finding | None = None
    is_preferred: bool = False


def code_actions(workspace: Workspace, analysis: Analysis, start: int, end: int) -> Iterator[Action]:
    found = diagnose(workspace, analysis.path) or []
    findings = [finding for finding in found if finding.span.start <= end and start <= finding.span.end]
    for finding in findings:
        yield from (Action(fix, finding, is_preferred=index == 0) for index, fix in enumerate(finding.fixes))
    for finding in findings:
        if silencer := suppression(analysis.document, finding) or _vouching(workspace, analysis, finding):
            yield Action(silencer, finding)
    folder = analysis.files.project_root(analysis.path)
    for fix in analysis.refactorings(start):
        written = (
            NewFile(path, text if isinstance(text, str) else as_yaml(text, folder)) for path, text in fix.new_files
        )
        yield Action(replace(fix, new_files=tuple(written)))


def _vouching(workspace: Workspace, analysis: Analysis, finding: Finding) -> Fix | None:
    """For a file with no comments: add the name to the project's `known-names`."""
    if finding.unknown_name is None or analysis.document.has_errors:
        return None
    title, settings = (
        f"Add {code(finding.unknown_name)} to the project's known names",
        workspace.settings(analysis.path),
    )
    if isinstance(names := settings.table.get("known-names"), Sequence):
        return Fix(title, (add_items(names, [finding.unknown_name]),))
    path = analysis.files.project_root(analysis.path) / SETTINGS_FILE
    if settings.path or analysis.files.exists(path):
        return None
    return Fix(
        title, new_files=(NewFile(path, f"known-names = {inline_text([finding.unknown_name], Source(path, ''))}\n"),)
    )
