"""The text that a completion inserts, so that accepting it leaves a valid, well-indented file."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from agent_config_ls.model.findings import Edit
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.symbols import Reference
from agent_config_ls.model.writing import escape_for_quotes, indent_unit, inline_text
from agent_config_ls.syntax.brackets import unclosed
from agent_config_ls.syntax.document import Language, LocatedScalar
from agent_config_ls.syntax.json_comments import without_comments
from agent_config_ls.syntax.source import Source, Span
from agent_config_ls.syntax.tree import Collection, Scalar
from agent_config_ls.syntax.yaml_scalars import written_string

from .probe import Probe
from .snippets import with_choices, with_placeholder

_NEXT_CHARACTER = re.compile(r"\s*(.?)")
_EMPTY_VALUES = {"string": '""', "array": "[]", "object": "{}", "boolean": "false", "integer": "0", "number": "0"}


class Insertion(NamedTuple):
    """`text` replaces the original file from `start` to `end`. The range `selected` of it is then selected.

    `filter_text` is what the editor matches against the replaced text. `comma_at` is where to add a missing comma.
    `snippet` is the same text for an editor that takes snippets, if that differs. `other_edits` go with it.
    """

    start: int
    end: int
    text: str
    filter_text: str
    selected: tuple[int, int] | None = None
    comma_at: int | None = None
    snippet: str | None = None
    other_edits: tuple[Edit, ...] = ()

    @property
    def awaits_value(self) -> bool:
        """Whether this is a key, and leaves the cursor where its value or its first item is to be typed."""
        if self.selected is None:
            return self.text.endswith((": ", "- "))
        return self.selected[0] == self.selected[1]


@dataclass(frozen=True)
class Inserter:
    """Makes insertions into the original `source`, for scalars and references that were found in the probe's tree."""

    source: Source
    language: Language
    probe: Probe
    may_span_lines: bool

    def name(self, reference: Reference, located: LocatedScalar | None, name: str) -> Insertion:
        """The insertion of a name for a reference, which may be a key, a value or a part of one."""
        scalar = reference.scalar
        if located is not None and located.is_key and reference.part is None:
            return self.key(located, name, None)
        if located is not None and reference.span == scalar.inner_span:
            return self.value(located, name)
        start, end = self._original_range(reference.span)
        text = escape_for_quotes(name, scalar)
        if scalar.quote and reference.span.end == scalar.inner_span.end:
            text += self._missing_quote(end)
        return Insertion(start, end, text, name)

    def raw_text(self, span: Span, text: str) -> Insertion:
        """The insertion of a text as it is."""
        start, end = self._original_range(span)
        return Insertion(start, end, text, text)

    def value(self, located: LocatedScalar, value: Any) -> Insertion:
        """The insertion of a value, in the quotes that the user began or else in those that it needs."""
        quote = self._typed_quote(located.scalar)
        if quote and isinstance(value, str):
            return self._inside_quotes(located.scalar, value, quote)
        start, end = self._original_range(located.scalar.span)
        is_text = isinstance(value, str)
        written = written_string(value) if is_text and self.language == "yaml" else _json(value)
        filter_text = value if is_text else written
        text = self.probe.prefix + written + self.probe.suffix + self._comma_after(end)
        comma, comma_at = self._comma_before(start)
        return Insertion(start, end, comma + text, quote + filter_text, comma_at=comma_at)

    def mapping(self, located: LocatedScalar, name: str, mapping: dict[str, Any]) -> Insertion:
        """The insertion of a small YAML mapping as a list item, for the user who types a name."""
        start, end = self._original_range(located.scalar.span)
        written = inline_text(mapping, self.source)
        if isinstance(located.parent, Collection) and not located.parent.is_flow and len(mapping) == 1:
            written = written.removeprefix("{").removesuffix("}")
        text = self.probe.prefix + written + self.probe.suffix
        return Insertion(start, end, text, self._typed_quote(located.scalar) + name)

    def original_edit(self, edit: Edit) -> Edit | None:
        """An edit of the probe as one of the original text, or None if it touches the cursor's line."""
        start = edit.span.start
        end = edit.span.end
        if end > self.source.line_start(self.probe.start):
            growth = len(self.probe.text) - len(self.source.text)
            start -= growth
            end -= growth
            if start <= self.source.line_end(self.probe.start):
                return None
        return Edit(self.source.span(start, end), edit.text)

    def key(self, located: LocatedScalar, name: str, schema: Schema | None) -> Insertion:
        """The insertion of a key, with what must follow it unless that is written already."""
        start, end = self._original_range(located.scalar.span)
        insertion = Insertion(start, end, self._written_key(name), self._typed_quote(located.scalar) + name)
        rest_of_line = self._code[end : self.source.line_end(end)].lstrip()
        after_key = ("=", ".", "]") if self.language == "toml" else (":",)
        if rest_of_line.startswith(after_key):
            return insertion

        value_type = _first_type(schema)
        if self.language == "yaml":
            ending = self._yaml_key_ending(located, value_type, start, rest_of_line)
            return insertion._replace(text=self.probe.prefix + insertion.text + ending)
        if self.language == "toml" and self.source.line_before(start).strip() == "[":
            return insertion._replace(text=f"{name}]")
        if self.language == "toml" and value_type == "object":
            return insertion._replace(text=f"[{name}]")
        return self._with_placeholder_value(insertion, schema)

    def can_start_mapping(self, located: LocatedScalar) -> bool:
        """Whether a list item, so far one word, may become the first key of a mapping."""
        is_block_item = isinstance(located.parent, Collection) and not located.parent.is_flow
        return self.language == "yaml" and is_block_item and not located.scalar.quote

    @property
    def _is_json(self) -> bool:
        return self.language in ("json", "jsonc")

    @cached_property
    def _code(self) -> str:
        """The original text, with JSONC's comments left blank."""
        if self.language == "jsonc":
            return without_comments(self.source.text)
        return self.source.text

    def _inside_quotes(self, scalar: Scalar, value: str, quote: str) -> Insertion:
        start, end = self._original_range(scalar.inner_span)
        escaped = escape_for_quotes(value, scalar)
        missing_quote = self._missing_quote(end)
        comma_at = self._missing_comma_at(start - len(quote))
        string_end = end if missing_quote else end + len(quote)
        if self._comma_after(string_end):
            # The comma goes after the closing quote, so that quote is replaced too.
            return Insertion(start, string_end, f"{escaped}{quote},", value, comma_at=comma_at)
        return Insertion(start, end, escaped + missing_quote, value, comma_at=comma_at)

    def _written_key(self, name: str) -> str:
        if self._is_json:
            return _json(name)
        if self.language == "yaml":
            return inline_text(name, self.source)
        return name

    def _yaml_key_ending(self, located: LocatedScalar, value_type: str, key_start: int, rest_of_line: str) -> str:
        """The colon after a key, and for a block mapping or list the start of the line under it."""
        is_in_flow = isinstance(located.parent, Collection) and located.parent.is_flow
        if value_type not in ("object", "array") or is_in_flow:
            return ": "
        if rest_of_line or not self.may_span_lines:
            return ":"
        key_column = self.source.column_of(key_start) + len(self.probe.prefix)
        ending = ":" + self.source.newline + " " * key_column + indent_unit(self.source)
        if value_type == "array":
            ending += "- "
        return ending

    def _with_placeholder_value(self, key: Insertion, schema: Schema | None) -> Insertion:
        """The insertion of a JSON or TOML key, extended by a value that is selected for typing over."""
        value = _placeholder_value(schema)
        separator = " = " if self.language == "toml" else ": "
        comma, comma_at = self._comma_before(key.start)
        before = comma + key.text + separator
        after = self._comma_after(key.end)
        if self.probe.inserted.startswith("{"):
            # The file is empty, so it needs its braces too.
            before = "{" + before
            after = "}"
        selected_start = len(before)
        selected_end = len(before) + len(value)
        if value[0] in '"[{':
            selected_start += 1
            selected_end -= 1
        text = before + value + after
        snippet = with_placeholder(text, selected_start, selected_end)
        # An editor would filter a list of completions by the placeholder, so the choices are in the snippet.
        choices = _written_choices(schema, value)
        if len(choices) > 1 and selected_start < selected_end:
            snippet = with_choices(text, len(before), len(before) + len(value), choices)
        return key._replace(text=text, selected=(selected_start, selected_end), comma_at=comma_at, snippet=snippet)

    def _original_range(self, span: Span) -> tuple[int, int]:
        """A span of the probe as offsets in the original text, cut to the cursor's line as an editor requires."""
        cursor = self.probe.start
        start = max(self.probe.original_offset(span.start), self.source.line_start(cursor))
        end = min(self.probe.original_offset(span.end), self.source.line_end(cursor))
        return start, end

    def _typed_quote(self, scalar: Scalar) -> str:
        """A scalar's opening quote if the user typed it, and an empty string if the probe added it."""
        return scalar.quote if scalar.start < self.probe.start else ""

    def _missing_quote(self, end: int) -> str:
        """The quote that closes a string that is open at an offset and stays open to the end of its line."""
        line = self.source.rest_of_line(self.source.line_start(end))
        openings = unclosed(self._code[line.start : line.end], self.language)
        if not openings:
            return ""
        innermost = openings[0]
        if innermost.closer not in "\"'" or line.start + innermost.offset > end:
            return ""
        return innermost.closer

    def _comma_after(self, end: int) -> str:
        """A comma if JSON needs one after a value that ends at an offset, and otherwise an empty string."""
        if not self._is_json:
            return ""
        following = _NEXT_CHARACTER.match(self._code, end)
        if following is None or following[1] in ("", ",", "]", "}"):
            return ""
        return ","

    def _comma_before(self, start: int) -> tuple[str, int | None]:
        """A comma that JSON lacks before an insertion: as the start of its text, or else as its `comma_at`."""
        comma_at = self._missing_comma_at(start)
        if comma_at == start:
            # The protocol forbids a second edit at the very place of the first.
            return ", ", None
        return "", comma_at

    def _missing_comma_at(self, start: int) -> int | None:
        """The offset at which JSON lacks a comma before a value that starts at an offset, or None."""
        if not self._is_json:
            return None
        before = self._code[:start].rstrip()
        if not before or before[-1] in ",:[{":
            return None
        return len(before)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _first_type(schema: Schema | None) -> str:
    if schema is None or not schema.types:
        return ""
    return schema.types[0]


def _written_choices(schema: Schema | None, first: str) -> tuple[str, ...]:
    """The value `first` and a schema's other choices, as JSON."""
    choices = [] if schema is None else [_json(choice) for choice in schema.choices if choice is not None]
    return tuple(dict.fromkeys([first, *choices]))


def _placeholder_value(schema: Schema | None) -> str:
    """A value that keeps the file valid until the user types their own."""
    if schema is not None:
        value = schema.raw.get("default")
        if value is None and schema.choices:
            value = schema.choices[0]
        if isinstance(value, str | int | float):
            return _json(value)
    return _EMPTY_VALUES.get(_first_type(schema), '""')
