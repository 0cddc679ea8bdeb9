"""`check --fix`: applying the safe fixes, which leave every other byte alone."""

from __future__ import annotations

import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.features.fixes import FileFixes, SafeFixes
from agent_config_ls.features.guard.guard import Guard
from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.findings import Finding, apply_edits
from agent_config_ls.model.paths import real_path
from agent_config_ls.model.steps import finish
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import BYTE_ORDER_MARK, Source

from .arguments import UsageError
from .checker import Checker
from .output import display_path, print_notice
from .saving import require_writable, save


class FixedFile(NamedTuple):
    """A file's text before and after a number of `fixes`."""

    path: Path
    old_text: str
    new_text: str
    fixes: int


def fix_files(checker: Checker, saves: bool) -> list[FixedFile]:
    """Apply the safe fixes to each file, and return those that changed. Unless it `saves`, they change only for us."""
    fixed_files = []
    for analysis in checker.configs("Fixing"):
        path = analysis.path
        fixes = _safe_fixes(Guard(checker.workspace), analysis, checker.matches(analysis).new)
        for finding, reason in fixes.refusals:
            print_notice(f"{display_path(path)}:{finding.span.line} was not fixed. {reason}")
        if not fixes.edits:
            continue
        source = fixes.edits[0].span.source
        new_text = _with_bom_of(source, apply_edits(source.text, fixes.edits))
        fixed = FixedFile(path, _with_bom_of(source, source.text), new_text, len(fixes.fixed))
        try:
            _change_text(checker.workspace, fixed, saves)
        except OSError as error:
            print_notice(f"{display_path(path)} was not fixed: {error.strerror}.")
        else:
            fixed_files.append(fixed)
    return fixed_files


def fixable_findings(workspace: Workspace, findings: list[Finding]) -> list[Finding]:
    """Those of the findings that `--fix` would fix."""
    guard = Guard(workspace)
    findings_by_file = defaultdict(list)
    for finding in findings:
        findings_by_file[finding.span.path].append(finding)
    fixable = []
    for path, in_file in findings_by_file.items():
        fixable += _safe_fixes(guard, workspace.analysis(path), in_file).fixed
    return fixable


def print_source(workspace: Workspace, path: Path) -> None:
    """Print the text of a file, byte for byte. Raises `UsageError` if it is not UTF-8, as that would lose some."""
    source = workspace.files.source(path)
    assert source is not None
    if source.read_error is not None:
        raise UsageError(f"Standard input cannot be fixed. {source.read_error.message}")
    sys.stdout.write(_with_bom_of(source, source.text))
    sys.stdout.flush()


def _safe_fixes(guard: Guard, analysis: Analysis | None, findings: list[Finding]) -> SafeFixes:
    if analysis is None or analysis.document.has_errors:
        return SafeFixes(edits=[], fixed=[], refusals=[])
    return FileFixes(guard, analysis).safe_fixes(findings)


def _with_bom_of(source: Source, text: str) -> str:
    if source.has_bom:
        return BYTE_ORDER_MARK + text
    return text


def _change_text(workspace: Workspace, file: FixedFile, saves: bool) -> None:
    path = real_path(file.path)
    if saves:
        save(path, file.new_text.encode())
        finish(workspace.look_at_paths([path]))
        return
    is_standard_input = path in workspace.store.buffers
    if not is_standard_input:
        require_writable(path)
    workspace.edit(file.path, file.new_text)
