"""Findings for programs: JSON, GitHub annotations and SARIF."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from agent_config_ls import __version__
from agent_config_ls.model.findings import ERROR, HINT, INFO, WARNING, Finding
from agent_config_ls.model.rules import Rule
from agent_config_ls.model.settings import TOOL
from agent_config_ls.model.wording import printable
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import Span

from .text_report import display_path

_GITHUB_LEVELS = {ERROR: "error", WARNING: "warning", INFO: "notice", HINT: "notice"}
_SARIF_LEVELS = {ERROR: "error", WARNING: "warning", INFO: "note", HINT: "note"}


class _Location(NamedTuple):
    """A span in the fields of the JSON report. All count from 1, columns in characters; the end is exclusive."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int


def _location(span: Span) -> _Location:
    source = span.source
    return _Location(
        path=display_path(span.path),
        line=span.line,
        column=source.column_of(span.start) + 1,
        end_line=source.line_of(span.end) + 1,
        end_column=source.column_of(span.end) + 1,
    )


def _json_report(workspace: Workspace, findings: list[Finding]) -> str:
    objects = [_json_finding(finding) for finding in findings]
    return json.dumps(objects, indent=2, ensure_ascii=False) + "\n"


def _json_finding(finding: Finding) -> dict[str, Any]:
    related = []
    for span, message in finding.related:
        if span.source.has_lines:
            related.append({**_location(span)._asdict(), "message": message})
    return {
        **_location(finding.span)._asdict(),
        "severity": finding.severity.name.lower(),
        "rule": finding.rule,
        "message": finding.message,
        "related": related,
    }


def _github_report(workspace: Workspace, findings: list[Finding]) -> str:
    return "".join(_github_annotation(finding) for finding in findings)


def _github_annotation(finding: Finding) -> str:
    location = _location(finding.span.first_line)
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


def _sarif_report(workspace: Workspace, findings: list[Finding]) -> str:
    rule_names = sorted({finding.rule for finding in findings})
    rules = [_sarif_rule(workspace.rules[name]) for name in rule_names]
    results = [_sarif_result(finding, rule_names.index(finding.rule)) for finding in findings]
    driver = {"name": TOOL, "version": __version__, "rules": rules}
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2, ensure_ascii=False) + "\n"


def _sarif_rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": rule.explanation.strip()},
    }


def _sarif_result(finding: Finding, rule_index: int) -> dict[str, Any]:
    related = []
    for number, (span, message) in enumerate(finding.related):
        if span.source.has_lines:
            related.append({"id": number, **_sarif_location(span), "message": _sarif_message(message)})
    return {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": _SARIF_LEVELS[finding.severity],
        "message": _sarif_message(finding.message),
        "locations": [_sarif_location(finding.span)],
        "relatedLocations": related,
    }


def _sarif_message(text: str) -> dict[str, str]:
    # In SARIF, `[a](b)` is a link and `{0}` a placeholder.
    return {"text": text.replace("](", "\\](").replace("{", "{{").replace("}", "}}")}


def _sarif_location(span: Span) -> dict[str, Any]:
    location = _location(span)
    is_outside_working_folder = Path(location.path).is_absolute()
    uri = span.path.as_uri() if is_outside_working_folder else quote(location.path, errors="surrogateescape")
    region = {
        "startLine": location.line,
        "startColumn": location.column,
        "endLine": location.end_line,
        "endColumn": location.end_column,
    }
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


# For each value of `--format`, the function that returns the report.
FORMATS: dict[str, Callable[[Workspace, list[Finding]], str]] = {
    "json": _json_report,
    "github": _github_report,
    "sarif": _sarif_report,
}
