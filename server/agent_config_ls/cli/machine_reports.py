"""Findings for programs: JSON, GitHub annotations and SARIF."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from agent_config_ls import __version__
from agent_config_ls.features.json_text import json_text
from agent_config_ls.model.findings import ERROR, HINT, INFO, WARNING, Finding, Fix
from agent_config_ls.model.paths import working_folder
from agent_config_ls.model.project_roots import repository_of
from agent_config_ls.model.rules import Rule
from agent_config_ls.model.settings_tables import TOOL
from agent_config_ls.model.wording import printable
from agent_config_ls.syntax.source import Span

from .output import display_path
from .targets import Targets

_GITHUB_LEVELS = {ERROR: "error", WARNING: "warning", INFO: "notice", HINT: "notice"}
_SARIF_LEVELS = {ERROR: "error", WARNING: "warning", INFO: "note", HINT: "note"}


class _Location(NamedTuple):
    """A span in the fields of the JSON report. All count from 1, columns in characters; the end is exclusive."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int


def json_finding(finding: Finding, folder: Path) -> dict[str, Any]:
    """A finding as an object of the JSON report, without its fixes. Paths start at `folder`."""
    related = []
    for span, message in finding.related:
        if span.source.has_lines:
            related.append({**_location(span, folder)._asdict(), "message": message})
    return {
        **_location(finding.span, folder)._asdict(),
        "severity": finding.severity.name.lower(),
        "rule": finding.rule,
        "message": finding.message,
        "related": related,
    }


def _location(span: Span, folder: Path) -> _Location:
    source = span.source
    return _Location(
        path=display_path(span.path, folder),
        line=span.line,
        column=source.column_of(span.start) + 1,
        end_line=source.line_of(span.end) + 1,
        end_column=source.column_of(span.end) + 1,
    )


def _repository_folder(targets: Targets, finding: Finding) -> Path:
    """Where GitHub takes a finding's paths to start: at the top of the repository, or else at the working folder."""
    path = finding.span.path
    # A submodule's files are named from the repository that is checked.
    around = [repository for repository in targets.repositories if path.is_relative_to(repository)]
    return min(around, default=None) or repository_of(targets.workspace.files, path.parent) or working_folder()


def _json_report(targets: Targets, findings: list[Finding]) -> str:
    # Imported on first use, which keeps the guard out of the other formats.
    from .listed_fixes import listed_fixes

    folder = working_folder()
    objects = [json_finding(finding, folder) for finding in findings]
    for finding_object, fixes in zip(objects, listed_fixes(targets.workspace, findings), strict=True):
        finding_object["fixes"] = [_json_fix(fix, folder) for fix in fixes]
    return json_text(objects)


def _json_fix(fix: Fix, folder: Path) -> dict[str, Any]:
    return {
        "title": fix.title,
        "safe": fix.is_safe,
        "edits": [{**_location(edit.span, folder)._asdict(), "text": edit.text} for edit in fix.edits],
        "new_files": [{"path": display_path(file.path, folder), "text": file.text} for file in fix.new_files],
    }


def _github_report(targets: Targets, findings: list[Finding]) -> str:
    return "".join(_github_annotation(finding, _repository_folder(targets, finding)) for finding in findings)


def _github_annotation(finding: Finding, folder: Path) -> str:
    location = _location(finding.span.first_line, folder)
    properties = {
        "file": location.path,
        "line": location.line,
        "col": location.column,
        "endColumn": location.end_column,
        "title": finding.rule,
    }
    assignments = [f"{name}={_percent_encoded(str(value), '%:,')}" for name, value in properties.items()]
    message = _percent_encoded(finding.message, "%")
    return f"::{_GITHUB_LEVELS[finding.severity]} {','.join(assignments)}::{message}\n"


def _percent_encoded(text: str, specials: str) -> str:
    """A text on one line, with each of the `specials` written as `%XX`."""
    codes = {ord(character): f"%{ord(character):02X}" for character in specials}
    return printable(text).translate(codes)


def _sarif_report(targets: Targets, findings: list[Finding]) -> str:
    rule_names = sorted({finding.rule for finding in findings})
    rules = [_sarif_rule(targets.workspace.rules[name]) for name in rule_names]
    results = []
    for finding in findings:
        results.append(_sarif_result(finding, rule_names.index(finding.rule), _repository_folder(targets, finding)))
    driver = {"name": TOOL, "version": __version__, "rules": rules}
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json_text(log)


def _sarif_rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.name,
        "shortDescription": _sarif_message(rule.summary),
        "fullDescription": _sarif_message(rule.explanation.strip()),
    }


def _sarif_result(finding: Finding, rule_index: int, folder: Path) -> dict[str, Any]:
    related = []
    for number, (span, message) in enumerate(finding.related):
        if span.source.has_lines:
            related.append({"id": number, **_sarif_location(span, folder), "message": _sarif_message(message)})
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": _SARIF_LEVELS[finding.severity],
        "message": _sarif_message(finding.message),
        "locations": [_sarif_location(finding.span, folder)],
        "relatedLocations": related,
    }


def _sarif_message(text: str) -> dict[str, str]:
    # In SARIF, `[a](b)` is a link and `{0}` a placeholder.
    return {"text": text.replace("](", "\\](").replace("{", "{{").replace("}", "}}")}


def _sarif_location(span: Span, folder: Path) -> dict[str, Any]:
    location = _location(span, folder)
    is_outside_folder = Path(location.path).is_absolute()
    uri = span.path.as_uri() if is_outside_folder else quote(location.path, errors="surrogateescape")
    region = {
        "startLine": location.line,
        "startColumn": location.column,
        "endLine": location.end_line,
        "endColumn": location.end_column,
    }
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


# For each value of `--format`, the function that returns the report.
FORMATS: dict[str, Callable[[Targets, list[Finding]], str]] = {
    "json": _json_report,
    "github": _github_report,
    "sarif": _sarif_report,
}
