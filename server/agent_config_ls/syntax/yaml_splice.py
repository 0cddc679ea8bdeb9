"""Following an open YAML file through its edits by parsing only the block entries that hold each change."""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import NamedTuple

from . import limits
from .parsing import parse_document
from .source import Source, Span
from .tree import Collection, Document, Entry, Mapping, Node, ParseError
from .yaml_builder import Builder, Rejected
from .yaml_parser import recover
from .yaml_recovery import has_lone_prefix, outdented

_NEXT_CONTENT_LINE = re.compile(r"(?<=[\r\n]) *+(?=[^\S\r\n]*+\S)[^#]")
# What a part cannot be judged on alone: document markers, directives, explicit keys and merges.
_NOT_LOCAL = re.compile(r"(?<![^\r\n])(?:---|\.\.\.|%| *(?:\?|<< *:))")
_MISCOUNTED = "\x85\u2028\u2029\ufeff"


class LiveYaml:
    """Holds the last valid tree, and updates it in place: a document that it gave is void after the next `read`.

    A half-typed line is grafted on too, and taken off again before the next edit.
    """

    def __init__(self) -> None:
        self._valid: Document | None = None
        self._repair: _Graft | None = None

    def read(self, source: Source) -> Document:
        if self._valid and self._repair:
            self._repair.apply(self._valid)
            self._repair = None
        # The tree's source is rewritten along with it, so it must be one that nothing else holds.
        source = source.copy()
        graft = self._valid and _plan(self._valid, source)
        if not (self._valid and graft):
            document = parse_document(source, "yaml")
            self._valid = self._valid if document.has_errors else document
            return document
        undo, live = graft.apply(self._valid), self._valid.source
        self._repair = undo if graft.problems else None
        problems = [problem._replace(span=problem.span._replace(source=live)) for problem in graft.problems]
        return replace(
            self._valid, errors=problems, unparsed_spans=[span._replace(source=live) for span in graft.damage]
        )


class _Part(NamedTuple):
    """Some entries of the last of `ancestors`, and the whole lines that they fill in the old text."""

    ancestors: list[Collection]
    holder: Mapping
    indexes: slice
    start: int
    end: int


@dataclass
class _Graft:
    """New entries for a part. `places` is where its nodes lie in the document's list; `ends` are the ancestors'."""

    part: _Part
    source: Source
    entries: list[Entry]
    nodes: list[Node]
    places: slice
    ends: list[int]
    problems: list[ParseError]
    damage: list[Span]

    def apply(self, document: Document) -> _Graft:
        """Gives the graft that undoes this one."""
        part, live, nodes = self.part, document.source, document.nodes
        undo = _Graft(
            part._replace(indexes=slice(part.indexes.start, part.indexes.start + len(self.entries))),
            live.copy(),
            part.holder.written[part.indexes],
            nodes[self.places],
            slice(self.places.start, self.places.start + len(self.nodes)),
            [ancestor.end for ancestor in part.ancestors],
            [],
            [],
        )
        if growth := len(self.source.text) - len(live.text):
            for node in nodes[self.places.stop :]:
                node.start += growth
                node.end += growth
        for node in self.nodes:
            node.source = live
        nodes[self.places] = self.nodes
        part.holder.written[part.indexes] = self.entries
        Builder(live).settle(part.holder)
        for ancestor, end in zip(part.ancestors, self.ends, strict=True):
            ancestor.end, ancestor.cache = end, None
        live.replace_text(self.source)
        return undo


def _plan(document: Document, source: Source) -> _Graft | None:
    """The smallest graft that brings a valid document to a new text; None if it needs a full parse."""
    old, new = document.source.text, source.text
    if len(new) > limits.MAX_CHARACTERS or any(character in text for character in _MISCOUNTED for text in (old, new)):
        return None
    if old == new and isinstance(document.root, Mapping):
        return _Graft(_Part([], document.root, slice(0, 0), 0, 0), source, [], [], slice(0, 0), [], [], [])
    start = _common_prefix(old, new)
    end = len(old) - _common_suffix(old, new, min(len(old), len(new)) - start)
    ancestors = _block_ancestors(document, start)
    for depth in range(len(ancestors), 0, -1):
        if isinstance(holder := ancestors[depth - 1], Mapping):
            first = _entry_index(holder, start)
            last = max(first, _entry_index(holder, end - 1))
            # An error reads the same in a part as in the file only between a key and a line that are both intact.
            lead = first - (start <= old.find(":", holder.written[first].key.end) + 1)
            for indexes, may_be_broken in ((slice(first, last + 1), False), (slice(lead, last + 2), True)):
                part = _part(document, ancestors[:depth], holder, indexes)
                if part and end <= part.end and (graft := _graft(document, source, part, may_be_broken)):
                    return graft
    return None


