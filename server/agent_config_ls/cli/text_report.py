"""Findings for people: each with the line that it is about, in colour on a terminal."""

from __future__ import annotations

import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from agent_config_ls.model.findings import ERROR, HINT, INFO, WARNING, Finding, Severity
from agent_config_ls.model.masking import masked_line
from agent_config_ls.model.wording import counted, printable, sentences
from agent_config_ls.syntax.source import Source, Span

from .output import display_path

# Pieces of text, each with its style in rich's terms.
_Line = list[tuple[str, str]]

_COLOURS = {ERROR: "bold red", WARNING: "bold yellow", INFO: "bold blue", HINT: "bold blue"}
_MAX_EXCERPT_WIDTH = 120


class _Excerpt(NamedTuple):
    """A line of a file, split around the text to underline."""

    before: str
    marked: str
    after: str


class _MaskedLine(NamedTuple):
    """The line at offset `start`, without secrets. The mask in a URL may make it longer by `growth`, or shorter."""

    text: str
    start: int
    growth: int


class Totals(NamedTuple):
    """The figures of a run beside its findings. `listed` are the findings that a baseline holds back."""

    files_checked: int
    fixes_made: int = 0
    fixable: int = 0
    listed: int = 0
    stale_entries: int = 0
    bad_settings: int = 0

    @property
    def baseline_sentences(self) -> str:
        """What there is to say of the baseline, or an empty string."""
        parts = []
        if self.listed:
            parts.append(f"The baseline holds back {counted(self.listed, 'finding')}.")
        if self.stale_entries == 1:
            parts.append("1 baseline entry no longer applies: `--write-baseline` removes it.")
        elif self.stale_entries:
            parts.append(f"{self.stale_entries} baseline entries no longer apply: `--write-baseline` removes them.")
        return sentences(*parts)


def print_text(findings: list[Finding], totals: Totals) -> None:
    """Print the findings and a summary to standard output."""
    lines: list[_Line] = []
    for finding in findings:
        lines += _finding_lines(finding)
    lines.append([(_summary(findings, totals), "bold")])
    if sys.stdout.isatty():
        _print_in_colour(lines)
    else:
        print("\n".join(_without_style(line) for line in lines))


def _print_in_colour(lines: list[_Line]) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    for line in lines:
        console.print(Text.assemble(*line))


def _without_style(line: _Line) -> str:
    return "".join(text for text, _ in line)


def _finding_lines(finding: Finding) -> Iterator[_Line]:
    colour = _COLOURS[finding.severity]
    label = f"{finding.severity.name.lower()}[{finding.rule}]"
    yield [(f"{_location(finding.span)}: ", "bold"), (label, colour), (f" {printable(finding.message)}", "")]

    excerpt = _excerpt(finding.span)
    text = "".join(excerpt)
    if text.strip() and finding.rule != "literal-secret":
        line_number = str(finding.span.line)
        underline = " " * _terminal_width(excerpt.before) + "^" * max(_terminal_width(excerpt.marked), 1)
        yield [(f"  {line_number} | ", "dim"), (text, "")]
        yield [(f"  {' ' * len(line_number)} | ", "dim"), (underline, colour)]

    for span, message in finding.related:
        if span.source.has_lines:
            yield [(f"  {_location(span)}: {printable(message)}", "dim")]
    yield []


def _location(span: Span) -> str:
    column = span.source.column_of(span.start) + 1
    return f"{printable(display_path(span.path))}:{span.line}:{column}"


def _excerpt(span: Span) -> _Excerpt:
    """The line on which a span starts, or the part of a long one around the span."""
    line = _masked_line(span.source, span.source.line_of(span.start))
    start = span.start - line.start
    end = span.first_line.end - line.start + line.growth
    # No more than this is shown on either side, and a line may hold the entire file.
    shown_start = max(start - _MAX_EXCERPT_WIDTH - 1, 0)
    shown_end = start + _MAX_EXCERPT_WIDTH + 1
    before = printable(line.text[shown_start:start].expandtabs(4))
    marked = printable(line.text[start : min(end, shown_end)].expandtabs(4))
    after = printable(line.text[end:shown_end].expandtabs(4))

    if len(before) > _MAX_EXCERPT_WIDTH:
        before = "…" + before[-_MAX_EXCERPT_WIDTH // 2 :]
    rest = marked + after
    if len(rest) > _MAX_EXCERPT_WIDTH:
        rest = rest[:_MAX_EXCERPT_WIDTH] + "…"
    return _Excerpt(before, rest[: len(marked)], rest[len(marked) :])


@lru_cache(maxsize=1)
def _masked_line(source: Source, number: int) -> _MaskedLine:
    """A line with its secrets starred out, since reports end up in public logs."""
    line = source.rest_of_line(source.line_starts[number])
    text = masked_line(line.text)
    return _MaskedLine(text, line.start, len(text) - len(line.text))


def _terminal_width(text: str) -> int:
    """How many cells a text fills: none for an accent, and two for a wide character."""
    width = 0
    for character in text:
        if unicodedata.combining(character):
            continue
        is_wide = unicodedata.east_asian_width(character) in ("W", "F")
        width += 2 if is_wide else 1
    return width


def _summary(findings: list[Finding], totals: Totals) -> str:
    counts = Counter(finding.severity for finding in findings)
    problems = [counted(counts[severity], severity.name.lower()) for severity in Severity if counts[severity]]
    summary = [f"{', '.join(problems) or 'No problems'} in {counted(totals.files_checked, 'file')}."]
    if totals.bad_settings:
        summary.append(f"{counted(totals.bad_settings, 'bad setting')}.")
    if totals.fixes_made:
        summary.append(f"Fixed {totals.fixes_made}.")
    if totals.fixable:
        summary.append(f"`--fix` can correct {totals.fixable}.")
    return sentences(*summary, totals.baseline_sentences)
