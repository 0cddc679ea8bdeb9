"""Putting the fixes of findings, and refactorings, through the guard."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.findings import Edit, Finding, Fix, NewFile
from agent_config_ls.model.project_roots import workspace_folder
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import Mapping

from .diagnostics import all_findings
from .guard.guard import Guard


class _FixIdentity(NamedTuple):
    """What is equal for one fix of one finding, under every use of an alias."""

    rule: str
    start: int
    end: int
    title: str


class SafeFixes(NamedTuple):
    """The `edits` that `check --fix` makes in a file, the findings that are then `fixed`, and why others are not."""

    edits: list[Edit]
    fixed: list[Finding]
    refusals: list[tuple[Finding, str]]


class FileFixes:
    """Checks the fixes for one file. A method returns the form that is safe, or raises `Unavailable`."""

    def __init__(self, guard: Guard, analysis: Analysis) -> None:
        self.guard = guard
        self.analysis = analysis

    def checked(self, fix: Fix, finding: Finding) -> Fix:
        """A fix for a finding."""
        edits = self.guard.checked(partial(self._edits_of_fix, fix, finding))
        return replace(fix, edits=tuple(edits), new_files=self._checked_files(fix))

    def checked_for_each(self, findings: list[Finding]) -> list[list[Fix]]:
        """For each of many findings, those of its fixes that `checked` would not refuse."""
        goes_one_by_one = _fixes_may_depend_on_each_other(self.analysis.document)
        passing: list[list[Fix]] = [[] for _ in findings]
        # The fixes of one finding change the same text, so the first of each are tried together, then the second.
        for rank in range(max((len(finding.fixes) for finding in findings), default=0)):
            proposed = list(self._confined_fixes(findings, rank))
            batches = [[each] for each in proposed] if goes_one_by_one else [proposed]
            for batch in batches:
                refused = dict(self.guard.refusals([list(fix.edits) for _, fix in batch], all_at_once=False))
                for number, (index, fix) in enumerate(batch):
                    if number not in refused:
                        passing[index].append(fix)
        return passing

    def checked_refactoring(self, fix: Fix, offset: int) -> Fix:
        """One of the refactorings at an offset."""
        edits = self.guard.checked(partial(self._edits_of_refactoring, fix, offset))
        return replace(fix, edits=tuple(edits), new_files=self._checked_files(fix))

    def safe_fixes(self, findings: list[Finding]) -> SafeFixes:
        """The first safe fix of each finding, unless it edits another file or the guard refuses it."""
        proposals = []
        proposed_for = []
        refusals = []
        for finding in findings:
            fix = next((fix for fix in finding.fixes if fix.is_safe), None)
            if fix is None or any(edit.span.path != self.analysis.path for edit in fix.edits):
                continue
            try:
                proposals.append(self.guard.confined(partial(self._edits_of_fix, fix, finding)))
                proposed_for.append(finding)
            except Unavailable as refusal:
                refusals.append((finding, str(refusal)))

        reasons = dict(self.guard.refusals(proposals))
        edits = []
        fixed = []
        for index, proposal in enumerate(proposals):
            if index in reasons:
                refusals.append((proposed_for[index], reasons[index]))
            else:
                edits += proposal
                fixed.append(proposed_for[index])
        return SafeFixes(edits, fixed, refusals)

    def _confined_fixes(self, findings: list[Finding], rank: int) -> Iterator[tuple[int, Fix]]:
        """The index of each finding that has a fix of this rank, with that fix after the guard's first half."""
        for index, finding in enumerate(findings):
            for fix in finding.fixes[rank : rank + 1]:
                with suppress(Unavailable):
                    edits = self.guard.confined(partial(self._edits_of_fix, fix, finding))
                    yield index, replace(fix, edits=tuple(edits), new_files=self._checked_files(fix))

    def _edits_of_fix(self, fix: Fix, finding: Finding, workspace: Workspace) -> Iterator[Edit]:
        """A fix's edits. With aliases expanded, those of the same fix for each use that has the finding."""
        if workspace is self.guard.workspace:
            yield from fix.edits
            return
        for same_fix in self._expanded_fixes[_identity(fix, finding)]:
            yield from same_fix.edits

    def _edits_of_refactoring(self, fix: Fix, offset: int, workspace: Workspace) -> Iterator[Edit]:
        if workspace is self.guard.workspace:
            yield from fix.edits
            return
        for refactoring in self._expanded_analysis.refactorings(offset):
            if refactoring.title == fix.title:
                yield from refactoring.edits

    @property
    def _expanded_analysis(self) -> Analysis:
        analysis = self.guard.expanded.analysis(self.analysis.path)
        if analysis is None:
            raise Unavailable("The file has changed. Try again.")
        return analysis

    @cached_property
    def _expanded_fixes(self) -> dict[_FixIdentity, list[Fix]]:
        fixes = defaultdict(list)
        for finding in all_findings(self._expanded_analysis):
            for fix in finding.fixes:
                fixes[_identity(fix, finding)].append(fix)
        return fixes

    def _checked_files(self, fix: Fix) -> tuple[NewFile, ...]:
        """A fix's new files, each with its content as text where a framework gave it as a tree."""
        files = []
        for file in fix.new_files:
            if isinstance(file.text, str):
                self.guard.require_new(file)
                files.append(file)
                continue
            # Imported on first use, since `check` has no need of the YAML writer.
            from .effective_config import as_yaml

            folder = workspace_folder(self.analysis.files, self.analysis.path)
            written = NewFile(file.path, as_yaml(file.text, folder))
            self.guard.require_new(written, values=file.text)
            files.append(written)
        return tuple(files)


def _fixes_may_depend_on_each_other(document: Document) -> bool:
    """Whether a fix may pass only beside another, as removing a repeated key does beside removing its twin."""
    has_repeated_key = any(
        isinstance(node, Mapping) and len(node.written) > len(node.entries) for node in document.nodes
    )
    return has_repeated_key or bool(document.aliases) or document.has_errors


def _identity(fix: Fix, finding: Finding) -> _FixIdentity:
    return _FixIdentity(finding.rule, finding.span.start, finding.span.end, fix.title)
