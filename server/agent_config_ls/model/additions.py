"""Edits that add keys to a mapping or items to a list, in the style of what is there."""

from __future__ import annotations

import re
from typing import Any

from agent_config_ls.syntax.source import Source, Span
from agent_config_ls.syntax.tree import Collection, Entry, Mapping, Node, Scalar, Sequence

from .changes import Addition, Removal
from .findings import Edit
from .json_editing import append_after, is_json
from .writing import block_lines, indent_unit, indented, inline_text

# The start of a block scalar, such as `|`, `>+` or `|2-`.
_BLOCK_HEADER = re.compile(r"[|>][-+\d]*")


def add_entries(mapping: Mapping, values: dict[str, Any], first: bool = False) -> Edit:
    """An edit that appends keys to a mapping in a YAML or JSON file. With `first`, they go on top if they can."""
    source = mapping.source
    column = source.column_of(mapping.start)
    if mapping.is_flow:
        last = source.span(mapping.written[-1].key.start, mapping.written[-1].end) if mapping.written else None
        edit = _add_to_flow(mapping, values, last)
    elif first and not source.line_before(mapping.start).strip(" -"):
        text = "".join(line + source.newline + " " * column for line in block_lines(values, source))
        edit = Edit(source.span(mapping.start, mapping.start), text)
    else:
        edit = _add_to_block(mapping, values, _column_of_keys(mapping))
    return edit._replace(changes=(Addition(mapping.span, values),))


def fill_empty_file(source: Source, root: Node, values: dict[str, Any]) -> Edit:
    """An edit that writes the first keys of a YAML file that has no value, under any comments."""
    text = "".join(line + source.newline for line in block_lines(values, source))
    end = len(source.text)
    if source.line_before(end):
        text = source.newline + text
    return Edit(source.span(end, end), text, (Addition(source.span(root.start, root.end), values),))


def add_items(sequence: Sequence, values: list[Any]) -> Edit:
    """An edit that appends items to a list."""
    source = sequence.source
    if sequence.is_flow:
        last = _last_item(sequence).span if sequence.items else None
        edit = _add_to_flow(sequence, values, last)
    else:
        dash = source.text.find("-", source.line_start(sequence.start))
        edit = _add_to_block(sequence, values, source.column_of(dash))
    return edit._replace(changes=(Addition(sequence.span, values),))


def nest_under(mapping: Mapping, entry: Entry, key: str) -> Edit:
    """An edit that puts a one-line entry under a new key, where the entry stood."""
    source = mapping.source
    changes = (Removal(entry.key.span), Addition(mapping.span, {key: {entry.name: entry.value.plain()}}))
    if mapping.is_flow:
        return Edit(entry.span, f"{key}: {{{entry.span.text}}}", changes)
    indentation = " " * source.column_of(entry.key.start) + indent_unit(source)
    return Edit(entry.span, f"{key}:{source.newline}{indentation}{entry.span.text}", changes)


def _column_of_keys(mapping: Mapping) -> int:
    """The column of a block mapping's keys. The first may stand after an anchor or a tag."""
    line_before = mapping.source.line_before(mapping.start)
    return len(line_before) - len(line_before.lstrip(" -"))


def _last_item(sequence: Sequence) -> Node:
    """A list's last item as it is written, which may be an alias."""
    last_index = len(sequence.items) - 1
    return sequence.aliases.get(last_index, sequence.items[last_index])


def _last_written(node: Node) -> Node:
    """The node with which a block's text ends."""
    if isinstance(node, Mapping) and node.written and not node.is_flow:
        entry = node.written[-1]
        return entry.alias or _last_written(entry.value)
    if isinstance(node, Sequence) and node.items and not node.is_flow:
        return _last_written(_last_item(node))
    return node


def _add_to_flow(collection: Node, values: dict[str, Any] | list[Any], last: Span | None) -> Edit:
    """An edit that adds to a collection in brackets, after its `last` entry or item, which is None if it is empty."""
    source = collection.source
    parts = _without_brackets(values, source)
    if last is None:
        after_bracket = collection.start + 1
        return Edit(source.span(after_bracket, after_bracket), ", ".join(parts))
    if is_json(source):
        return append_after(last, parts)
    return Edit(source.span(last.end, last.end), ", " + ", ".join(parts))


def _without_brackets(values: dict[str, Any] | list[Any], source: Source) -> list[str]:
    """The text of each entry or item."""
    if isinstance(values, list):
        return [inline_text(item, source) for item in values]
    return [f"{inline_text(key, source)}: {inline_text(value, source)}" for key, value in values.items()]


def _add_to_block(collection: Collection, values: dict[str, Any] | list[Any], column: int) -> Edit:
    """An edit that adds lines under a block's last."""
    source = collection.source
    last = _last_written(collection)
    end = source.line_end(collection.end)
    if isinstance(last, Scalar) and last.is_block:
        end = _end_of_last_line(last)

    lines = indented(block_lines(values, source), " " * column)
    text = "".join(source.newline + line for line in lines)
    if end < len(source.text):
        return Edit(source.span(end, end), text)

    # The file has no last newline. A block scalar at its end has none either, and must not gain or lose one.
    if _has_block_scalar(lines):
        text += source.newline
    if isinstance(last, Scalar) and last.is_block:
        return _strip_and_append(source, last, text)
    return Edit(source.span(end, end), text)


def _end_of_last_line(block: Scalar) -> int:
    """Where the last line of a block scalar's value ends. That may be a blank line, as after `|+`."""
    source = block.source
    value = str(block.value)
    text = value.rstrip()
    # The last line break of the value ends a line, and each one before it starts one.
    blank_lines = value[len(text) :].removesuffix("\n").count("\n")
    if value and not text:
        blank_lines += 1
    end = source.line_end(block.end)
    for _ in range(blank_lines):
        end = source.line_end(source.next_line_start(end))
    return end


def _has_block_scalar(lines: list[str]) -> bool:
    return any(line.endswith(": |") for line in lines)


def _strip_and_append(source: Source, block: Scalar, text: str) -> Edit:
    """An edit that appends text to a file, and gives the block scalar at its end a `-`."""
    header = _BLOCK_HEADER.match(source.text, block.start)
    end = len(source.text)
    if header is None or "-" in header[0]:
        return Edit(source.span(end, end), text)
    stripping_header = header[0].replace("+", "") + "-"
    return Edit(source.span(block.start, end), stripping_header + source.text[header.end() :] + text)
