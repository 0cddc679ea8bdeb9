"""The report of `diff` as JSON."""

from __future__ import annotations

import json
from typing import Any

from agent_config_ls.features.diff.report import Change, Effect, Report
from agent_config_ls.features.diff.values import Place, Value
from agent_config_ls.features.json_text import json_text

from .machine_reports import json_finding


def as_json(report: Report) -> str:
    """A report as the object that docs/diff.md describes."""
    return json_text(
        {
            "revision": report.revision,
            "commit": report.commit,
            "changes": [_json_change(report, change) for change in report.changes],
            "new_findings": [json_finding(finding, report.repository) for finding in report.new_findings],
        }
    )


def _json_change(report: Report, change: Change) -> dict[str, Any]:
    cause = change.cause
    return {
        "status": cause.status,
        "cause": _json_place(report, cause.place, at_revision=cause.is_at_revision),
        "old": _json_value(report, cause.old),
        "new": _json_value(report, cause.new),
        "reason": cause.reason or None,
        "effects": [_json_effect(report, effect) for effect in change.effects],
    }


def _json_value(report: Report, value: Value | None) -> dict[str, Any] | None:
    if value is None:
        return None
    # JSON has no `NaN` and no `Infinity`, so they become text.
    shown = json.loads(json_text(value.shown), parse_constant=str)
    return {"value": shown, "origin": _json_place(report, value.origin)}


def _json_place(report: Report, place: Place | None, **more: bool) -> dict[str, Any] | None:
    if place is None:
        return None
    return {"path": report.name_of(place.path), "line": place.line, **more}


def _json_effect(report: Report, effect: Effect) -> dict[str, Any]:
    path = report.name_of(effect.config)
    return {"path": path, "kind": effect.kind or None, "name": effect.name or None, "key": list(effect.key)}
