"""Understanding broken YAML: split it by indentation, and let the parser read each part that it can."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from . import limits
from .brackets import closers
from .source import Span
from .tree import ABSENT, Collection, Entry, Mapping, Node, Scalar, Sequence
from .yaml_builder import Builder, Rejected

_CONTENT_LINE = re.compile(r"(?<![^\r\n])(?!(?:---|\.\.\.)(?!\S))([ \t]*)[^\s#]")
_DASH = re.compile(r"-(?:\s|\Z)")
_GAP = re.compile(r"(?:\s+|#[^\r\n]*)*+")
_KEY = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s#].*?)\s*:(?=\s|\Z)""")
_LONE_PREFIX = re.compile(r"\n *+(?=[|>?!&])(?:(?:[|>?][-+\d]*+|[!&]\S*+) *+)++(?![^#\n])")


def has_lone_prefix(text: str) -> bool:
    """Whether a `|`, `?`, tag or anchor has a line to itself. That is valid, but a split by indentation cuts it off."""
    # A pattern that starts with one fixed character is searched twenty times faster.
    return _LONE_PREFIX.search("\n" + text.replace("\r", "\n")) is not None


def outdented(nodes: list[Node]) -> Iterator[Node]:
    """Quoted and bracketed values that go on at or left of the indentation of their key, as if they had ended."""
    for node in nodes:
        if node.quote in ("'", '"') if type(node) is Scalar else isinstance(node, Collection) and node.is_flow:
            text = node.source.text
            if (line := _CONTENT_LINE.search(text, node.start + 1, node.end)) is not None:
                head = text[node.source.line_start(node.start) : node.start]
                lines = _CONTENT_LINE.finditer(text, line.start(), node.end)
                if any(len(one[1]) <= len(head) - len(head.lstrip(" -")) and one[0][-1] not in "]}" for one in lines):
                    yield node


class _GivenUp(Exception):
    """So much is broken that the file gets its syntax error and no more."""


