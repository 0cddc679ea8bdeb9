"""Understanding broken YAML: split it by indentation, and let the parser read each part that it can."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from . import limits
from .brackets import closers
from .source import Span
from .tree import ABSENT, Collection, Entry, Mapping, Node, Scalar, Sequence
from .yaml_builder import Builder, InvalidYaml
from .yaml_merge_keys import resolve_entries

# The indentation and first character of a line that is not blank, a comment or a document marker.
_CONTENT_LINE = re.compile(r"(?<![^\r\n])(?!(?:---|\.\.\.)(?!\S))(?P<indent>[ \t]*)(?P<first>[^\s#])")
_DASH = re.compile(r"-(?:\s|\Z)")
_SPACE_AND_COMMENTS = re.compile(r"(?:\s+|#[^\r\n]*)*+")
_KEY_AND_COLON = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s#].*?)\s*:(?=\s|\Z)""")
# A pattern that starts with one fixed character, as this does, is searched twenty times faster.
_LONE_PREFIX = re.compile(r"\n *+(?=[|>?!&])(?:(?:[|>?][-+\d]*+|[!&]\S*+) *+)++(?![^#\n])")


def has_lone_prefix(text: str) -> bool:
    """Whether a `|`, `?`, tag or anchor has a line to itself. That is valid, but a split by indentation cuts it off."""
    return _LONE_PREFIX.search("\n" + text.replace("\r", "\n")) is not None


def outdented_values(nodes: list[Node]) -> Iterator[Node]:
    """The quoted and bracketed values that continue on a line no deeper than their key, and so look ended."""
    for node in nodes:
        if type(node) is Scalar:
            is_delimited = node.quote in ("'", '"')
        else:
            is_delimited = isinstance(node, Collection) and node.is_flow
        if is_delimited and _has_outdented_line(node):
            yield node


def _has_outdented_line(node: Node) -> bool:
    text = node.source.text
    second_line = _CONTENT_LINE.search(text, node.start + 1, node.end)
    if second_line is None:
        return False
    before = node.source.line_before(node.start)
    key_column = len(before) - len(before.lstrip(" -"))
    for line in _CONTENT_LINE.finditer(text, second_line.start(), node.end):
        if len(line["indent"]) <= key_column and line["first"] not in "]}":
            return True
    return False


class _TooBroken(Exception):
    """So much is broken that the file gets its syntax error and no tree."""


