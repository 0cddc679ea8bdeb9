"""Edits and common fixes that change or remove what is written, and keep a file's own quotes and layout."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from typing import Any

from agent_config_ls.syntax.document import Repair
from agent_config_ls.syntax.format_string import PLAIN_PLACEHOLDER, stray_braces
from agent_config_ls.syntax.python_nodes import Identifier
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar, ScalarPart
from agent_config_ls.syntax.yaml_scalars import double_quoted

from .changes import Change, NewCode, NewLayout, NewText, NewValue, Removal
from .findings import Edit, Fix, LazyEdits
from .json_editing import is_json, spans_to_remove
from .wording import code
from .writing import escape_for_quotes, inline_text

_PLACEHOLDER_OR_BRACE = re.compile(PLAIN_PLACEHOLDER.pattern + "|[{}]")
# A tag such as `!!float` that stands before a value, with the anchor that may come between them.
_TAG_BEFORE_VALUE = re.compile(r"(?<![^\s\[{,])(?:!!\w+|!<\S+>|!)[ \t]+(?P<anchor>&\S+[ \t]+)?\Z")
_LONGEST_TAG_AND_ANCHOR = 100


def change_to(scalar: Scalar, text: str, part: tuple[int, int] | None = None) -> Fix:
    """A fix that replaces a string, or the `part` of its value between two indexes."""
    return Fix(f"Change to {code(text)}", (set_text(scalar, text, part),))


def quote_fix(scalar: Scalar) -> Fix:
    """A safe fix that puts a scalar in double quotes, as it is written."""
    written = scalar.inner_span.text
    edit = set_value(scalar, written, double_quoted(written))
    return Fix(f"Quote {code(written)}", (edit,), is_safe=True)


def double_braces(text: Scalar) -> Fix:
    """A fix that makes the stray braces of a format string literal. A placeholder inside them stays one."""
    return Fix("Double the braces", LazyEdits(partial(_doubled_braces, text)))


def remove_entry(mapping: Mapping, entry: Entry) -> tuple[Fix, ...]:
    """A fix that deletes a key, or no fix if it is the mapping's only key or is written elsewhere."""
    # Removing a key that overrides one from `<<` would only bring that one to light.
    if entry.overridden or len(mapping.written) < 2 or mapping.source.path.suffix == ".toml":
        return ()
    index = bisect_left(mapping.written, entry.key.start, key=lambda written: written.key.start)
    if index == len(mapping.written) or mapping.written[index].key is not entry.key:
        return ()
    return (Fix(f"Remove {code(entry.name)}", LazyEdits(partial(_removal, mapping, index))),)


def repair_fix(repair: Repair) -> Fix:
    """A fix that corrects spaces or punctuation."""
    return Fix(repair.title, tuple(Edit(span, text, (NewLayout(span),)) for span, text in repair.replacements))


def set_text(scalar: Scalar, text: str, part: tuple[int, int] | None = None) -> Edit:
    """An edit that replaces a string, or the `part` of its value between two indexes, keeping its quotes."""
    if isinstance(scalar, ScalarPart) and part is None:
        return set_text(scalar.string_scalar, text, scalar.part)
    if isinstance(scalar, Identifier):
        return Edit(scalar.span, text)
    escaped = escape_for_quotes(text, scalar)
    if part is not None:
        return Edit(scalar.span_of(*part), escaped, (NewText(scalar.span, part, text),))
    is_bare_toml_key = not scalar.quote and scalar.source.path.suffix == ".toml"
    is_quoted = scalar.string is not None and bool(scalar.quote) and not scalar.is_block
    if is_bare_toml_key or is_quoted:
        return Edit(scalar.inner_span, escaped, (NewValue(scalar.span, text),))
    return set_value(scalar, text)


def set_value(node: Node, value: Any, written: str | None = None) -> Edit:
    """An edit that replaces a node with a value on one line. `written` is the value's text, if not the usual one."""
    source = node.source
    changes: tuple[Change, ...] = (NewValue(node.span, value),)
    if source.path.suffix == ".py":
        changes = (NewCode(node.span),)
    if written is None:
        written = inline_text(value, source)
    # An empty value stands right after its colon.
    if node.start == node.end:
        return Edit(node.span, " " + written, changes)
    # A tag would give the new text the old type.
    tag = _TAG_BEFORE_VALUE.search(source.text, max(node.start - _LONGEST_TAG_AND_ANCHOR, 0), node.start)
    if tag is not None and isinstance(node, Scalar) and type(value) is not type(node.value):
        return Edit(source.span(tag.start(), node.end), (tag["anchor"] or "") + written, changes)
    return Edit(node.span, written, changes)


def _doubled_braces(text: Scalar) -> Iterator[Edit]:
    for braces in stray_braces(text.value):
        for match in _PLACEHOLDER_OR_BRACE.finditer(text.value, braces.start, braces.end):
            if len(match[0]) == 1:
                yield set_text(text, match[0] * 2, match.span())


def _removal(mapping: Mapping, index: int) -> list[Edit]:
    entry = mapping.written[index]
    changes = (Removal(entry.key.span),)
    if is_json(mapping.source):
        return [Edit(span, "", changes) for span in spans_to_remove(mapping, index)]
    return [Edit(_span_to_remove(mapping, index, entry), "", changes)]


def _span_to_remove(mapping: Mapping, index: int, entry: Entry) -> Span:
    """An entry's lines if it starts one, and otherwise the entry with the separator on one side."""
    source = mapping.source
    start = entry.key.start
    if not mapping.is_flow and not source.line_before(start).strip():
        return source.span(source.line_start(start), source.next_line_start(entry.end))
    if index + 1 < len(mapping.written):
        return source.span(start, mapping.written[index + 1].key.start)
    return source.span(mapping.written[index - 1].end, entry.end)
