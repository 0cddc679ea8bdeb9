"""A report as plain text, and as Markdown for a pull request."""

from __future__ import annotations

import re

from agent_config_ls.model.wording import code_span, longest_backtick_run

from .report import Report
from .sections import Section, sections, summary

# GitHub takes a comment of at most 65,536 characters.
_MAX_MARKDOWN_LENGTH = 60_000
_MAX_MARKDOWN_LINES = 60
_MAX_MARKDOWN_LINE_LENGTH = 400
_CODE_SPAN_OR_MARKUP = re.compile(r"(?<!`)(?P<fence>`+)(?!`).*?(?<!`)(?P=fence)(?!`)|(?P<markup>[\\`*_<>\[\]&~$@#|])")


def as_text(report: Report) -> str:
    """The report as text whose `-` and `+` lines an editor colours as a diff."""
    paragraphs = [_text_section(section) for section in sections(report)]
    return "\n\n".join([*paragraphs, summary(report)]) + "\n"


def as_markdown(report: Report) -> str:
    """The report as Markdown that fits in a comment on GitHub. It ends early, and says so, if all would not."""
    all_sections = sections(report)
    paragraphs = ["### Effective config changes", summary(report)]
    length = 0
    for shown, section in enumerate(all_sections):
        paragraph = _markdown_section(section)
        length += len(paragraph) + len("\n\n")
        if length > _MAX_MARKDOWN_LENGTH:
            paragraphs.append(f"… and {len(all_sections) - shown} more. `agent-config-ls diff` prints them all.")
            break
        paragraphs.append(paragraph)
    return "\n\n".join(paragraphs) + "\n"


def _text_section(section: Section) -> str:
    heading = ": ".join(part for part in (section.place, section.sentence) if part)
    reaches = [f"  in {reach.config}: {reach.parts}".removesuffix(": ") for reach in section.reaches]
    return "\n".join([heading, *section.lines, *reaches])


def _markdown_section(section: Section) -> str:
    heading = _inert(section.sentence)
    if section.place:
        heading = f"**{code_span(section.place)}**: {heading}"
    blocks = [heading]
    if section.lines:
        text = "\n".join(_shortened(list(section.lines), "  "))
        fence = "`" * max(3, longest_backtick_run(text) + 1)
        blocks.append(f"{fence}diff\n{text}\n{fence}")
    if section.reaches:
        items = [f"- {code_span(reach.config)}: {reach.parts}".removesuffix(": ") for reach in section.reaches]
        blocks.append("\n".join(map(_inert, _shortened(items, "- "))))
    return "\n\n".join(blocks)


def _shortened(lines: list[str], prefix: str) -> list[str]:
    """Lines cut to a number and a length, with a last one after `prefix` that counts the rest."""
    shown = []
    for line in lines[:_MAX_MARKDOWN_LINES]:
        is_too_long = len(line) > _MAX_MARKDOWN_LINE_LENGTH
        shown.append(line[:_MAX_MARKDOWN_LINE_LENGTH] + "…" if is_too_long else line)
    if len(lines) > _MAX_MARKDOWN_LINES:
        shown.append(f"{prefix}… {len(lines) - _MAX_MARKDOWN_LINES} more")
    return shown


def _inert(text: str) -> str:
    """A text in which nothing but its code spans is markup. A parser's message may quote a file without one."""
    return _CODE_SPAN_OR_MARKUP.sub(lambda match: f"\\{match[0]}" if match["markup"] else match[0], text)
