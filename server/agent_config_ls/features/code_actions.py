"""Code actions: the fixes of the findings in a range, ways to silence them, and refactorings."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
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
from .suppressions import suppression_fix


class Action(NamedTuple):
    """A fix for a `finding`, or a refactoring if that is None."""

    fix: Fix
    finding: Finding | None = None
    is_preferred: bool = False


def code_actions(workspace: Workspace, analysis: Analysis, start: int, end: int) -> Iterator[Action]:
    """The actions for the text between two offsets: first fixes, then ways to silence findings, then refactorings."""
    all_findings = diagnose(workspace, analysis.path) or []
    findings = [finding for finding in all_findings if finding.span.start <= end and start <= finding.span.end]
    for finding in findings:
        for index, fix in enumerate(finding.fixes):
            yield Action(fix, finding, is_preferred=index == 0)
    for finding in findings:
        silencing_fix = suppression_fix(analysis.document, finding) or _known_name_fix(workspace, analysis, finding)
        if silencing_fix is not None:
            yield Action(silencing_fix, finding)
    project_root = analysis.files.project_root(analysis.path)
    for refactoring in analysis.refactorings(start):
        new_files = tuple(_with_yaml_text(file, project_root) for file in refactoring.new_files)
        yield Action(replace(refactoring, new_files=new_files))


def _known_name_fix(workspace: Workspace, analysis: Analysis, finding: Finding) -> Fix | None:
    """A fix that adds an unknown name to the `known-names` setting, for a file that can hold no comment."""
    name = finding.unknown_name
    if name is None or analysis.document.has_errors:
        return None
    title = f"Add {code(name)} to the project's known names"
    settings = workspace.settings(analysis.path)
    known_names = settings.table.get("known-names")
    if isinstance(known_names, Sequence):
        return Fix(title, (add_items(known_names, [name]),))
    path = analysis.files.project_root(analysis.path) / SETTINGS_FILE
    if settings.path or analysis.files.exists(path):
        return None
    names = inline_text([name], Source(path, ""))
    return Fix(title, new_files=(NewFile(path, f"known-names = {names}\n"),))


def _with_yaml_text(file: NewFile, project_root: Path) -> NewFile:
    """A new file with its content as text, where a framework gave it as a tree."""
    if isinstance(file.text, str):
        return file
    return NewFile(file.path, as_yaml(file.text, project_root))
