"""Comments that silence findings: `# agent-config-ls: ignore[rule]` and `ignore-file[rule]`, or the same after `//`."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from agent_config_ls.model.findings import HINT, Edit, Finding, Fix
from agent_config_ls.model.settings_tables import TOOL
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.string_spans import StringSpans

_DIRECTIVE = rf"[ \t]*{TOOL}:[ \t]*ignore(?P<whole_file>-file)?\[(?P<rules>[^\]\r\n]*)\]"
_SUPPRESSION = re.compile(rf"(?:#|<!--){_DIRECTIVE}(?:[ \t]*-->)?")
_JSONC_SUPPRESSION = re.compile(rf"(?://|/\*){_DIRECTIVE}(?:[ \t]*\*/)?")
_RULE_NAME = re.compile(r"[^\s,]+")
_SPACE_AND_COMMENTS = re.compile(r"(?:\s+|#[^\r\n]*|<!--[^\r\n]*-->)*+")
_JSONC_SPACE_AND_COMMENTS = re.compile(r"(?:\s+|//[^\r\n]*|/\*.*?\*/)*+", re.S)
_COMMENT_FORMS = {"text": "<!-- {} -->", "jsonc": "// {}"}


@dataclass
class _Suppression:
    """A `comment`, the names of the `rules` in it, and the offsets at which it silences them."""

    comment: Span
    rules: list[Span]
    covered: range
    is_for_whole_file: bool = False


def apply_suppressions(workspace: Workspace, document: Document, findings: list[Finding]) -> Iterator[Finding]:
    """The findings that no comment silences, and a hint for each rule in a comment that silences nothing."""
    suppressions = list(_suppressions_in(document))
    coverage = _Coverage(suppressions)
    used_rules: set[Span] = set()
    for finding in findings:
        silencing = coverage.rules_that_silence(finding)
        used_rules.update(silencing)
        if not silencing:
            yield finding
    # While a file does not parse, most findings are held back, and their comments only seem unused.
    if document.has_errors:
        return
    for suppression in suppressions:
        for rule in suppression.rules:
            if rule not in used_rules:
                yield _unused_suppression(workspace, suppression, rule)


def suppression_fix(document: Document, strings: StringSpans, finding: Finding) -> Fix | None:
    """A fix that silences a finding with a comment above its line. None where no comment can, as in plain JSON."""
    if document.language == "json" or finding.rule == "unused-suppression" or document.has_errors:
        return None
    source = document.source
    line_start = strings.line_start_outside(finding.span.start)
    line = source.rest_of_line(line_start).text
    indentation = line[: len(line) - len(line.lstrip(" \t"))]
    directive = f"{TOOL}: ignore[{finding.rule}]"
    comment = _COMMENT_FORMS.get(document.language, "# {}").format(directive)
    edit = Edit(source.span(line_start, line_start), indentation + comment + source.newline)
    return Fix(f"Suppress {code(finding.rule)} on this line", (edit,))


class _Coverage:
    """The suppressions of a file, by the offsets at which they silence their rules."""

    def __init__(self, suppressions: list[_Suppression]) -> None:
        self._whole_file = [suppression for suppression in suppressions if suppression.is_for_whole_file]
        # These come in the order of the text, by their ends as by their starts.
        self._local = [suppression for suppression in suppressions if not suppression.is_for_whole_file]

    def rules_that_silence(self, finding: Finding) -> list[Span]:
        """Where the comments that cover a finding name its rule."""
        offset = finding.span.start
        covering = list(self._whole_file)
        index = bisect_right(self._local, offset, key=lambda suppression: suppression.covered.start)
        while index > 0 and offset in self._local[index - 1].covered:
            index -= 1
            covering.append(self._local[index])
        return [rule for suppression in covering for rule in suppression.rules if rule.text == finding.rule]


def _suppressions_in(document: Document) -> Iterator[_Suppression]:
    source = document.source
    if document.language == "json" or TOOL not in source.text:
        return
    strings = StringSpans(document)
    pattern = _JSONC_SUPPRESSION if document.language == "jsonc" else _SUPPRESSION
    for match in pattern.finditer(source.text):
        if strings.holds(match.start()):
            continue
        comment = source.span(match.start(), match.end())
        names = _RULE_NAME.finditer(source.text, match.start("rules"), match.end("rules"))
        rules = [source.span(name.start(), name.end()) for name in names]
        if match["whole_file"]:
            yield _Suppression(comment, rules, range(len(source.text) + 1), is_for_whole_file=True)
        else:
            yield _Suppression(comment, rules, _covered_offsets(strings, comment))


def _covered_offsets(strings: StringSpans, comment: Span) -> range:
    """The comment's own line, and the next one if it stands alone, with all of a string that starts there."""
    source = comment.source
    on_last_line = comment.end
    stands_alone = not source.line_before(comment.start).strip()
    pattern = _JSONC_SPACE_AND_COMMENTS if comment.text.startswith("/") else _SPACE_AND_COMMENTS
    comments = pattern.match(source.text, comment.start)
    if stands_alone and comments:
        on_last_line = comments.end()
    return range(source.line_start(comment.start), strings.line_end_outside(on_last_line) + 1)


def _unused_suppression(workspace: Workspace, suppression: _Suppression, rule: Span) -> Finding:
    if rule.text in workspace.rules:
        message = f"Nothing here breaks the rule {code(rule.text)}."
    else:
        message = f"There is no rule {code(rule.text)}."
        suggestion = nearest(rule.text, workspace.rules)
        if suggestion:
            message += f" Did you mean {code(suggestion)}?"
    fix = Fix("Remove the suppression", (_removal(suppression, rule),))
    return Finding("unused-suppression", HINT, rule, message, (fix,), is_unnecessary=True)


def _removal(suppression: _Suppression, rule: Span) -> Edit:
    """An edit that removes a rule from a comment, or the comment if it names no other."""
    source = rule.source
    comment = suppression.comment
    if len(suppression.rules) > 1:
        others = ", ".join(other.text for other in suppression.rules if other is not rule)
        return Edit(source.span(suppression.rules[0].start, suppression.rules[-1].end), others)
    line_start = source.line_start(comment.start)
    code_before = source.line_before(comment.start).rstrip()
    is_before_code = comment.text.startswith("/*") and source.rest_of_line(comment.end).text.strip()
    if not code_before and not is_before_code:
        return Edit(source.span(line_start, source.next_line_start(comment.end)), "")
    if not code_before:
        return Edit(comment, "")
    end = source.line_end(comment.end) if comment.text.startswith(("#", "//")) else comment.end
    # Another tool's comment may follow, such as one for Ruff.
    other_comment = source.text.find(" #", comment.end, end)
    if other_comment >= 0:
        return Edit(source.span(comment.start, other_comment + len(" ")), "")
    return Edit(source.span(line_start + len(code_before), end), "")
