"""Following an open YAML file through its edits, by parsing only the block entries that hold each change.

The result must equal a full parse, which tests/syntax/test_yaml_properties.py checks on random edits.
Wherever that is in doubt, the functions here return None and the file is parsed in full.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from . import limits
from .document import Document, ParseError
from .parsing import parse_document
from .source import Source, Span
from .text_changes import changed_range
from .tree import Collection, Entry, Mapping, Node, Sequence
from .yaml_builder import Builder, InvalidYaml
from .yaml_merge_keys import resolve_entries
from .yaml_parser import recover
from .yaml_recovery import has_lone_prefix, outdented_values

# The indentation and first character of a later line that is neither blank nor a comment.
_NEXT_CONTENT_LINE = re.compile(r"(?<=[\r\n]) *+(?=[^\S\r\n]*+\S)[^#]")
# Lines that cannot be parsed apart from the rest: document markers, directives, explicit keys and merges.
_NOT_LOCAL = re.compile(r"(?<![^\r\n])(?:---|\.\.\.|%| *(?:\?|<< *:))")
# Recovery takes a no-break space at the start of a line for white space, and the parsers take it for text.
_ODD_INDENTATION = re.compile(r"\n *+[^\S \t\r\n]")
# The parsers count lines or columns at these otherwise than `Source` does.
_MISCOUNTED_CHARACTERS = "\x85\u2028\u2029\ufeff"


class LiveYaml:
    """Holds a file's last valid tree and updates it in place, so a document is void after the next `read`.

    A half-typed line is spliced in too, and taken out again before the next edit.
    """

    def __init__(self) -> None:
        self._valid: Document | None = None
        self._undo_broken_splice: _Splice | None = None

    def read(self, source: Source) -> Document:
        """The document for the file's new text."""
        # The tree's source is rewritten along with it, so it must be one that nothing else holds.
        source = source.copy()
        if self._valid is not None:
            spliced = self._spliced(self._valid, source)
            if spliced is not None:
                return spliced
        document = parse_document(source, "yaml")
        if not document.has_errors:
            self._valid = document
        return document

    def _spliced(self, valid: Document, source: Source) -> Document | None:
        """The valid document brought up to a new text, or None if that needs a full parse."""
        if self._undo_broken_splice is not None:
            self._undo_broken_splice.apply(valid)
            self._undo_broken_splice = None
        splice = _find_splice(valid, source)
        if splice is None:
            return None
        undo = splice.apply(valid)
        if splice.errors:
            self._undo_broken_splice = undo
        errors = [error._replace(span=error.span._replace(source=valid.source)) for error in splice.errors]
        unparsed_spans = [span._replace(source=valid.source) for span in splice.unparsed_spans]
        return replace(valid, errors=errors, unparsed_spans=unparsed_spans)


def parse_edited(document: Document, source: Source) -> Document:
    """The values and errors that a YAML file would have with another text. `document` is left as it is.

    The result shares the nodes that the edit does not touch, so its spans are not to be used.
    """
    splice = None
    if not document.has_errors:
        splice = _find_splice(document, source)
    if splice is None:
        return parse_document(source, "yaml")
    return Document(source, "yaml", splice.new_root(), splice.errors)


class _Region(NamedTuple):
    """Some entries of a mapping, and the lines from `start` to `end` that they fill in the old text.

    `ancestors` are the collections from the root down to the mapping.
    """

    ancestors: list[Collection]
    mapping: Mapping
    entry_indexes: slice
    start: int
    end: int


@dataclass
class _Splice:
    """New entries for a region, with the `source` that holds them.

    `nodes` replace the `node_indexes` of the document's list. `ancestor_ends` are the ancestors' new ends.
    """

    region: _Region
    source: Source
    entries: list[Entry]
    nodes: list[Node]
    node_indexes: slice
    ancestor_ends: list[int]
    errors: list[ParseError] = field(default_factory=list)
    unparsed_spans: list[Span] = field(default_factory=list)

    def apply(self, document: Document) -> _Splice:
        """Change a document in place, and return the splice that undoes the change."""
        undo = self._inverse(document)
        growth = len(self.source.text) - len(document.source.text)
        if growth:
            for node in document.nodes[self.node_indexes.stop :]:
                node.start += growth
                node.end += growth
        for node in self.nodes:
            node.source = document.source
        document.nodes[self.node_indexes] = self.nodes

        region = self.region
        region.mapping.written[region.entry_indexes] = self.entries
        resolve_entries(region.mapping)
        for ancestor, end in zip(region.ancestors, self.ancestor_ends, strict=True):
            ancestor.end = end
            ancestor.cache = None
        document.source.replace_text(self.source)
        return undo

    def new_root(self) -> Node:
        """The root after this splice. Only the collections around the region are new."""
        region = self.region
        entries = list(region.mapping.written)
        entries[region.entry_indexes] = self.entries
        new: Node = _mapping_like(region.mapping, entries)
        old: Node = region.mapping
        for parent in reversed(region.ancestors[:-1]):
            new = _with_child_replaced(parent, old, new)
            old = parent
        return new

    def _inverse(self, document: Document) -> _Splice:
        region = self.region
        first_entry = region.entry_indexes.start
        first_node = self.node_indexes.start
        return _Splice(
            region=region._replace(entry_indexes=slice(first_entry, first_entry + len(self.entries))),
            source=document.source.copy(),
            entries=region.mapping.written[region.entry_indexes],
            nodes=document.nodes[self.node_indexes],
            node_indexes=slice(first_node, first_node + len(self.nodes)),
            ancestor_ends=[ancestor.end for ancestor in region.ancestors],
        )


