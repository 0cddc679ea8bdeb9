"""Comments that silence findings: `# agent-config-ls: ignore[rule]` and `ignore-file[rule]`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from agent_config_ls.model.findings import HINT, Edit, Finding, Fix
from agent_config_ls.model.settings import TOOL
from agent_config_ls.model.wording import code, nearest
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Document

_DIRECTIVE = re.compile(rf"(?:#|<!--)[ \t]*{TOOL}:[ \t]*ignore(-file)?\[([^\]\r\n]*)\](?:[ \t]*-->)?")
_COMMENT_LINES = re.compile(r"(?:\s+|#[^\r\n]*|<!--[^\r\n]*-->)*+")


@dataclass
class _Directive:
    span: Span
    rules: list[Span]
    covered: range


def unsuppressed(workspace: Workspace, document: Document, findings: list[Finding]) -> Iterator[Finding]:
    """The findings that no comment silences, and a hint for each comment that silences nothing."""
    directives = list(_directives(document))
    used = set()
    for finding in findings:
        near = (directive for directive in directives if finding.span.start in directive.covered)
        silencing = {rule.start for directive in near for rule in directive.rules if rule.text == finding.rule}
        used |= silencing
        if not silencing:
            yield finding
    for directive in () if document.has_errors else directives:
        yield from (_unused(workspace, directive, rule) for rule in directive.rules if rule.start not in used)


def suppression(document: Document, finding: Finding) -> Fix | None:
    """A fix that silences one finding, in a language that has comments."""
    if document.language == "json" or finding.rule == "unused-suppression" or document.has_errors:
        return None
    source, start = document.source, finding.span.start
    while (spot := document.scalar_at(start)) and spot.scalar.start < source.line_start(start):
        start = spot.scalar.start
    line = source.rest_of_line(source.line_start(start))
    directive = f"{TOOL}: ignore[{finding.rule}]"
    comment = f"<!-- {directive} -->" if document.language == "text" else f"# {directive}"
    text = line.text[: len(line.text) - len(line.text.lstrip())] + comment + source.newline
    return Fix(f"Suppress {code(finding.rule)} on this line", (Edit(source.span(line.start, line.start), text),))


def _directives(document: Document) -> Iterator[_Directive]:
    source = document.source
    if document.language == "json" or TOOL not in source.text:
        return
    for found in _DIRECTIVE.finditer(source.text):
        spot = document.scalar_at(found.start())
        if spot and spot.scalar.inner_span.start <= found.start() < spot.scalar.end:
            continue
        names = re.compile(r"[^\s,]+").finditer(source.text, *found.span(2))
        covered = range(len(source.text) + 1) if found[1] else _covered(document, *found.span())
        yield _Directive(source.span(*found.span()), [source.span(*name.span()) for name in names], covered)


def _covered(document: Document, start: int, end: int) -> range:
    """The comment's own line, or the next if it stands alone, with all of a string that starts there."""
    source = document.source
    first = source.line_start(start)
    if not source.text[first:start].strip() and (gap := _COMMENT_LINES.match(source.text, start)):
        end = gap.end()
    last = source.line_end(end)
    while (spot := document.scalar_at(last)) and spot.scalar.end > last:
        last = source.line_end(spot.scalar.end)
    return range(first, last + 1)


def _unused(workspace: Workspace, directive: _Directive, rule: Span) -> Finding:
    source, comment = rule.source, directive.span
    message = f"Nothing here breaks the rule {code(rule.text)}."
    if rule.text not in workspace.rules:
        meant = nearest(rule.text, workspace.rules)
        message = f"There is no rule {code(rule.text)}." + (f" Did you mean {code(meant)}?" if meant else "")
    before = source.text[source.line_start(comment.start) : comment.start]
    if len(directive.rules) > 1:
        others = ", ".join(other.text for other in directive.rules if other is not rule)
        edit = Edit(source.span(directive.rules[0].start, directive.rules[-1].end), others)
    elif before.strip():
        end = source.line_end(comment.end) if comment.text.startswith("#") else comment.end
        edit = Edit(source.span(comment.start - len(before) + len(before.rstrip()), end), "")
    else:
        edit = Edit(source.span(comment.start - len(before), source.next_line_start(comment.end)), "")
    return Finding(
        "unused-suppression", HINT, rule, message, (Fix("Remove the suppression", (edit,)),), is_unnecessary=True
    )
