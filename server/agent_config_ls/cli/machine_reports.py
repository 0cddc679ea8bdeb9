"""Findings for programs: JSON, GitHub annotations and SARIF."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from agent_config_ls import __version__
from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.settings import TOOL
from agent_config_ls.model.wording import printable
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import Span

from .text_report import shown_path


def _place(span: Span) -> dict[str, Any]:
    """Lines and columns count from 1, columns in characters; the end is just past the last one."""
    source = span.source
    return {
        "path": shown_path(span.path),
        "line": span.line,
        "column": source.column_of(span.start) + 1,
        "end_line": source.line_of(span.end) + 1,
        "end_column": source.column_of(span.end) + 1,
    }


def _json(workspace: Workspace, findings: list[Finding]) -> str:
    objects = [
        {
            **_place(finding.span),
            "severity": finding.severity.name.lower(),
            "rule": finding.rule,
            "message": finding.message,
            "related": [
                {**_place(span), "message": message} for span, message in finding.related if span.source.has_lines
            ],
        }
        for finding in findings
    ]
    return json.dumps(objects, indent=2, ensure_ascii=False) + "\n"


def _github(workspace: Workspace, findings: list[Finding]) -> str:
    lines = []
    for finding in findings:
        place = _place(finding.span.first_line)
        fields = {
            "file": place["path"],
            "line": place["line"],
            "col": place["column"],
            "endColumn": place["end_column"],
        }
        properties = ",".join(
            f"{name}={_escaped(str(value), '%:,')}" for name, value in {**fields, "title": finding.rule}.items()
        )
        level = {ERROR: "error", WARNING: "warning"}.get(finding.severity, "notice")
        lines.append(f"::{level} {properties}::{_escaped(finding.message, '%')}\n")
    return "".join(lines)


def _escaped(text: str, specials: str) -> str:
    return "".join(f"%{ord(letter):02X}" if letter in specials else letter for letter in printable(text))


def _sarif(workspace: Workspace, findings: list[Finding]) -> str:
    names = sorted({finding.rule for finding in findings})
    rules = [
        {
            "id": rule.name,
            "shortDescription": {"text": rule.summary},
            "fullDescription": {"text": rule.explanation.strip()},
        }
        for rule in map(workspace.rules.__getitem__, names)
    ]
    results = [
        {
            "ruleId": finding.rule,
            "ruleIndex": names.index(finding.rule),
            "level": {ERROR: "error", WARNING: "warning"}.get(finding.severity, "note"),
            "message": _sarif_message(finding.message),
            "locations": [_sarif_location(finding.span)],
            "relatedLocations": [
                {"id": number, **_sarif_location(span), "message": _sarif_message(message)}
                for number, (span, message) in enumerate(finding.related)
                if span.source.has_lines
            ],
        }
        for finding in findings
    ]
    driver = {"name": TOOL, "version": __version__, "rules": rules}
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2, ensure_ascii=False) + "\n"


def _sarif_message(text: str) -> dict[str, str]:
    """In SARIF, `[a](b)` is a link and `{0}` a placeholder."""
    return {"text": text.replace("](", "\\](").replace("{", "{{").replace("}", "}}")}


def _sarif_location(span: Span) -> dict[str, Any]:
    place = _place(span)
    uri = span.path.as_uri() if Path(place["path"]).is_absolute() else quote(place["path"], errors="surrogateescape")
    region = {"startLine": "line", "startColumn": "column", "endLine": "end_line", "endColumn": "end_column"}
    return {
        "physicalLocation": {
            "artifactLocation": {"uri": uri},
            "region": {key: place[ours] for key, ours in region.items()},
        }
    }


FORMATS: dict[str, Callable[[Workspace, list[Finding]], str]] = {"json": _json, "github": _github, "sarif": _sarif}
