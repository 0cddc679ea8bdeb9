"""Findings for people: each with the line that it is about, in colour on a terminal."""

from __future__ import annotations

import os
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.findings import ERROR, WARNING, Finding, Severity
from agent_config_ls.model.wording import MASK, SECRET_KEY, printable, without_password
from agent_config_ls.syntax.source import Span

# Pieces of text, each with its style.
Line = list[tuple[str, str]]

_COLOURS = {ERROR: "bold red", WARNING: "bold yellow"}
_WIDEST_EXCERPT = 120
_SECRET_VALUE = re.compile(rf"""({SECRET_KEY}[\w-]*["']?\s*[:=]\s*["']?)(?!["']?(?:Bearer )?\$)([^\s"'][^"',}}]*)""")


def print_text(findings: list[Finding], checked: int, fixed: int) -> None:
    lines = [
        *(line for finding in findings for line in _lines(finding)),
        [(_summary(findings, checked, fixed), "bold")],
    ]
    if not sys.stdout.isatty():
        print("\n".join("".join(text for text, _ in line) for line in lines))
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    for line in lines:
        console.print(Text.assemble(*line))


def shown_path(path: Path) -> str:
    return (Path(os.path.relpath(path)) if path.is_relative_to(Path.cwd()) else path).as_posix()


def _lines(finding: Finding) -> Iterator[Line]:
    colour = _COLOURS.get(finding.severity, "bold blue")
    label = f"{finding.severity.name.lower()}[{finding.rule}]"
    yield [(f"{_place(finding.span)}: ", "bold"), (label, colour), (f" {printable(finding.message)}", "")]
    before, marked, after = _excerpt(finding.span)
    number = str(finding.span.line)
    if (before + marked + after).strip():
        yield [(f"  {number} | ", "dim"), (before + marked + after, "")]
        yield [(f"  {' ' * len(number)} | ", "dim"), (" " * _width(before) + "^" * max(_width(marked), 1), colour)]
    for span, message in finding.related:
        if span.source.has_lines:
            yield [(f"  {_place(span)}: {printable(message)}", "dim")]
    yield []


def _place(span: Span) -> str:
    return f"{printable(shown_path(span.path))}:{span.line}:{span.source.column_of(span.start) + 1}"


def _excerpt(span: Span) -> tuple[str, str, str]:
    """The line before, at and after the span. Reports end up in public logs, so secrets are starred out."""
    line = span.source.rest_of_line(span.source.line_start(span.start))
    text = _SECRET_VALUE.sub(lambda found: found[1] + MASK[0] * len(found[2]), line.text)
    start, end = span.start - line.start, span.first_line.end - line.start
    if (safe := without_password(text)) != text:
        text, end = safe, end + len(safe) - len(text)
    before, marked, after = (printable(part.expandtabs(4)) for part in (text[:start], text[start:end], text[end:]))
    if len(before) > _WIDEST_EXCERPT:
        before = "…" + before[-_WIDEST_EXCERPT // 2 :]
    rest = marked + after
    rest = rest if len(rest) <= _WIDEST_EXCERPT else rest[:_WIDEST_EXCERPT] + "…"
    return before, rest[: len(marked)], rest[len(marked) :]


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(letter) else 1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text
    )


def _summary(findings: list[Finding], checked: int, fixed: int) -> str:
    counts = Counter(finding.severity for finding in findings)
    found = ", ".join(_counted(counts[severity], severity.name.lower()) for severity in Severity if counts[severity])
    fixable = sum(any(fix.is_safe for fix in finding.fixes) for finding in findings)
    fixes = f" Fixed {fixed}." if fixed else f" `--fix` can mend {fixable}." if fixable else ""
    return f"{found or 'No problems'} in {_counted(checked, 'file')}.{fixes}"


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