def _with_child_replaced(parent: Collection, old: Node, new: Node) -> Node:
    """A copy of a collection that holds `new` in place of `old`."""
    if isinstance(parent, Mapping):
        entries = list(parent.written)
        index = _entry_index(parent, old.start)
        entries[index] = Entry(entries[index].key, new)
        return _mapping_like(parent, entries)
    items = list(parent.elements())
    items[items.index(old)] = new
    return Sequence(parent.source, parent.start, parent.end, items)


def _mapping_like(mapping: Mapping, entries: list[Entry]) -> Mapping:
    copy = Mapping(mapping.source, mapping.start, mapping.end, entries)
    resolve_entries(copy)
    return copy


def _find_splice(document: Document, source: Source) -> _Splice | None:
    """The smallest splice that brings a valid document to a new text, or None if that needs a full parse."""
    old = document.source.text
    new = source.text
    if len(new) > limits.MAX_CHARACTERS:
        return None
    if any(character in old or character in new for character in _MISCOUNTED_CHARACTERS):
        return None
    if old == new and isinstance(document.root, Mapping):
        nothing = _Region([], document.root, slice(0, 0), 0, 0)
        return _Splice(nothing, source, entries=[], nodes=[], node_indexes=slice(0, 0), ancestor_ends=[])

    change_start, change_end = changed_range(old, new)
    ancestors = _block_ancestors(document, change_start)
    for depth in range(len(ancestors), 0, -1):
        splice = _splice_in_mapping(document, source, ancestors[:depth], change_start, change_end)
        if splice is not None:
            return splice
    return None


def _splice_in_mapping(
    document: Document, source: Source, ancestors: list[Collection], change_start: int, change_end: int
) -> _Splice | None:
    """A splice of entries of the innermost ancestor, or None if they cannot hold the change in the old text."""
    mapping = ancestors[-1]
    if not isinstance(mapping, Mapping):
        return None
    first = _entry_index(mapping, change_start)
    last = max(first, _entry_index(mapping, change_end - 1))
    changed_entries = slice(first, last + 1)

    # An error reads the same in a region as in the file only between a key and a line that are both intact.
    after_first_colon = document.source.text.find(":", mapping.written[first].key.end) + 1
    first_intact = first - 1 if change_start <= after_first_colon else first
    with_neighbours = slice(first_intact, last + 2)

    for entry_indexes, allow_errors in ((changed_entries, False), (with_neighbours, True)):
        region = _region(document, ancestors, mapping, entry_indexes)
        if region is not None and change_end <= region.end:
            splice = _reparse(document, source, region, allow_errors)
            if splice is not None:
                return splice
    return None


def _block_ancestors(document: Document, offset: int) -> list[Collection]:
    """The block collections around an offset, outermost first, stopping at one that has an anchor or is merged in."""
    anchored = {id(anchor.target) for anchor in document.anchors}
    ancestors: list[Collection] = []
    node: Node | None = document.root
    while isinstance(node, Collection) and not node.is_flow and id(node) not in anchored and node.start <= offset:
        ancestors.append(node)
        node = _child_at(node, offset)
    return ancestors


def _child_at(collection: Collection, offset: int) -> Node | None:
    """The last value or item that begins at or before an offset. None if there is none, or its key is `<<`."""
    if isinstance(collection, Mapping):
        entry = collection.written[_entry_index(collection, offset)]
        if entry.is_merge:
            return None
        return entry.value
    for item in reversed(collection.elements()):
        if item.start <= offset:
            return item
    return None


def _entry_index(mapping: Mapping, offset: int) -> int:
    """The index of the last written entry that begins at or before an offset, or 0."""
    following = bisect_left(mapping.written, offset + 1, key=lambda entry: entry.key.start)
    return max(following - 1, 0)


