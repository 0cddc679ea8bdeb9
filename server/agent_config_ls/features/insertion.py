"""The text that a completion inserts, so that accepting it leaves a valid, well-indented file."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from agent_config_ls.model.editing import escape_for_quotes, indent_unit, inline_text
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.symbols import Reference
from agent_config_ls.syntax.brackets import unclosed
from agent_config_ls.syntax.source import Source, Span
from agent_config_ls.syntax.tree import Collection, Language, LocatedScalar, Scalar
from agent_config_ls.syntax.yaml_scalars import written_string

from .probe import Probe

_NEXT_CHARACTER = re.compile(r"\s*(.?)")
_EMPTY_VALUES = {"string": '""', "array": "[]", "object": "{}", "boolean": "false", "integer": "0", "number": "0"}


class Insertion(NamedTuple):
    """`text` replaces the real file from `start` to `end`, then the part `selected` of it is selected.

    `typed_as` is what the editor must match against the replaced text. `comma_at` is where a comma is lacking.
    """

    start: int
    end: int
    text: str
    typed_as: str
    selected: tuple[int, int] | None = None
    comma_at: int | None = None


@dataclass(frozen=True)
class Site:
    """The real file, and the probe in whose tree the spots and references were found."""

    source: Source
    language: Language
    probe: Probe
    may_span_lines: bool

    def name(self, reference: Reference, spot: LocatedScalar | None, name: str) -> Insertion:
        scalar = reference.scalar
        if spot and spot.is_key and reference.part is None:
            return self.key(spot, name, None)
        if spot and reference.span == scalar.inner_span:
            return self.value(spot, name)
        start, end = self._real(reference.span)
        closing = self._missing_quote(end) if reference.span.end == scalar.inner_span.end and scalar.quote else ""
        return Insertion(start, end, escape_for_quotes(name, scalar.quote) + closing, name)

    def part(self, span: Span, text: str) -> Insertion:
        return Insertion(*self._real(span), text, text)

    def value(self, spot: LocatedScalar, value: Any) -> Insertion:
        scalar = spot.scalar
        start, end = self._real(scalar.span)
        label, quote = str(value), self._typed_quote(scalar)
        if quote and isinstance(value, str):
            start, end = self._real(scalar.inner_span)
            text = escape_for_quotes(value, quote) + self._missing_quote(end)
            closed_at = end if self._missing_quote(end) else end + len(quote)
            if comma := self._comma_after(closed_at):
                text, end = escape_for_quotes(value, quote) + quote + comma, closed_at
            return Insertion(start, end, text, label, comma_at=self._comma_before(start - len(quote)))
        text = written_string(value) if self.language == "yaml" and isinstance(value, str) else _json(value)
        typed_as = quote + (value if isinstance(value, str) else text)
        text = self.probe.lead + text + self.probe.trail + self._comma_after(end)
        return Insertion(start, end, text, typed_as, comma_at=self._comma_before(start))

    def can_start_mapping(self, spot: LocatedScalar) -> bool:
        """Whether a list item, so far one word, may become the first key of a mapping."""
        is_block_item = isinstance(spot.parent, Collection) and not spot.parent.is_flow
        return self.language == "yaml" and is_block_item and not spot.scalar.quote

    def key(self, spot: LocatedScalar, name: str, schema: Schema | None) -> Insertion:
        start, end = self._real(spot.scalar.span)
        written = (
            _json(name)
            if self.language == "json"
            else inline_text(name, self.source)
            if self.language == "yaml"
            else name
        )
        typed_as, rest = (
            self._typed_quote(spot.scalar) + name,
            self.source.text[end : self.source.line_end(end)].lstrip(),
        )
        kind = next(iter(schema.types), "") if schema else ""
        if rest.startswith(("=", ".", "]") if self.language == "toml" else ":"):
            return Insertion(start, end, written, typed_as)
        if self.language == "yaml":
            tail = self._yaml_tail(spot, kind, start, has_rest=bool(rest))
            return Insertion(start, end, self.probe.lead + written + tail, typed_as)
        if self.language == "toml" and self.source.text[self.source.line_start(start) : start].strip() == "[":
            return Insertion(start, end, f"{name}]", typed_as)
        if self.language == "toml" and kind == "object":
            return Insertion(start, end, f"[{name}]", typed_as)
        head, value = f"{written} = " if self.language == "toml" else f"{written}: ", _first_value(schema, kind)
        inside = value[0] in '"[{'
        if self.probe.inserted.startswith("{"):
            head, tail = "{" + head, "}"
        else:
            tail = self._comma_after(end)
        selected = (len(head) + inside, len(head) + len(value) - inside)
        return Insertion(start, end, head + value + tail, typed_as, selected, self._comma_before(start))

    def _yaml_tail(self, spot: LocatedScalar, kind: str, start: int, has_rest: bool) -> str:
        in_flow = isinstance(spot.parent, Collection) and spot.parent.is_flow
        if kind not in ("object", "array") or in_flow:
            return ": "
        if has_rest or not self.may_span_lines:
            return ":"
        margin = " " * (self.source.column_of(start) + len(self.probe.lead)) + indent_unit(self.source)
        return f":{self.source.newline}{margin}" + ("- " if kind == "array" else "")

    def _real(self, span: Span) -> tuple[int, int]:
        """An editor takes only a range within the cursor's line."""
        cursor = self.probe.start
        start, end = self.probe.real(span.start), self.probe.real(span.end)
        return max(start, self.source.line_start(cursor)), min(end, self.source.line_end(cursor))

    def _typed_quote(self, scalar: Scalar) -> str:
        return scalar.quote if scalar.start < self.probe.start else ""

    def _missing_quote(self, end: int) -> str:
        line = self.source.rest_of_line(self.source.line_start(end))
        opened = unclosed(line.text)
        return opened[0][1] if opened and opened[0][1] in "\"'" and line.start + opened[0][0] < end + 1 else ""

    def _comma_after(self, end: int) -> str:
        following = _NEXT_CHARACTER.match(self.source.text, end)
        return "," if self.language == "json" and following and following[1] not in ",]}" else ""

    def _comma_before(self, start: int) -> int | None:
        before = self.source.text[:start].rstrip() if self.language == "json" else ""
        return len(before) if before and before[-1] not in ",:[{" else None


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _first_value(schema: Schema | None, kind: str) -> str:
    """A value that keeps the file valid until the user types their own."""
    default = schema.raw.get("default") if schema else None
    if default is None and schema and schema.choices:
        default = schema.choices[0]
    return _json(default) if isinstance(default, str | int | float) else _EMPTY_VALUES.get(kind, '""')
