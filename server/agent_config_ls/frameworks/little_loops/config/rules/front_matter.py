"""The ways in which the loader loses the overrides in `ll.local.md` without a word."""

from __future__ import annotations

import re

from agent_config_ls.model.analysis import parse_error_finding
from agent_config_ls.model.findings import ERROR, WARNING, Edit, Finding, Fix
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.wording import describe_value
from agent_config_ls.syntax.document import ParseError
from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source, Span
from agent_config_ls.syntax.tree import Mapping
from agent_config_ls.syntax.yaml_scalars import Unconstructable, plain_value

from ..catalog.constants import RAISES
from ..resolve.front_matter import FENCE, FrontMatter

_DROPS_OVERRIDES = "little-loops silently ignores every override in this file."

# A line that holds only `---`.
_FENCE_LINE = re.compile(r"^---[ \t]*\r?$", re.M)
# A key such as `parallel:`, after any blank lines and comments.
_FIRST_KEY = re.compile(r"\s*(?:#.*\s+)*+(?P<key>\w+):")
# An opening fence, up to the first character of an indented first line.
_INDENTED_START = re.compile(r"---\s*\n +(?=\S)")
# The start of a line that is neither blank nor a comment.
_SETTING_LINE = re.compile(r"^[ \t]*[^\s#]", re.M)
_IN_CODE_FENCE = re.compile(r"```.*\n---")
_COMMENT_START = re.compile(r"(?:^|\s)#")


def fence_finding(front_matter: FrontMatter, schema: Schema) -> Finding | None:
    """The reason that the loader finds no block at all. None if it finds one, or if the file holds only notes."""
    source = front_matter.document.source
    opening = front_matter.opening
    if opening is None:
        return _code_fence_finding(source) or _misplaced_block_finding(source, schema)
    fence = source.span(opening, opening + len(FENCE))
    if front_matter.has_bom:
        problem = "This file starts with a byte order mark, not `---`."
        return _dropped_finding(fence, problem, "Save it as UTF-8 without BOM.")
    if opening > 0:
        problem = "`---` must be the very first thing in the file."
        fix = Fix("Remove the space before `---`", (Edit(source.span(0, opening), ""),))
        return _dropped_finding(fence, problem, "Remove the space before it.", (fix,))
    if front_matter.closing is None:
        return _dropped_finding(fence, "The front matter is never closed.", "End it with a line `---`.")
    return None


def early_end_finding(front_matter: FrontMatter) -> Finding | None:
    """A warning on three dashes in a comment or a value that end the block. None if nothing is lost by them."""
    source = front_matter.document.source
    dashes = front_matter.closing
    if dashes is None or not front_matter.is_parsed_by_loader or not _cuts_off_settings(source, dashes):
        return None
    consequence = "What follows is not read as config."
    if front_matter.document.has_errors:
        consequence = _DROPS_OVERRIDES
    message = (
        f"The front matter ends at the first `---`, even inside a comment or a value. {consequence} "
        "Remove these dashes."
    )
    return Finding("dropped-overrides", WARNING, source.span(dashes, dashes + len(FENCE)), message, is_local=True)


def indented_block_finding(front_matter: FrontMatter) -> Finding | None:
    """A warning on an evenly indented block that is valid YAML until the loader strips it. None for any other."""
    if not front_matter.document.has_errors:
        return None
    source = front_matter.document.source
    indented_start = _INDENTED_START.match(source.text)
    if indented_start is None:
        return None
    unstripped = parse_document(source, "yaml", len(FENCE), front_matter.closing)
    if unstripped.has_errors:
        return None
    first_line = source.rest_of_line(indented_start.end())
    problem = "The first line loses its indentation before the block is parsed, and the rest no longer fits it."
    return _dropped_finding(first_line, problem, "Do not indent the top-level keys.")


def not_a_mapping_finding(front_matter: FrontMatter) -> Finding | None:
    """A warning on a block that holds a scalar or a list. None if it is a mapping, or empty."""
    root = front_matter.document.root
    if isinstance(root, Mapping) or root.is_null:
        return None
    problem = f"The front matter must be a mapping, but YAML reads it as {describe_value(root)}."
    return _dropped_finding(root.span.first_line, problem, "Write `key: value`, with a space after the colon.")


def unparsable_front_matter_finding(front_matter: FrontMatter, error: ParseError) -> Finding:
    """What the loader does about a local file that it cannot read or parse."""
    if error.rule == "syntax-error":
        return early_end_finding(front_matter) or indented_block_finding(front_matter) or _syntax_finding(error)
    finding = parse_error_finding(error)
    # The loader raises on a file that it cannot decode, and passes over one that it cannot open.
    if front_matter.document.source.text:
        return finding
    return finding.downgraded(WARNING, "Its overrides are ignored.")


def _cuts_off_settings(source: Source, dashes: int) -> bool:
    """Whether the dashes at an offset are inside a line, with some setting between them and a closing fence line."""
    line_start = source.line_start(dashes)
    if dashes == line_start:
        return False
    closing_line = _FENCE_LINE.search(source.text, dashes)
    if closing_line is None:
        return False
    is_in_comment = _COMMENT_START.search(source.text[line_start:dashes]) is not None
    if not is_in_comment:
        return True
    return _SETTING_LINE.search(source.text, source.line_end(dashes), closing_line.start()) is not None


def _syntax_finding(error: ParseError) -> Finding:
    # The loader catches only YAML's own errors, and an impossible date raises a ValueError.
    if _is_impossible_date(error.span.text):
        return Finding(error.rule, ERROR, error.span, f"{error.message} {RAISES}")
    return _dropped_finding(error.span, error.message, fixes=parse_error_finding(error).fixes)


def _is_impossible_date(text: str) -> bool:
    try:
        plain_value(text)
    except Unconstructable:
        return text[:1].isdigit()
    return False


def _code_fence_finding(source: Source) -> Finding | None:
    """A warning on a Markdown code fence that hides the front matter. None if the file starts otherwise."""
    if _IN_CODE_FENCE.match(source.text) is None:
        return None
    problem = "This file starts with a Markdown code fence, not `---`."
    return _dropped_finding(source.first_line, problem, "Remove the fence's two lines.")


def _misplaced_block_finding(source: Source, schema: Schema) -> Finding | None:
    """A warning on a known section at the very top or under the first `---` line. None if there is no such section."""
    starts = [0]
    fence_line = _FENCE_LINE.search(source.text)
    if fence_line is not None:
        starts.append(fence_line.end())
    for start in starts:
        match = _FIRST_KEY.match(source.text, start)
        if match is not None and match["key"] in schema.properties:
            span = source.span(match.start("key"), match.end("key"))
            problem = "This is not front matter, because the file does not start with `---`."
            return _dropped_finding(span, problem, "Put the block first, between two `---` lines.")
    return None


def _dropped_finding(span: Span, problem: str, advice: str = "", fixes: tuple[Fix, ...] = ()) -> Finding:
    """The warning for a problem that costs the file all of its overrides."""
    message = f"{problem} {_DROPS_OVERRIDES} {advice}".strip()
    return Finding("dropped-overrides", WARNING, span, message, fixes)