class Recovery:
    """Builds a tree from text that the parser rejected. `unparsed_spans` collects the parts that are not valid.

    The methods take the offsets of the text to read, and the depth at which its value is nested.
    """

    def __init__(self, builder: Builder, error: InvalidYaml) -> None:
        self.builder = builder
        self.source = builder.source
        self.text = builder.source.text
        self.error_offset = error.offset
        self.unparsed_spans: list[Span] = []
        # A value that ends on the line of the error may be an open quote that ran into the next one.
        error_line_start = self.source.line_start(error.offset)
        self.valid_outdented = [node for node in outdented_values(error.nodes_before) if node.end < error_line_start]

    def root(self, start: int, end: int, depth: int) -> Node:
        """The tree of the text between two offsets, or `ABSENT` if it is empty or too broken."""
        first_line = _CONTENT_LINE.search(self.text, start, end)
        if first_line is None:
            return ABSENT
        checkpoint = self.builder.checkpoint()
        try:
            return self._value(first_line.start("first"), end, depth)
        except _TooBroken:
            self.builder.roll_back(checkpoint)
            self.unparsed_spans.append(self.source.span(start, end))
            return ABSENT

    def _value(self, start: int, end: int, depth: int) -> Node:
        """The value whose first character is at `start`."""
        if depth >= limits.MAX_NESTING:
            raise limits.LimitExceeded(limits.TOO_DEEP, start)
        if self.text[start] in "[{":
            return self._repaired(start, end, depth)
        parts = self._split_block(start, end)
        if _DASH.match(self.text, start, end):
            return self._sequence(parts, depth)
        is_nested_scalar = len(parts) == 1 and depth > 0 and not self._starts_with_key(start)
        if is_nested_scalar:
            return self._repaired(start, end, depth)
        return self._mapping(parts, depth)

    def _split_block(self, start: int, end: int) -> list[tuple[int, int]]:
        """The start and end of each item or entry of a block, going by indentation."""
        is_sequence = _DASH.match(self.text, start, end) is not None
        column = len(self.source.line_before(start).expandtabs())
        starts = [start]
        for line in _CONTENT_LINE.finditer(self.text, start + 1, end):
            if len(line["indent"].expandtabs()) > column or line["first"] in "]}":
                continue
            # The items of a list need not be indented under their key.
            if not is_sequence and _DASH.match(self.text, line.start("first"), end):
                continue
            if any(node.start < line.start() < node.end for node in self.valid_outdented):
                continue
            starts.append(line.start("first"))
        parts = [(part_start, self.source.line_start(following)) for part_start, following in pairwise(starts)]
        parts.append((starts[-1], end))
        return parts

    def _sequence(self, parts: list[tuple[int, int]], depth: int) -> Sequence:
        items = []
        for part_start, part_end in parts:
            items += self._items(part_start, part_end, depth)
        start = parts[0][0]
        ends = [item.end for item in items]
        # An item that is an alias has its anchor's span, which lies above.
        if self.builder.aliases:
            ends.append(self.builder.aliases[-1].end)
        return Sequence(self.source, start, max([start, *ends]), items)

    def _mapping(self, parts: list[tuple[int, int]], depth: int) -> Mapping:
        entries = []
        for part_start, part_end in parts:
            entries += self._entries(part_start, part_end, depth)
        start = parts[0][0]
        mapping = Mapping(self.source, start, start, entries)
        if entries:
            mapping.end = entries[-1].end
            # As in valid text, a mapping starts after the anchor or tag of its first key.
            if self.text[start] in "&!":
                mapping.start = entries[0].key.start
        self.builder.nodes.append(mapping)
        self.builder.errors += resolve_entries(mapping)
        return mapping

    def _items(self, start: int, end: int, depth: int) -> list[Node]:
        """The items in one part of a list."""
        if not _DASH.match(self.text, start, end):
            self._mark_unparsed(start, end)
            return []
        parsed = self._parse_if_intact(start, end, depth)
        if parsed is not None:
            return parsed.elements()
        after_dash = start + 1
        value_start = self._skip_space(after_dash, end)
        if value_start < end:
            return [self._value(value_start, end, depth + 1)]
        return [Scalar(self.source, after_dash, after_dash, None)]

    def _entries(self, start: int, end: int, depth: int) -> list[Entry]:
        """The entries in one part of a mapping. A word with no colon counts as a key with no value."""
        parsed = self._parse_if_intact(start, end, depth)
        if parsed is None:
            parsed = self._key_with_block(start, end, depth)
        if parsed is None:
            parsed = self._repaired(start, end, depth)
        if isinstance(parsed, Mapping):
            return parsed.written
        if isinstance(parsed, Scalar) and parsed is not ABSENT:
            self._mark_unparsed(start, end)
            return [Entry(parsed, Scalar(self.source, parsed.end, parsed.end, None))]
        return []

    def _key_with_block(self, start: int, end: int, depth: int) -> Mapping | None:
        """A mapping of one `key:` line and the recovered block under it, or None if the text has another form."""
        line_end = min(self.source.line_end(start), end)
        block_start = self._skip_space(line_end, end)
        if block_start >= end:
            return None
        checkpoint = self.builder.checkpoint()
        mapping = self._try_parse(start, line_end, depth)
        if not isinstance(mapping, Mapping) or not _is_one_key_without_value(mapping):
            self.builder.roll_back(checkpoint)
            return None
        entry = mapping.written[0]
        anchors = [anchor for anchor in self.builder.anchors.values() if anchor.target is entry.value]
        entry.value = self._value(block_start, end, depth + 1)
        for anchor in anchors:
            anchor.target = entry.value
        return mapping

    def _repaired(self, start: int, end: int, depth: int) -> Node:
        """As much as parses once quotes and brackets are closed: everything, the first line, the key, or `ABSENT`."""
        end = start + len(self.text[start:end].rstrip())
        self._mark_unparsed(start, end)
        line_end = min(self.source.line_end(start), end)
        stops = [end, line_end]
        key = _KEY_AND_COLON.match(self.text, start, line_end)
        if key:
            stops.append(key.end())

        for stop in dict.fromkeys(stops):
            closing = closers(self.text[start:stop])
            # Brackets go on a line of their own, in case the text ends in a comment.
            if closing.startswith(("]", "}")):
                closing = "\n" + closing
            first_new_node = len(self.builder.nodes)
            parsed = self._try_parse(start, stop, depth, closing)
            if parsed is not None:
                for node in self.builder.nodes[first_new_node:]:
                    node.start = min(node.start, stop)
                    node.end = min(node.end, stop)
                return parsed
        return ABSENT

    def _parse_if_intact(self, start: int, end: int, depth: int) -> Node | None:
        """The tree of a part, or None if it holds the parser's error or another one."""
        if start <= self.error_offset < end:
            return None
        return self._try_parse(start, end, depth)

    def _try_parse(self, start: int, end: int, depth: int, closing: str = "") -> Node | None:
        """The tree of a part with `closing` appended, or None if that is not valid."""
        column = self.source.column_of(start)
        text = " " * column + self.text[start:end] + closing
        try:
            parsed = self.builder.parse(text, start - column, depth)
        except InvalidYaml:
            return None
        # A part that is an alias alone stands for lines above, which are in the tree already.
        if parsed.start < start:
            return ABSENT
        return parsed

    def _starts_with_key(self, start: int) -> bool:
        return _KEY_AND_COLON.match(self.text, start, self.source.line_end(start)) is not None

    def _skip_space(self, start: int, end: int) -> int:
        """The first offset from `start` on that is neither white space nor in a comment."""
        space = _SPACE_AND_COMMENTS.match(self.text, start, end)
        if space is None:
            return start
        return space.end()

    def _mark_unparsed(self, start: int, end: int) -> None:
        if len(self.unparsed_spans) == limits.MAX_BROKEN_PARTS:
            raise _TooBroken
        end = start + len(self.text[start:end].rstrip())
        self.unparsed_spans.append(self.source.span(start, end))


def _is_one_key_without_value(mapping: Mapping) -> bool:
    if len(mapping.written) != 1:
        return False
    entry = mapping.written[0]
    return entry.alias is None and entry.value.start == entry.value.end
