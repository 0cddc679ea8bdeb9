"""Finding a file's slips, and making one finding of each slip and what the framework does about it."""

from __future__ import annotations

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
    (spaces.has_odd_layout_space, spaces.odd_space_slip),
    (spaces.may_lack_space, spaces.missing_space_slip),
    (characters.may_have_lookalike, characters.lookalike_slip),
    (comments.is_followed_by_comment, comments.cut_text_slip),
    (line_breaks.is_one_line_with_break, line_breaks.line_break_slip),
    (swallowed_keys.ends_like_a_key, swallowed_keys.swallowed_key_slip),
)


def may_have_slip(scalar: Scalar, role: Role) -> bool:
    """Whether a key or a value passes the quick test of any check."""
    return any(may_apply(scalar, role) for may_apply, _ in _CHECKS)


def with_slips(
    analysis: Analysis, texts: list[WrittenText], findings: list[Finding], is_certain: Callable[[Span], bool]
) -> list[Finding]:
    """The framework's findings, and the slips in those of the texts whose span `is_certain`."""
    slip_findings: list[Finding] = []
    unknown_keys = {finding.span.start for finding in findings if finding.rule == "unknown-key"}
    for written, slip in _slips(analysis, texts):
        is_never_read = not written.is_key and written.entry is not None and written.entry.key.start in unknown_keys
        if is_never_read or not is_certain(slip.span):
            continue
        explained = [finding for finding in findings if finding.severity <= WARNING and slip.explains(finding)]
        if explained:
            findings = [finding for finding in findings if not any(finding is other for other in explained)]
            gravest = min(explained, key=lambda finding: finding.severity)
            slip_findings.append(_with_cause(gravest, written, slip))
        elif slip.consequence:
            message = sentences(slip.problem, slip.consequence, slip.advice)
            slip_findings.append(Finding(slip.rule, WARNING, slip.span, message, slip.fixes))
    return findings + slip_findings


def _slips(analysis: Analysis, texts: list[WrittenText]) -> Iterator[tuple[Written, Slip]]:
    # An alias brings the same text again.
    seen = set()
    for text in texts:
        # Such keys only hold anchors, whose text is met again where it is used.
        if str(text.path[0]).startswith("x-"):
            continue
        written = Written(text.path, text.scalar, text.entry, text.role, analysis)
        slips = (check(written) for may_apply, check in _CHECKS if may_apply(written.scalar, written.role))
        slip = next(filter(None, slips), None)
        if slip is None or slip.span.identity in seen:
            continue
        seen.add(slip.span.identity)
        yield written, slip
        # Until the layout is right, the rest of the tree is not what the user wrote.
        if slip.explains is spaces.explains_everything:
            return


def _with_cause(finding: Finding, written: Written, slip: Slip) -> Finding:
    """A framework's finding, which keeps its rule and severity, at the slip that causes it."""
    advice = "" if "Did you mean" in finding.message else slip.advice
    message = sentences(slip.problem, finding.message, advice)
    # One that is on that text already stays on its line, where a suppression comment may expect it.
    span = finding.span if written.is_rejected_by(finding) else slip.span
    return replace(finding, span=span, message=message, fixes=slip.fixes or finding.fixes, is_unnecessary=False)