class Recovery:
    def __init__(self, builder: Builder, rejected: Rejected) -> None:
        self.builder, self.source, self.text = builder, builder.source, builder.source.text
        self.failure = rejected.offset
        # What ends on the line of the failure may be an open quote that ran into the next one.
        above = self.source.line_start(rejected.offset)
        self.sound = [node for node in outdented(rejected.read) if node.end < above]
        self.damage: list[Span] = []

    def document(self, start: int, end: int, depth: int) -> Node:
        first = _CONTENT_LINE.search(self.text, start, end)
        before = self.builder.checkpoint()
        try:
            return self._block(first.end(1), end, depth) if first else ABSENT
        except _GivenUp:
            self.builder.roll_back(before)
            self.damage.append(self.source.span(start, end))
            return ABSENT

    def _block(self, start: int, end: int, depth: int) -> Node:
        """The value whose first character is at `start`."""
        if depth >= limits.MAX_NESTING:
            raise limits.LimitExceeded(limits.TOO_DEEP, start)
        is_sequence = _DASH.match(self.text, start, end) is not None
        if self.text[start] in "[{":
            return self._repaired(start, end, depth)
        column, starts = self._column(start), [start]
        for line in _CONTENT_LINE.finditer(self.text, start + 1, end):
            under_a_key = not is_sequence and _DASH.match(self.text, line.end(1), end)
            if len(line[1].expandtabs()) <= column and not under_a_key and line[0][-1] not in "]}":
                starts += [] if any(node.start < line.start() < node.end for node in self.sound) else [line.end(1)]
        parts = [(first, self.source.line_start(after)) for first, after in pairwise(starts)] + [(starts[-1], end)]
        if is_sequence:
            items = [item for part in parts for item in self._items(*part, depth)]
            # An item that is an alias has its anchor's span, which lies above.
            ends = [node.end for node in (*items, *self.builder.aliases[-1:])]
            return Sequence(self.source, start, max([start, *ends]), items)
        if len(parts) == 1 and depth and not _KEY.match(self.text, start, self.source.line_end(start)):
            return self._repaired(start, end, depth)
        entries = [entry for part in parts for entry in self._entries(*part, depth)]
        if entries and self.text[start] in "&!":
            # As in valid text, a mapping starts after the anchor or tag of its first key.
            start = entries[0].key.start
        mapping = Mapping(self.source, start, entries[-1].end if entries else start, entries)
        self.builder.nodes.append(mapping)
        self.builder.settle(mapping)
        return mapping

    def _items(self, start: int, end: int, depth: int) -> list[Node]:
        if not _DASH.match(self.text, start, end):
            self._mark(start, end)
            return []
        if not start <= self.failure < end and (parsed := self._attempt(start, end, depth)) is not None:
            return parsed.elements()
        inner = self._skip_gap(start + 1, end)
        return [self._block(inner, end, depth + 1) if inner < end else Scalar(self.source, start + 1, start + 1, None)]

    def _entries(self, start: int, end: int, depth: int) -> list[Entry]:
        parsed = None if start <= self.failure < end else self._attempt(start, end, depth)
        if parsed is None:
            parsed = self._opened_entry(start, end, depth)
        if parsed is None:
            parsed = self._repaired(start, end, depth)
        if isinstance(parsed, Scalar) and parsed is not ABSENT:
            self._mark(start, end)
            return [Entry(parsed, Scalar(self.source, parsed.end, parsed.end, None))]
        return parsed.written if isinstance(parsed, Mapping) else []

    def _opened_entry(self, start: int, end: int, depth: int) -> Mapping | None:
        """A `key:` line with a block under it, the block read part by part."""
        head_end = min(self.source.line_end(start), end)
        inner, before = self._skip_gap(head_end, end), self.builder.checkpoint()
        head = self._attempt(start, head_end, depth) if inner < end else None
        entry = head.written[0] if isinstance(head, Mapping) and len(head.written) == 1 else None
        if entry is None or entry.alias or entry.value.start != entry.value.end or not isinstance(head, Mapping):
            self.builder.roll_back(before)
            return None
        anchors = [anchor for anchor in self.builder.anchors.values() if anchor.target is entry.value]
        entry.value = self._block(inner, end, depth + 1)
        for anchor in anchors:
            anchor.target = entry.value
        return head

    def _repaired(self, start: int, end: int, depth: int) -> Node:
        """As much as parses once quotes and brackets are closed: everything, the first line, or the key."""
        end = start + len(self.text[start:end].rstrip())
        line_end = min(self.source.line_end(start), end)
        key = _KEY.match(self.text, start, line_end)
        self._mark(start, end)
        for stop in dict.fromkeys([end, line_end, key.end() if key else line_end]):
            closing = closers(self.text[start:stop])
            # Brackets go on a line of their own, in case the text ends in a comment.
            closing = closing if closing[:1] in "\"'" else "\n" + closing
            first = len(self.builder.nodes)
            if (parsed := self._attempt(start, stop, depth, closing)) is not None:
                for node in self.builder.nodes[first:]:
                    node.start, node.end = min(node.start, stop), min(node.end, stop)
                return parsed
        return ABSENT

    def _attempt(self, start: int, end: int, depth: int, closing: str = "") -> Node | None:
        column = self.source.column_of(start)
        try:
            parsed = self.builder.parse(" " * column + self.text[start:end] + closing, start - column, depth)
        except Rejected:
            return None
        # A part that is an alias alone stands for lines above, which are in the tree already.
        return ABSENT if parsed.start < start else parsed

    def _column(self, offset: int) -> int:
        return len(self.text[self.source.line_start(offset) : offset].expandtabs())

    def _skip_gap(self, start: int, end: int) -> int:
        gap = _GAP.match(self.text, start, end)
        return gap.end() if gap else start

    def _mark(self, start: int, end: int) -> None:
        if len(self.damage) == limits.MAX_BROKEN_PARTS:
            raise _GivenUp
        self.damage.append(self.source.span(start, start + len(self.text[start:end].rstrip())))
