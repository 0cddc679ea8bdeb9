"""Code actions: the fixes of the findings in a range, ways to silence them, and refactorings."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import NamedTuple

from agent_config_ls.model.additions import add_items
from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.findings import ERROR, Finding, Fix, NewFile, apply_edits
from agent_config_ls.model.project_roots import workspace_folder
from agent_config_ls.model.settings_tables import SETTINGS_FILE
from agent_config_ls.model.wording import code
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.model.writing import inline_text
from agent_config_ls.syntax.source import Source, Span
from agent_config_ls.syntax.string_spans import StringSpans
from agent_config_ls.syntax.tree import Sequence

from .diagnostics import all_findings, diagnose
from .fixes import FileFixes
from .guard.guard import Guard
from .suppressions import suppression_fix

# Each action is tried out before it is offered, and a selection may hold thousands of findings.
_MAX_FINDINGS = 50


class Action(NamedTuple):
    """A fix for a `finding`, or a refactoring if that is None. One with a `refusal` has no edits, for that reason."""

    fix: Fix
    finding: Finding | None = None
    is_preferred: bool = False
    refusal: str | None = None


def code_actions(workspace: Workspace, analysis: Analysis, start: int, end: int) -> Iterator[Action]:
    """The actions for the text between two offsets: first fixes, then ways to silence findings, then refactorings."""
    file_fixes = FileFixes(Guard(workspace), analysis)
    for action in _proposed_actions(workspace, analysis, start, end):
        try:
            if action.finding is None:
                yield action._replace(fix=file_fixes.checked_refactoring(action.fix, start))
            else:
                yield action._replace(fix=file_fixes.checked(action.fix, action.finding))
        except Unavailable as refusal:
            yield Action(Fix(action.fix.title), action.finding, refusal=str(refusal))


def placeholder_span(fix: Fix) -> Span | None:
    """Where a fix's first placeholder stands in the text that results from it, or None if it writes none."""
    for edit in fix.edits:
        for placeholder in fix.placeholders:
            # The edit may write the end of the file again, before what it adds.
            index = edit.text.find(placeholder, len(edit.span.text))
            if index < 0:
                continue
            old = edit.span.source
            edits_in_file = [other for other in fix.edits if other.span.path == old.path]
            edits_above = [other for other in edits_in_file if other.span.start < edit.span.start]
            start = len(apply_edits(old.text[: edit.span.start], edits_above)) + index
            new = Source(old.path, apply_edits(old.text, edits_in_file))
            return new.span(start, start + len(placeholder))
    return None


def _proposed_actions(workspace: Workspace, analysis: Analysis, start: int, end: int) -> Iterator[Action]:
    shown = diagnose(workspace, analysis.path) or []
    in_range = [finding for finding in shown if finding.span.start <= end and start <= finding.span.end]
    findings = in_range[:_MAX_FINDINGS]
    for finding in findings:
        for index, fix in enumerate(finding.fixes):
            yield Action(fix, finding, is_preferred=index == 0)
    if findings:
        yield from _silencing_actions(workspace, analysis, findings)
    for refactoring in analysis.refactorings(start):
        yield Action(refactoring)


def _silencing_actions(workspace: Workspace, analysis: Analysis, findings: list[Finding]) -> Iterator[Action]:
    strings = StringSpans(analysis.document)
    # Only a file that can hold no comment needs these, and they take a second run of its rules.
    failing_names = cache(partial(_failing_names, analysis))
    for finding in findings:
        fix = suppression_fix(analysis.document, strings, finding)
        fix = fix or _known_name_fix(workspace, analysis, finding, failing_names)
        if fix is not None:
            yield Action(fix, finding)


def _failing_names(analysis: Analysis) -> set[str | None]:
    """The unknown names of a file's errors, before the settings give them other severities."""
    return {finding.unknown_name for finding in all_findings(analysis) if finding.severity is ERROR}


def _known_name_fix(
    workspace: Workspace, analysis: Analysis, finding: Finding, failing_names: Callable[[], set[str | None]]
) -> Fix | None:
    """A fix that adds an unknown name to the `known-names` setting, for a file that can hold no comment.

    None for one of the `failing_names`: the framework raises on those, whatever the settings say.
    """
    name = finding.unknown_name
    if name is None or analysis.document.has_errors or name in failing_names():
        return None
    title = f"Add {code(name)} to the project's known names"
    settings = workspace.settings(analysis)
    known_names = settings.table.get("known-names")
    if isinstance(known_names, Sequence):
        return Fix(title, (add_items(known_names, [name]),))
    path = workspace_folder(analysis.files, analysis.path) / SETTINGS_FILE
    if settings.path or analysis.files.exists(path):
        return None
    names = inline_text([name], Source(path, ""))
    return Fix(title, new_files=(NewFile(path, f"known-names = {names}\n"),))
