"""Edits that keep a file's own quotes, indentation and line ends."""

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
_FIRST_STEP = re.compile(r"^( *)[^\s#-][^\r\n]*:[ \t]*\r?\n(?:[ \t]*(?:#[^\r\n]*)?\r?\n)*\1( +)\S", re.M)


def indent_unit(source: Source) -> str:
    found = _FIRST_STEP.search(source.text)
    return found[2] if found else "  "


def inline_text(value: Any, source: Source) -> str:
    """A value on one line, in the language of the file."""
    if source.path.suffix in (".json", ".toml"):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict):
        return (
            "{"
            + ", ".join(f"{inline_text(key, source)}: {inline_text(item, source)}" for key, item in value.items())
            + "}"
        )
    if isinstance(value, list):
        return "[" + ", ".join(inline_text(item, source) for item in value) + "]"
    return written_string(value) if isinstance(value, str) else json.dumps(value)


def escape_for_quotes(text: str, quote: str) -> str:
    """`text` as it must be written between the given quotes."""
    if quote.startswith('"'):
        return json.dumps(text, ensure_ascii=False)[1:-1]
    return text.replace("'", "''") if quote == "'" else text


def set_text(scalar: Scalar, text: str, part: tuple[int, int] | None = None) -> Edit:
    """Replace a string, or a part of it."""
    if part is not None:
        return Edit(scalar.span_of(*part), escape_for_quotes(text, scalar.quote))
    if not scalar.quote and scalar.source.path.suffix == ".toml":
        return Edit(scalar.span, text)
    if scalar.quote and not scalar.is_block:
        return Edit(scalar.inner_span, escape_for_quotes(text, scalar.quote))
    return set_value(scalar, text)


def set_value(node: Node, value: Any) -> Edit:
    gap = " " if node.start == node.end else ""
    return Edit(node.span, gap + inline_text(value, node.source))


def change_to(scalar: Scalar, text: str, part: tuple[int, int] | None = None) -> Fix:
    return Fix(f"Change to {code(text)}", (set_text(scalar, text, part),))


def quote_fix(scalar: Scalar) -> Fix:
    written = scalar.span.text
    return Fix(f"Quote {code(written)}", (Edit(scalar.span, json.dumps(written, ensure_ascii=False)),), is_safe=True)


def double_braces(text: Scalar, stray: list[Braces]) -> tuple[Fix, ...]:
    """A fix that makes braces in a format string literal, if each can be found. A placeholder inside them stays one."""
    found = (brace for one in stray for brace in _PLACEHOLDER_OR_BRACE.finditer(text.value, one.start, one.end))
    offsets = [brace.start() for brace in found if len(brace[0]) == 1]
    spans = [text.span_of(offset, offset + 1) for offset in offsets]
    if any(span.text not in ("{", "}") for span in spans):
        return ()
    return (Fix("Double the braces", tuple(Edit(span, span.text * 2) for span in spans)),)


def nest_under(mapping: Mapping, entry: Entry, key: str) -> Edit:
    """Put a one-line entry under a new key, in its place."""
    source, text = mapping.source, entry.span.text
    if mapping.is_flow:
        return Edit(entry.span, f"{key}: {{{text}}}")
    return Edit(entry.span, f"{key}:{_margin(source, entry.key.start)}{indent_unit(source)}{text}")


def add_entries(mapping: Mapping, values: dict[str, Any], first: bool = False) -> Edit:
    """Add keys to a mapping as it is written in a YAML or JSON file."""
    source = mapping.source
    if mapping.is_flow:
        ends = [entry.end for entry in mapping.written]
        return _add_to_flow(mapping, inline_text(values, source)[1:-1], ends[-1] if ends else None)
    lines, margin = block_lines(values, source), _margin(source, mapping.start)
    if first and not source.text[source.line_start(mapping.start) : mapping.start].strip(" -"):
        return Edit(source.span(mapping.start, mapping.start), "".join(line + margin for line in lines))
    return _add_lines(source, mapping.end, lines, margin)


def add_items(sequence: Sequence, values: list[Any]) -> Edit:
    source = sequence.source
    if sequence.is_flow:
        ends = [item.end for item in sequence.items if item.start > sequence.start]
        return _add_to_flow(sequence, inline_text(values, source)[1:-1], max(ends, default=None))
    dash = source.text.find("-", source.line_start(sequence.start))
    return _add_lines(source, sequence.end, block_lines(values, source), _margin(source, dash))


def remove_entry(mapping: Mapping, entry: Entry) -> tuple[Fix, ...]:
    """A fix that deletes a key, if the mapping has others and no anchor is lost with it."""
    source, written = mapping.source, mapping.written
    # Removing a key that overrides one from `<<` would only bring that one to light.
    index = next(
        (index for index, other in enumerate(written) if other.key is entry.key and not entry.overridden), None
    )
    if index is None or len(written) < 2 or source.path.suffix == ".toml" or re.search(r"\s&\w", entry.span.text):
        return ()
    start, end = entry.key.start, entry.end
    if not mapping.is_flow and not source.text[source.line_start(start) : start].strip():
        span = source.span(source.line_start(start), source.next_line_start(end))
    elif index + 1 < len(written):
        span = source.span(start, written[index + 1].key.start)
    else:
        span = source.span(written[index - 1].end, end)
    return (Fix(f"Remove {code(entry.name)}", (Edit(span, ""),)),)


def block_lines(value: Any, source: Source) -> list[str]:
    """The lines of a YAML block, from column 0."""
    if not value or not isinstance(value, dict | list):
        return [inline_text(value, source)]
    lines = []
    if isinstance(value, list):
        for item in value:
            head, *rest = block_lines(item, source)
            lines += [f"- {head}", *(f"  {line}" for line in rest)]
        return lines
    for key, item in value.items():
        if item and isinstance(item, dict | list):
            lines += [
                f"{inline_text(key, source)}:",
                *(indent_unit(source) + line for line in block_lines(item, source)),
            ]
        else:
            lines.append(f"{inline_text(key, source)}: {inline_text(item, source)}")
    return lines


def _margin(source: Source, offset: int) -> str:
    return source.newline + " " * source.column_of(offset)


def _add_lines(source: Source, after: int, lines: list[str], margin: str) -> Edit:
    end = source.line_end(after)
    return Edit(source.span(end, end), "".join(margin + line for line in lines))


def _add_to_flow(collection: Node, text: str, last_end: int | None) -> Edit:
    if last_end is None:
        return Edit(Span(collection.source, collection.start + 1, collection.start + 1), text)
    return Edit(Span(collection.source, last_end, last_end), f", {text}")
