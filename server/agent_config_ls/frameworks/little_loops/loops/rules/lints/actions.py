"""The lints on what one state's action says."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterator

from agent_config_ls.model.editing import change_to, set_value
from agent_config_ls.model.findings import WARNING, Finding, Fix
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Scalar

from ...resolve.state import State
from ..related_keys import number_in
from .settings import LintSettings, opt_out

_SHARED_PATH = re.compile(r"(?P<folder>\.loops/tmp)/[\w./-]+")
_JSON_LOAD = re.compile(r"\bjson\.loads?\s*\(")
_CAUGHT_PARSE_ERROR = re.compile(r"\bexcept\s+\(?\s*(?:json\.JSONDecodeError|JSONDecodeError|ValueError|Exception)\b")
_SUCCESSFUL_EXIT = re.compile(r"\bexit\s*\(\s*0\s*\)")
_FIXED_SUCCESS = re.compile(r'"verdict"\s*:\s*"success"|\bverdict\s*=\s*success\b', re.I)
# These two take the first `echo` or `$((` of a line, so that a long line is read only once.
_PRINT_TO_FILE = re.compile(r"^(?>.*?(?:echo|printf)\s).*>", re.M)
_ADDS_ONE = re.compile(r"\+\+|\+=1|^(?>.*?\$\(\().*\+\s*1\s*\)\)", re.M)
_COMPARISONS = {
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
}
# The lowest `target` with which a counter at 1 still passes.
_TARGET_FOR_ONE_RETRY = {"lt": 2, "le": 1}


def action_text_findings(state: State, settings: LintSettings) -> Iterator[Finding]:
    """The warnings for what a state's action writes, counts or reports."""
    action = state.facts.action
    if not isinstance(action, Scalar) or not action.string:
        return
    if "shared_state_ok" not in settings.switches:
        yield from _shared_path_findings(action)
    if "abandonment_verdict_ok" not in settings.switches:
        yield from _fixed_success_findings(action)
    yield from _progress_path_findings(action, settings.progress_paths)
    yield from _zero_retry_findings(state, action)


def swallowed_parse_error_findings(state: State, switches: frozenset[str]) -> Iterator[Finding]:
    """The warning for a script that exits with 0 on bad JSON, in a state with no `on_error`."""
    script = state.facts.shell_script
    if script is None or "parse_swallow_ok" in switches or not state.node.get("on_error").is_null:
        return
    caught = _CAUGHT_PARSE_ERROR.search(script.value)
    if caught and _JSON_LOAD.search(script.value) and _SUCCESSFUL_EXIT.search(script.value):
        message = (
            "This script catches a JSON parse error and exits with 0, so bad input counts as success. "
            f"Exit with another code, and add an `on_error` route. {opt_out('parse_swallow_ok')}"
        )
        yield Finding("swallowed-parse-error", WARNING, span_of_match(script, caught), message)


def span_of_match(text: Scalar, match: re.Match[str]) -> Span:
    """Where a match in a text's value is written, up to the end of its first line."""
    return text.span_of(match.start(), match.end()).first_line


def _shared_path_findings(action: Scalar) -> Iterator[Finding]:
    for match in _SHARED_PATH.finditer(action.value):
        message = (
            f"All runs share {code(match[0])}, so two at the same time overwrite each other's data. "
            f"Keep it under `${{context.run_dir}}`, which is new for each run. {opt_out('shared_state_ok')}"
        )
        fixes: tuple[Fix, ...] = ()
        starts_path = not action.value.endswith(("/", "."), 0, match.start())
        if starts_path:
            fixes = (change_to(action, "${context.run_dir}", match.span("folder")),)
        yield Finding("shared-tmp-path", WARNING, span_of_match(action, match), message, fixes)


def _fixed_success_findings(action: Scalar) -> Iterator[Finding]:
    success = _FIXED_SUCCESS.search(action.value)
    if success is not None and "abandon" not in action.value.lower():
        message = (
            "This reports success without checking for abandoned work, so a run that gave up steps looks complete. "
            f'Make the verdict depend on that, and report an `"abandoned"` count. {opt_out("abandonment_verdict_ok")}'
        )
        yield Finding("unreported-abandonment", WARNING, span_of_match(action, success), message)


def _progress_path_findings(action: Scalar, progress_paths: tuple[str, ...]) -> Iterator[Finding]:
    for path in progress_paths:
        start = action.value.find(path)
        if start >= 0:
            message = (
                f"{code(path)} is also in `progress_paths`. If this action writes to it, every pass counts as "
                "progress, and a stall is never detected. Add it to `circuit.repeated_failure.exclude_paths`."
            )
            span = action.span_of(start, start + len(path)).first_line
            yield Finding("self-written-progress-path", WARNING, span, message)


def _zero_retry_findings(state: State, action: Scalar) -> Iterator[Finding]:
    """The warning for a counter whose first value, 1, already fails the comparison with `target`."""
    evaluator = state.node.get("evaluate")
    comparison = evaluator.get("operator").string or ""
    target = evaluator.entry("target")
    if state.facts.evaluator_type != "output_numeric" or comparison not in _COMPARISONS or target is None:
        return
    number = number_in(target)
    if number is None or _COMPARISONS[comparison](1, number):
        return
    if not _PRINT_TO_FILE.search(action.value) or not _ADDS_ONE.search(action.value):
        return
    message = (
        f"This counter is 1 on the first pass, and {code(f'1 {comparison} {number:g}')} is already false. "
        "The state never allows a retry. Change `target` or `operator`."
    )
    fixes: tuple[Fix, ...] = ()
    if comparison in _TARGET_FOR_ONE_RETRY:
        new_target = _TARGET_FOR_ONE_RETRY[comparison]
        fixes = (Fix(f"Change to {code(new_target)}, for one retry", (set_value(target.value, new_target),)),)
    yield Finding("zero-retry-budget", WARNING, target.value_span, message, fixes)
