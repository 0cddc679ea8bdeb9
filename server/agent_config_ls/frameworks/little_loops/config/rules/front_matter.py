"""The ways in which the loader loses local overrides without a word."""

from __future__ import annotations

import re

from agent_config_ls.model.findings import ERROR, WARNING, Edit, Finding, Fix
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.wording import describe_value
from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source, Span
from agent_config_ls.syntax.tree import Mapping, ParseError
from agent_config_ls.syntax.yaml_scalars import Unconstructable, plain_value

from ..resolve.front_matter import FENCE, FrontMatter
from .schema_violations import RAISES

_DROPPED = "little-loops drops every override in this file without a word."
_FENCE_LINE = re.compile(r"^---[ \t]*\r?$", re.M)
_TOP_LEVEL_KEY = re.compile(r"\s*(?:#.*\s+)*+(\w+):")
_INDENTED_START = re.compile(r"---\s*\n +(?=\S)")
_SETTING_LINE = re.compile(r"^[ \t]*[^\s#]", re.M)


def fence_fault(matter: FrontMatter, schema: Schema) -> Finding | None:
    """Why the loader finds no block at all. A file of notes alone is no mistake."""
    source = matter.document.source
    if matter.opening is None:
        return _misplaced_block(source, schema)
    fence = source.span(matter.opening, matter.opening + len(FENCE))
    if matter.has_bom:
        return _dropped(fence, "This file starts with a byte order mark, not `---`.", "Save it as UTF-8 without BOM.")
    if matter.opening:
        removal = Fix("Remove the space before `---`", (Edit(source.span(0, matter.opening), ""),))
        return _dropped(
            fence, "`---` must be the very first thing in the file.", "Remove the space before it.", removal
        )
    if matter.closing is None:
        return _dropped(fence, "The front matter is never closed.", "End it with a line `---`.")
    return None


def early_end(matter: FrontMatter) -> Finding | None:
    """Three dashes in a comment or a value, with something lost between them and the closing line."""
    source, cut = matter.document.source, matter.closing
    if cut is None or not matter.is_parsed_by_loader or cut == source.line_start(cut):
        return None
    closing = _FENCE_LINE.search(source.text, cut)
    is_in_comment = re.search(r"(?:^|\s)#", source.text[source.line_start(cut) : cut]) is not None
    if closing is None or (
        is_in_comment and not _SETTING_LINE.search(source.text, source.line_end(cut), closing.start())
    ):
        return None
    lost = _DROPPED if matter.document.has_errors else "What follows is not read as config."
    message = f"The front matter ends at the first `---`, even inside a comment or a value. {lost} Remove these dashes."
    return Finding("dropped-overrides", WARNING, source.span(cut, cut + len(FENCE)), message, is_local=True)


def indented_block(matter: FrontMatter) -> Finding | None:
    """An evenly indented block is valid YAML until the loader strips its first line."""
    source = matter.document.source
    indent = _INDENTED_START.match(source.text) if matter.document.has_errors else None
    if indent is None or parse_document(source, "yaml", len(FENCE), matter.closing).has_errors:
        return None
    fault = "The first line loses its indentation before the block is parsed, and the rest no longer fits it."
    return _dropped(source.rest_of_line(indent.end()), fault, "Start the top-level keys at the margin.")


def not_a_mapping(matter: FrontMatter) -> Finding | None:
    root = matter.document.root
    if isinstance(root, Mapping) or root.is_null:
        return None
    fault = f"The front matter must be a mapping, but YAML reads it as {describe_value(root)}."
    return _dropped(root.span.first_line, fault, "Write `key: value`, with a space after the colon.")


def unparsable(problem: ParseError) -> Finding:
    if _escapes_the_handler(problem):
        return Finding(problem.rule, ERROR, problem.span, f"{problem.message} {RAISES}")
    return _dropped(problem.span, problem.message, "")


def _escapes_the_handler(problem: ParseError) -> bool:
    """The loader catches only YAML's own errors, and an impossible date raises a ValueError."""
    try:
        plain_value(problem.span.text)
    except Unconstructable:
        return problem.span.text[:1].isdigit()
    return False


def _misplaced_block(source: Source, schema: Schema) -> Finding | None:
    """A known section at the very top, or under the first `---` line, was meant as config."""
    fence = _FENCE_LINE.search(source.text)
    for start in (0, *([fence.end()] if fence else [])):
        if (key := _TOP_LEVEL_KEY.match(source.text, start)) and key[1] in schema.properties:
            fault = "This is not front matter, because the file does not start with `---`."
            return _dropped(source.span(*key.span(1)), fault, "Put the block first, between two `---` lines.")
    return None


def _dropped(span: Span, fault: str, advice: str, *fixes: Fix) -> Finding:
    return Finding("dropped-overrides", WARNING, span, f"{fault} {_DROPPED} {advice}".strip(), fixes)
