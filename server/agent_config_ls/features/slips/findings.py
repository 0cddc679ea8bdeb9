"""Finding a file's slips, and making one finding of each slip and what the framework does about it."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.conventions import Role
from agent_config_ls.model.findings import WARNING, Finding
from agent_config_ls.model.wording import sentences
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Scalar

from ..written_text import WrittenText
from . import characters, comments, line_breaks, spaces, swallowed_keys
from .written import Slip, Written

# Each check, after the quick test that most text fails. The first slip of a key or value is the one reported.
_CHECKS: tuple[tuple[Callable[[Scalar, Role], bool], Callable[[Written], Slip | None]], ...] = (
    (spaces.may_lack_space, spaces.missing_space_slip),
    (characters.may_have_lookalike, characters.lookalike_slip),
    (comments.is_followed_by_comment, comments.cut_text_slip),
    (line_breaks.is_one_line_with_break, line_breaks.line_break_slip),
    (swallowed_keys.ends_like_a_key, swallowed_keys.swallowed_key_slip),
)


def may_have_slip(scalar: Scalar, role: Role) -> bool:
    """Whether a key or a value passes the quick test of any check. That for lookalikes takes odd spaces too."""
    return any(may_apply(scalar, role) for may_apply, _ in _CHECKS)


def with_slips(
    analysis: Analysis, texts: list[WrittenText], findings: list[Finding], is_certain: Callable[[Span], bool]
) -> list[Finding]:
    """The framework's findings, and the slips in those of the texts whose span `is_certain`."""
    if not texts:
        return findings
    problems = sorted((finding for finding in findings if finding.severity <= WARNING), key=_start)
    unknown_keys = {finding.span.start for finding in findings if finding.rule == "unknown-key"}
    slip_findings = []
    explained_ids: set[int] = set()
    for written, slip in _slips(analysis, texts, unknown_keys):
        if not is_certain(slip.span):
            continue
        reach = slip.reach or written.reach
        in_reach = problems[
            bisect_left(problems, reach.start, key=_start) : bisect_right(problems, reach.end, key=_start)
        ]
        explained = [finding for finding in in_reach if id(finding) not in explained_ids and slip.explains(finding)]
        explained_ids.update(map(id, explained))
        if explained:
            gravest = min(explained, key=lambda finding: finding.severity)
            slip_findings.append(_with_cause(gravest, written, slip))
        elif slip.consequence:
            message = sentences(slip.problem, slip.consequence, slip.advice)
            slip_findings.append(Finding(slip.rule, WARNING, slip.span, message, slip.fixes))
    return [finding for finding in findings if id(finding) not in explained_ids] + slip_findings


def _start(finding: Finding) -> int:
    return finding.span.start


def _slips(analysis: Analysis, texts: list[WrittenText], unknown_keys: set[int]) -> Iterator[tuple[Written, Slip]]:
    """Each slip once, with its text. `unknown_keys` are the offsets of the keys whose values nothing reads."""
    # An `x-` key only holds anchors, whose text is met again where it is used.
    used = [text for text in texts if not str(text.path[0]).startswith("x-")]
    candidates = [Written(text.path, text.scalar, text.entry, text.role, analysis) for text in used]

    # Until the layout is right, the rest of the tree is not what the user wrote.
    misplaced = next((text for text in candidates if spaces.has_odd_layout_space(text.scalar, text.role)), None)
    layout_slip = spaces.odd_space_slip(analysis.document) if misplaced else None
    if misplaced and layout_slip:
        yield misplaced, layout_slip
        return

    seen = set()
    for written in candidates:
        if written.entry is not None and not written.is_key and written.entry.key.start in unknown_keys:
            continue
        slips = (check(written) for may_apply, check in _CHECKS if may_apply(written.scalar, written.role))
        slip = next(filter(None, slips), None)
        if slip is not None and slip.span.identity not in seen:
            seen.add(slip.span.identity)
            yield written, slip


def _with_cause(finding: Finding, written: Written, slip: Slip) -> Finding:
    """A framework's finding, which keeps its rule and severity, at the slip that causes it."""
    advice = "" if "Did you mean" in finding.message else slip.advice
    message = sentences(slip.problem, finding.message, advice)
    # One that is on that text already stays on its line, where a suppression comment may expect it.
    span = finding.span if written.is_rejected_by(finding) else slip.span
    return replace(finding, span=span, message=message, fixes=slip.fixes or finding.fixes, is_unnecessary=False)
