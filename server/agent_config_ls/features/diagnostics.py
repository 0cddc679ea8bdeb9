"""The findings for one file. The editor and `check` both get theirs here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.editing import remove_entry
from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding, Related
from agent_config_ls.model.settings import Settings
from agent_config_ls.model.wording import code
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.repairs.causes import explained_errors
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Entry, Mapping

from .recognition import why_unchecked
from .suppressions import apply_suppressions
from .text_findings import with_text_findings


def diagnose(workspace: Workspace, path: Path) -> list[Finding] | None:
    """A file's findings in the order of its text, after suppression comments and settings. None if it is not ours."""
    analysis = workspace.analysis(path)
    if analysis is None:
        return None
    return shown_findings(workspace, analysis)


def shown_findings(workspace: Workspace, analysis: Analysis) -> list[Finding]:
    """The same as `diagnose`, for a file that is known to be ours."""
    findings = findings_before_baseline(workspace, analysis)
    return workspace.settings(analysis).baseline.match(analysis.document, findings).new


def findings_before_baseline(workspace: Workspace, analysis: Analysis) -> list[Finding]:
    """The same as `shown_findings`, with those that the baseline lists."""
    if why_unchecked(workspace, analysis):
        return []
    distinct = _distinct(all_findings(analysis))
    unsuppressed = apply_suppressions(workspace, analysis.document, distinct)
    configured = _apply_settings(unsuppressed, workspace.settings(analysis))
    return sorted(configured, key=lambda finding: (finding.span.start, finding.severity))


def all_findings(analysis: Analysis) -> list[Finding]:
    """A file's findings before suppression comments and settings. One mistake may be there several times."""
    findings = list(_findings_if_read(analysis))
    # Finding that out may take a search of the project, which a clean file need not pay for.
    why_unread = analysis.why_unread if findings else ""
    if why_unread:
        return [finding.downgraded(HINT, why_unread) for finding in findings]
    return findings


def _findings_if_read(analysis: Analysis) -> Iterator[Finding]:
    document = analysis.document
    errors = explained_errors(document)
    if analysis.reports_parse_errors:
        for error in errors:
            yield analysis.finding_for_parse_error(error)
    if document.is_unread:
        return
    if analysis.rejects_bom and analysis.files.has_bom(document.source):
        message = "This file starts with a byte order mark, which its parser rejects. Save it as UTF-8 without BOM."
        yield Finding("byte-order-mark", ERROR, document.source.first_line, message)

    broken_spans = [*document.unparsed_spans, *(error.affects for error in errors if error.affects)]
    findings = list(_value_findings(analysis, broken_spans))
    findings = with_text_findings(analysis, findings, is_certain=lambda span: not _overlaps(span, broken_spans))
    yield from findings
    yield from _model_findings(analysis, findings, broken_spans)


def _value_findings(analysis: Analysis, broken_spans: list[Span]) -> Iterator[Finding]:
    """The findings for repeated keys and those of the framework, but for what a syntax error leaves in doubt."""
    document = analysis.document
    for finding in chain(_duplicate_keys(document, analysis.marks_lost_keys), analysis.findings()):
        if not _holds_despite_parse_error(finding, document, broken_spans):
            continue
        if finding.span.path == analysis.path:
            yield finding
        else:
            yield from _inherited_finding(analysis, finding)


def _model_findings(analysis: Analysis, others: list[Finding], broken_spans: list[Span]) -> Iterator[Finding]:
    if not analysis.model_uses:
        return
    # Imported on first use, so that a file that names no model does not pay for it.
    from .llms.findings import model_findings

    for finding in model_findings(analysis, others):
        if _holds_despite_parse_error(finding, analysis.document, broken_spans):
            yield finding


def _duplicate_keys(document: Document, marks_lost_keys: bool) -> Iterator[Finding]:
    for node in document.nodes:
        if type(node) is Mapping and (len(node.written) != len(node.entries) or node.has_merge):
            latest: dict[object, Entry] = {}
            for entry in node.written:
                if entry.name in latest:
                    yield _duplicate_key_finding(node, latest[entry.name], entry, marks_lost_keys)
                latest[entry.name] = entry


def _duplicate_key_finding(mapping: Mapping, earlier: Entry, entry: Entry, marks_lost_key: bool) -> Finding:
    problem = f"{code(entry.key.inner_span.text)} is written twice."
    title = f"Remove the earlier {code(entry.name)}"
    fixes = tuple(replace(fix, title=title) for fix in remove_entry(mapping, earlier))
    if marks_lost_key:
        message = f"{problem} Only the one on line {entry.key.span.line} counts, and this one is dropped. Keep one."
        related = (Related(entry.key.span, "The value in effect."),)
        return Finding("duplicate-key", WARNING, earlier.key.span, message, fixes, related)
    message = f"{problem} Only this one counts, and the one on line {earlier.key.span.line} is dropped. Keep one."
    related = (Related(earlier.key.span, "This value is lost."),)
    return Finding("duplicate-key", WARNING, entry.key.span, message, fixes, related)


def _holds_despite_parse_error(finding: Finding, document: Document, broken_spans: list[Span]) -> bool:
    """Whether a finding would stand however the broken part of the file, if it has one, is fixed."""
    if not document.has_errors:
        return True
    span = finding.span
    if span.path != document.source.path or _overlaps(span, broken_spans):
        return False
    if finding.is_local:
        return True
    # An unknown name stays unknown, unless the broken part mentions it and so may define it.
    name = finding.unknown_name
    return name is not None and not any(name in broken.text for broken in broken_spans)


def _overlaps(span: Span, others: list[Span]) -> bool:
    return any(other.start <= span.end and span.start <= other.end for other in others)


def _inherited_finding(analysis: Analysis, finding: Finding) -> Iterator[Finding]:
    """A finding from another file, moved to the line that brings it into this one. Nothing if no line does."""
    local_span = analysis.local_span_for(finding)
    if local_span is None:
        return
    cause = finding.span
    is_in_no_file = not cause.path.name
    if is_in_no_file:
        yield replace(finding, span=local_span, fixes=())
        return
    message = f"Inherited from {code(cause.file_and_line(cause.path.name))}: {finding.message}"
    related = (Related(cause, "The cause is here."), *finding.related)
    yield replace(finding, span=local_span, message=message, related=related, fixes=(), is_unnecessary=False)


def _distinct(findings: Iterable[Finding]) -> list[Finding]:
    """Each mistake once, at its gravest. A value that is used twice, by an alias or by two agents, is found twice."""
    by_mistake: dict[object, Finding] = {}
    for finding in findings:
        cause = finding.related[0].span.identity if finding.related else None
        mistake = (finding.rule, finding.span.start, finding.span.end, finding.unknown_name, cause)
        if mistake not in by_mistake or finding.severity < by_mistake[mistake].severity:
            by_mistake[mistake] = finding
    return list(by_mistake.values())


def _apply_settings(findings: Iterable[Finding], settings: Settings) -> Iterator[Finding]:
    """The findings with the severities that the settings give, except those that they turn off."""
    for finding in findings:
        severity = settings.severities.get(finding.rule, finding.severity)
        if severity is None or finding.unknown_name in settings.known_names:
            continue
        if severity == finding.severity:
            yield finding
        else:
            yield replace(finding, severity=severity)