def _block_ancestors(document: Document, offset: int) -> list[Collection]:
    """The block collections around an offset, outermost first, down to the first one that is shared."""
    anchored = {id(anchor.target) for anchor in document.anchors}
    chain: list[Collection] = []
    node: Node | None = document.root
    while isinstance(node, Collection) and not node.is_flow and id(node) not in anchored and node.start <= offset:
        chain.append(node)
        if isinstance(node, Mapping):
            entry = node.written[_entry_index(node, offset)]
            node = None if entry.is_merge else entry.value
        else:
            node = next((item for item in reversed(node.elements()) if item.start <= offset), None)
    return chain


def _entry_index(mapping: Mapping, offset: int) -> int:
    return max(bisect_left(mapping.written, offset + 1, key=lambda entry: entry.key.start) - 1, 0)


def _part(document: Document, ancestors: list[Collection], holder: Mapping, indexes: slice) -> _Part | None:
    if indexes.start < 0:
        return None
    old, entries = document.source.text, holder.written[indexes]
    start = document.source.line_start(entries[0].key.start)
    following = _NEXT_CONTENT_LINE.search(old, entries[-1].end)
    end = following.start() if following else len(old)
    has_shared_nodes = any(start <= mark.start < end for mark in (*document.anchors, *document.aliases))
    # A key with no `:` of its own follows a `?` on a line above.
    starts_an_entry = not old[start : entries[0].key.start].strip(" ") and old.startswith(":", entries[0].key.end)
    if not starts_an_entry or has_shared_nodes or _NOT_LOCAL.search(old, start, end):
        return None
    return _Part(ancestors, holder, slice(indexes.start, indexes.start + len(entries)), start, end)


def _graft(document: Document, source: Source, part: _Part, may_be_broken: bool) -> _Graft | None:
    growth, entries = len(source.text) - len(document.source.text), part.holder.written[part.indexes]
    text, first_key = source.text[part.start : part.end + growth], entries[0].key
    is_last = part.end == len(document.source.text)
    if not (is_last or text.endswith(("\n", "\r"))) or _NOT_LOCAL.search(text):
        return None
    builder, depth = Builder(source), len(part.ancestors) - 1
    parsed = Document(source, "yaml")
    try:
        try:
            parsed.root = builder.parse(text, part.start, depth)
        except Rejected as rejected:
            if not (may_be_broken and _is_local(rejected, text, part.start, first_key.start - part.start, is_last)):
                return None
            if not _is_plainly_written(document):
                return None
            parsed = recover(builder, rejected, part.start, part.end + growth, depth)
    except limits.LimitExceeded:
        return None
    mapping = parsed.root
    if (
        not isinstance(mapping, Mapping)
        or mapping.is_flow
        or not mapping.written
        or builder.problems
        or builder.anchors
        or mapping.start != first_key.start
        or source.text[part.start : mapping.start].strip(" ")
        or mapping.end > part.start + len(text.rstrip())
        or len(document.nodes) + len(builder.nodes) > limits.MAX_VALUES
    ):
        return None
    document.needed_slow_parser |= builder.needed_slow_parser and not parsed.errors
    nodes = document.nodes
    place = nodes.index(first_key, max(bisect_left(nodes, part.start, key=lambda node: node.start) - 1, 0))
    return _Graft(
        part,
        source,
        mapping.written,
        [node for node in builder.nodes if node is not mapping],
        slice(place, place + sum(map(_node_count, entries))),
        [mapping.end if ancestor.end == entries[-1].end else ancestor.end + growth for ancestor in part.ancestors],
        parsed.errors,
        parsed.unparsed_spans,
    )


def _is_local(rejected: Rejected, text: str, start: int, column: int, is_last: bool) -> bool:
    """Whether the whole file fails as its part does: before the part's end, and with no line outside its block."""
    margins = (len(line[0]) - 1 for line in _NEXT_CONTENT_LINE.finditer(text))
    is_inside = is_last or rejected.offset < start + len(text.rstrip())
    return is_inside and "\t" not in text and all(margin >= column for margin in margins)


def _is_plainly_written(document: Document) -> bool:
    """If not, a fresh parse would word an error otherwise, or understand less around it."""
    is_odd = document.needed_slow_parser or has_lone_prefix(document.source.text)
    return not (is_odd or any(True for _ in outdented(document.nodes)))


def _node_count(item: Entry | Node) -> int:
    if isinstance(item, Entry):
        return 1 + _node_count(item.value)
    return 1 + sum(map(_node_count, item.written if isinstance(item, Mapping) else item.elements()))


def _common_prefix(old: str, new: str) -> int:
    # Halving compares in C; a loop over characters would cost more than the parse that it saves.
    low, high = 0, min(len(old), len(new))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if old[low:middle] == new[low:middle] else (low, middle - 1)
    return low


def _common_suffix(old: str, new: str, most: int) -> int:
    low, high = 0, most
    while low < high:
        middle = (low + high + 1) // 2
        same = old[len(old) - middle : len(old) - low] == new[len(new) - middle : len(new) - low]
        low, high = (middle, high) if same else (low, middle - 1)
    return low
