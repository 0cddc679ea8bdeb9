"""Edits and common fixes that keep a file's own quotes, indentation and line ends."""

from __future__ import annotations

import json
import re
from typing import Any

from agent_config_ls.syntax.format_string import PLAIN_PLACEHOLDER, Braces
from agent_config_ls.syntax.source import Source, Span
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar, Sequence
from agent_config_ls.syntax.yaml_scalars import written_string

from .findings import Edit, Fix
from .wording import code

_PLACEHOLDER_OR_BRACE = re.compile(PLAIN_PLACEHOLDER.pattern + "|[{}]")
# A `key:` line and the first line under it, whose further indentation is `step`.
_FIRST_INDENT_STEP = re.compile(r"^( *)[^\s#-][^\r\n]*:[ \t]*\r?\n(?:[ \t]*(?:#[^\r\n]*)?\r?\n)*\1(?P<step> +)\S", re.M)
_ANCHOR = re.compile(r"\s&\w")


def change_to(scalar: Scalar, text: str, part: tuple[int, int] | None = None) -> Fix:
    """A fix that replaces a string, or the `part` of its value between two indexes."""
    return Fix(f"Change to {code(text)}", (set_text(scalar, text, part),))


def quote_fix(scalar: Scalar) -> Fix:
    """A safe fix that puts a scalar in double quotes, as it is written."""
    written = scalar.span.text
    edit = Edit(scalar.span, json.dumps(written, ensure_ascii=False))
    return Fix(f"Quote {code(written)}", (edit,), is_safe=True)


def double_braces(text: Scalar, stray: list[Braces]) -> tuple[Fix, ...]:
    """A fix that makes braces in a format string literal, or no fix if one cannot be found in the file.

    A placeholder inside the braces stays a placeholder.
    """
    edits = []
    for braces in stray:
        for match in _PLACEHOLDER_OR_BRACE.finditer(text.value, braces.start, braces.end):
            if len(match[0]) > 1:
                continue
            span = text.span_of(match.start(), match.end())
            if span.text not in ("{", "}"):
                return ()
            edits.append(Edit(span, span.text * 2))
    return (Fix("Double the braces", tuple(edits)),)


def remove_entry(mapping: Mapping, entry: Entry) -> tuple[Fix, ...]:
    """A fix that deletes a key, or no fix if it is the mapping's only key or an anchor would be lost with it."""
    # Removing a key that overrides one from `<<` would only bring that one to light.
    if entry.overridden or len(mapping.written) < 2 or mapping.source.path.suffix == ".toml":
        return ()
    for index, written in enumerate(mapping.written):
        if written.key is entry.key and not _ANCHOR.search(entry.span.text):
            edit = Edit(_span_to_remove(mapping, index, entry), "")
            return (Fix(f"Remove {code(entry.name)}", (edit,)),)
    return ()


def set_text(scalar: Scalar, text: str, part: tuple[int, int] | None = None) -> Edit:
    """An edit that replaces a string, or the `part` of its value between two indexes, keeping its quotes."""
    if part is not None:
        return Edit(scalar.span_of(*part), escape_for_quotes(text, scalar.quote))
    if not scalar.quote and scalar.source.path.suffix == ".toml":
        return Edit(scalar.span, text)
    if scalar.quote and not scalar.is_block:
        return Edit(scalar.inner_span, escape_for_quotes(text, scalar.quote))
    return set_value(scalar, text)


def set_value(node: Node, value: Any) -> Edit:
    """An edit that replaces a node with a value on one line."""
    text = inline_text(value, node.source)
    # An empty value stands right after its colon.
    if node.start == node.end:
        text = " " + text
    return Edit(node.span, text)


def nest_under(mapping: Mapping, entry: Entry, key: str) -> Edit:
    """An edit that puts a one-line entry under a new key, where the entry stood."""
    text = entry.span.text
    if mapping.is_flow:
        return Edit(entry.span, f"{key}: {{{text}}}")
    line_break = _line_break_to_column_of(mapping.source, entry.key.start)
    return Edit(entry.span, f"{key}:{line_break}{indent_unit(mapping.source)}{text}")