def _region(document: Document, ancestors: list[Collection], mapping: Mapping, indexes: slice) -> _Region | None:
    """The region of some entries, or None if their lines cannot be parsed apart from the rest."""
    if indexes.start < 0:
        return None
    text = document.source.text
    entries = mapping.written[indexes]
    first_key = entries[0].key
    start = document.source.line_start(first_key.start)
    end = len(text)
    next_line = _NEXT_CONTENT_LINE.search(text, entries[-1].end)
    if next_line:
        end = next_line.start()

    # A key with no `:` of its own follows a `?` on a line above.
    if text[start : first_key.start].strip(" ") or not text.startswith(":", first_key.end):
        return None
    if any(start <= node.start < end for node in (*document.anchors, *document.aliases)):
        return None
    if _NOT_LOCAL.search(text, start, end):
        return None
    return _Region(ancestors, mapping, slice(indexes.start, indexes.start + len(entries)), start, end)


def _reparse(document: Document, source: Source, region: _Region, allow_errors: bool) -> _Splice | None:
    """The splice that gives a region its new text, or None if that might differ from a full parse."""
    growth = len(source.text) - len(document.source.text)
    text = source.text[region.start : region.end + growth]
    old_entries = region.mapping.written[region.entry_indexes]
    first_key = old_entries[0].key

    builder = Builder(source)
    try:
        parsed = _parse_region(document, builder, region, text, allow_errors)
    except limits.LimitExceeded:
        return None
    if parsed is None or builder.errors or builder.anchors:
        return None
    mapping = parsed.root
    if not isinstance(mapping, Mapping) or mapping.is_flow or not mapping.written:
        return None
    if mapping.start != first_key.start or source.text[region.start : mapping.start].strip(" "):
        return None
    if mapping.end > region.start + len(text.rstrip()):
        return None
    if len(document.nodes) + len(builder.nodes) > limits.MAX_VALUES:
        return None

    if builder.needed_slow_parser and not parsed.errors:
        document.needed_slow_parser = True
    ancestor_ends = []
    for ancestor in region.ancestors:
        if ancestor.end == old_entries[-1].end:
            ancestor_ends.append(mapping.end)
        else:
            ancestor_ends.append(ancestor.end + growth)
    return _Splice(
        region=region,
        source=source,
        entries=mapping.written,
        nodes=[node for node in builder.nodes if node is not mapping],
        node_indexes=_node_indexes(document.nodes, old_entries, region.start),
        ancestor_ends=ancestor_ends,
        errors=parsed.errors,
        unparsed_spans=parsed.unparsed_spans,
    )


def _parse_region(
    document: Document, builder: Builder, region: _Region, text: str, allow_errors: bool
) -> Document | None:
    """A region's new text as a document of its own, or None if it cannot be parsed apart from the rest."""
    ends_the_file = region.end == len(document.source.text)
    if not (ends_the_file or text.endswith(("\n", "\r"))) or _NOT_LOCAL.search(text):
        return None
    depth = len(region.ancestors) - 1
    try:
        return Document(builder.source, "yaml", builder.parse(text, region.start, depth))
    except InvalidYaml as error:
        if not allow_errors:
            return None
        # At the end of the region, the parser might have read on in the full file.
        if not ends_the_file and error.offset >= region.start + len(text.rstrip()):
            return None
        if not _stays_in_its_block(region, text) or not _is_plainly_written(document):
            return None
        if _ODD_INDENTATION.search(builder.source.text):
            return None
        return recover(builder, error, region.start, region.start + len(text), depth)


def _stays_in_its_block(region: _Region, text: str) -> bool:
    """Whether no line of a region's new text has a tab, or starts left of the region's first key."""
    column = region.mapping.written[region.entry_indexes.start].key.start - region.start
    indentations = (len(line[0]) - 1 for line in _NEXT_CONTENT_LINE.finditer(text))
    return "\t" not in text and all(indentation >= column for indentation in indentations)


def _is_plainly_written(document: Document) -> bool:
    """Whether a file has none of the layouts for which a full parse words an error otherwise, or recovers less."""
    if document.needed_slow_parser or has_lone_prefix(document.source.text):
        return False
    return next(outdented_values(document.nodes), None) is None


def _node_indexes(nodes: list[Node], entries: list[Entry], line_start: int) -> slice:
    """Where the nodes of consecutive entries, which begin on the line at `line_start`, lie in a document's list."""
    near = bisect_left(nodes, line_start, key=lambda node: node.start)
    first = nodes.index(entries[0].key, max(near - 1, 0))
    count = sum(1 + _node_count(entry.value) for entry in entries)
    return slice(first, first + count)


def _node_count(node: Node) -> int:
    """How many nodes a value is written with, keys included."""
    if isinstance(node, Mapping):
        return 1 + sum(1 + _node_count(entry.value) for entry in node.written)
    return 1 + sum(_node_count(item) for item in node.elements())
