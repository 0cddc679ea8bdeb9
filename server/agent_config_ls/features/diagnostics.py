"""The findings for one file. The editor and `check` both come here."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.editing import remove_entry
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Related
from agent_config_ls.model.settings import Settings
from agent_config_ls.model.wording import code
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Document, Entry, Mapping

from .suppressions import unsuppressed


def diagnose(workspace: Workspace, path: Path) -> list[Finding] | None:
    """None for a file that is not ours."""
    analysis = workspace.analysis(path)
    if analysis is None:
        return None
    settings = workspace.settings(path)
    if settings.excludes(path):
        return []
    findings = unsuppressed(workspace, analysis.document, list(_distinct(_findings(analysis))))
    return sorted(_as_configured(findings, settings), key=lambda finding: (finding.span.start, finding.severity))


def _findings(analysis: Analysis) -> Iterator[Finding]:
    document = analysis.document
    yield from map(analysis.finding_for_parse_error, document.errors)
    if document.is_unread:
        return
    if analysis.rejects_bom and analysis.files.has_bom(document.source):
        message = "This file starts with a byte order mark, which its parser rejects. Save it as UTF-8 without BOM."
        yield Finding("byte-order-mark", ERROR, document.source.first_line, message)
    repeated = list(_repeated_keys(document))
    keys = sorted(finding.span.start for finding in repeated)
    for finding in (*repeated, *(_sparing(analysis, keys, one) if keys else one for one in analysis.findings())):
        here = finding if finding.span.path == analysis.path else _brought_here(analysis, finding)
        if here and (not document.has_errors or _is_certain(finding, document)):
            yield here


def _sparing(analysis: Analysis, repeated_keys: list[int], finding: Finding) -> Finding:
    """Without the fixes that change or remove a repeated key, which would only bring its earlier self back."""

    def hits(span: Span) -> bool:
        return span.path == analysis.path and bisect_left(repeated_keys, span.start - 1) < bisect_left(
            repeated_keys, span.end
        )

    kept = tuple(fix for fix in finding.fixes if not any(hits(edit.span) for edit in fix.edits if edit.span.text))
    return replace(finding, fixes=kept)


def _is_certain(finding: Finding, document: Document) -> bool:
    """Whether a finding would stand however the broken part of the file is mended."""
    span, subject = finding.span, finding.unknown_name
    if span.path != document.source.path or any(
        hit.start <= span.end and span.start <= hit.end for hit in document.unparsed_spans
    ):
        return False
    return finding.is_local or (subject is not None and not any(subject in hit.text for hit in document.unparsed_spans))


def _brought_here(analysis: Analysis, finding: Finding) -> Finding | None:
    doorway = analysis.local_span_for(finding)
    if doorway is None:
        return None
    span = finding.span
    if not span.path.name:
        return replace(finding, span=doorway, fixes=())
    message = f"Inherited from {code(span.file_and_line(span.path.name))}: {finding.message}"
    related = (Related(span, "The cause is here."), *finding.related)
    return replace(finding, span=doorway, message=message, related=related, fixes=(), is_unnecessary=False)


def _repeated_keys(document: Document) -> Iterator[Finding]:
    for node in document.nodes:
        if type(node) is Mapping and (len(node.written) != len(node.entries) or node.has_merge):
            seen: dict[object, Entry] = {}
            for entry in node.written:
                if earlier := seen.get(entry.name):
                    yield _repeated(node, earlier, entry)
                seen[entry.name] = entry


def _repeated(mapping: Mapping, earlier: Entry, entry: Entry) -> Finding:
    message = (
        f"{code(entry.key.inner_span.text)} is written twice. "
        f"This one replaces the one on line {earlier.key.span.line} whole."
    )
    removal = [replace(fix, title=f"Remove the earlier {code(entry.name)}") for fix in remove_entry(mapping, earlier)]
    related = (Related(earlier.key.span, "This value is lost."),)
    return Finding("duplicate-key", WARNING, entry.key.span, message, tuple(removal), related)


def _distinct(findings: Iterable[Finding]) -> Iterable[Finding]:
    """A value that is used twice, through an anchor or by two agents, is still one mistake, at its worst."""
    kept: dict[object, Finding] = {}
    for finding in findings:
        key = (
            finding.rule,
            finding.span.start,
            finding.span.end,
            finding.unknown_name,
            *(r.span.identity for r in finding.related[:1]),
        )
        if key not in kept or finding.severity < kept[key].severity:
            kept[key] = finding
    return kept.values()


def _as_configured(findings: Iterable[Finding], settings: Settings) -> Iterator[Finding]:
    for finding in findings:
        severity = settings.severities.get(finding.rule, finding.severity)
        if severity is not None and finding.unknown_name not in settings.known_names:
            yield finding if severity == finding.severity else replace(finding, severity=severity)