def add_entries(mapping: Mapping, values: dict[str, Any], first: bool = False) -> Edit:
    """An edit that appends keys to a mapping in a YAML or JSON file. With `first`, they go on top if they can."""
    source = mapping.source
    if mapping.is_flow:
        last_end = mapping.written[-1].end if mapping.written else None
        return _add_to_flow(mapping, values, last_end)
    lines = block_lines(values, source)
    line_break = _line_break_to_column_of(source, mapping.start)
    if first and not source.line_before(mapping.start).strip(" -"):
        text = "".join(line + line_break for line in lines)
        return Edit(source.span(mapping.start, mapping.start), text)
    return _add_lines(source, mapping.end, lines, line_break)


def add_items(sequence: Sequence, values: list[Any]) -> Edit:
    """An edit that appends items to a list."""
    source = sequence.source
    if sequence.is_flow:
        # An item that is an alias has its anchor's span, which lies above.
        ends = [item.end for item in sequence.items if item.start > sequence.start]
        return _add_to_flow(sequence, values, max(ends, default=None))
    dash = source.text.find("-", source.line_start(sequence.start))
    return _add_lines(source, sequence.end, block_lines(values, source), _line_break_to_column_of(source, dash))


def indent_unit(source: Source) -> str:
    """One level of a file's indentation, going by its first nested block."""
    match = _FIRST_INDENT_STEP.search(source.text)
    if match is None:
        return "  "
    return match["step"]


def inline_text(value: Any, source: Source) -> str:
    """A value as it is written on one line, in the language of the file."""
    if source.path.suffix in (".json", ".toml"):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict):
        entries = [f"{inline_text(key, source)}: {inline_text(item, source)}" for key, item in value.items()]
        return "{" + ", ".join(entries) + "}"
    if isinstance(value, list):
        items = [inline_text(item, source) for item in value]
        return "[" + ", ".join(items) + "]"
    if isinstance(value, str):
        return written_string(value)
    return json.dumps(value)


def block_lines(value: Any, source: Source) -> list[str]:
    """A value as the lines of a YAML block that starts in column 0."""
    if not _needs_block(value):
        return [inline_text(value, source)]
    lines = []
    if isinstance(value, list):
        for item in value:
            first_line, *other_lines = block_lines(item, source)
            lines.append(f"- {first_line}")
            lines += [f"  {line}" for line in other_lines]
        return lines
    for key, item in value.items():
        if _needs_block(item):
            indent = indent_unit(source)
            lines.append(f"{inline_text(key, source)}:")
            lines += [indent + line for line in block_lines(item, source)]
        else:
            lines.append(f"{inline_text(key, source)}: {inline_text(item, source)}")
    return lines


def escape_for_quotes(text: str, quote: str) -> str:
    """`text` as it must be written between the given quotes."""
    if quote.startswith('"'):
        return json.dumps(text, ensure_ascii=False)[1:-1]
    if quote == "'":
        return text.replace("'", "''")
    return text


def _needs_block(value: Any) -> bool:
    return isinstance(value, dict | list) and len(value) > 0


def _span_to_remove(mapping: Mapping, index: int, entry: Entry) -> Span:
    """An entry's lines if it starts one, and otherwise the entry with the separator on one side."""
    source = mapping.source
    start = entry.key.start
    if not mapping.is_flow and not source.line_before(start).strip():
        return source.span(source.line_start(start), source.next_line_start(entry.end))
    if index + 1 < len(mapping.written):
        return source.span(start, mapping.written[index + 1].key.start)
    return source.span(mapping.written[index - 1].end, entry.end)


def _line_break_to_column_of(source: Source, offset: int) -> str:
    return source.newline + " " * source.column_of(offset)


def _add_lines(source: Source, offset: int, lines: list[str], line_break: str) -> Edit:
    """An edit that adds lines under the one that holds an offset."""
    end = source.line_end(offset)
    text = "".join(line_break + line for line in lines)
    return Edit(source.span(end, end), text)


def _add_to_flow(collection: Node, values: dict[str, Any] | list[Any], last_end: int | None) -> Edit:
    """An edit that adds to a collection in brackets, after what ends at `last_end`, which is None if it is empty."""
    source = collection.source
    without_brackets = inline_text(values, source)[1:-1]
    if last_end is None:
        after_bracket = collection.start + 1
        return Edit(source.span(after_bracket, after_bracket), without_brackets)
    return Edit(source.span(last_end, last_end), f", {without_brackets}")
