"""A parsed file: its tree, its parse errors, and what is written at an offset."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .source import Source, Span
from .tree import ABSENT, Alias, Anchor, Entry, KeyPath, Mapping, Node, Scalar, Sequence

Language = Literal["yaml", "toml", "json", "jsonc", "python", "text"]
# How many neighbouring values an offset can touch: one that ends there, and one that starts.
_MAY_TOUCH = 2


class Replacement(NamedTuple):
    """New text for a span."""

    span: Span
    text: str


class Repair(NamedTuple):
    """The replacements, in the order of the text, that remove the cause of a syntax error."""

    title: str
    replacements: tuple[Replacement, ...]


class ParseError(NamedTuple):
    """Why the framework's parser rejects a file, or why it was not read. `rule` names the finding.

    `affects` is the text whose tree is only a guess because of this, beyond the document's `unparsed_spans`.
    """

    rule: str
    span: Span
    message: str
    is_stray_comma: bool = False
    missing_comma_at: int | None = None
    repair: Repair | None = None
    affects: Span | None = None


class LocatedScalar(NamedTuple):
    """A written key or value, with its position in the tree.

    The path of a key ends in that key. `entry` is None for a list item.
    """

    path: KeyPath
    scalar: Scalar
    parent: Node
    entry: Entry | None

    @property
    def is_key(self) -> bool:
        """Whether the scalar is its entry's key rather than its value."""
        return self.entry is not None and self.entry.key is self.scalar


@dataclass(eq=False)
class Document:
    """A parsed file. If it has `errors`, the tree is what could be understood outside the `unparsed_spans`.

    `nodes` lists the written nodes in the order of the text. `part` has the start and the end of the text that
    was parsed, if that is not all of the file.
    """

    source: Source
    language: Language
    root: Node = ABSENT
    errors: list[ParseError] = field(default_factory=list)
    unparsed_spans: list[Span] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    anchors: list[Anchor] = field(default_factory=list)
    aliases: list[Alias] = field(default_factory=list)
    needed_slow_parser: bool = False
    part: tuple[int, int] | None = None

    @property
    def parsed_span(self) -> Span:
        """The text that was parsed."""
        return self.source.span(*self.part or (0, len(self.source.text)))

    @property
    def has_errors(self) -> bool:
        """Whether the file failed to parse, in part or altogether."""
        return bool(self.errors)

    @property
    def is_unread(self) -> bool:
        """Whether the file was too large, or not text, so that nothing of it is known."""
        return self.has_errors and self.errors[0].rule != "syntax-error"

    def scalar_at(self, offset: int) -> LocatedScalar | None:
        """The key or scalar value that is written at an offset, or None if there is none."""
        # A TOML table may be written in pieces, and the tree of a broken file is a guess.
        is_in_order = self.language != "toml" and not self.has_errors
        return _scalar_in(self.root, offset, (), is_in_order)

    def entries_near(self, mapping: Node, offset: int) -> list[Entry]:
        """The entries of one of this file's mappings that hold an offset, and maybe others."""
        # What an anchor holds is used wherever its aliases are.
        if self.aliases or self.has_errors or self.language == "toml" or not isinstance(mapping, Mapping):
            return list(mapping.pairs())
        if mapping.has_merge:
            return list(mapping.pairs())
        following = bisect_right(mapping.written, offset, key=lambda entry: entry.key.start)
        near = mapping.written[max(following - _MAY_TOUCH, 0) : following]
        return [entry for entry in near if entry.end >= offset and mapping.entry(entry.name) is entry]


def _scalar_in(node: Node, offset: int, path: KeyPath, is_in_order: bool) -> LocatedScalar | None:
    if isinstance(node, Mapping):
        return _scalar_in_mapping(node, offset, path, is_in_order)
    items = node.elements()
    indexes = range(len(items))
    # An item that is an alias has its anchor's span.
    if is_in_order and isinstance(node, Sequence) and not node.aliases:
        following = bisect_right(items, offset, key=lambda item: item.start)
        indexes = range(max(following - _MAY_TOUCH, 0), following)
    for index in indexes:
        item = items[index]
        if item.start <= offset <= item.end:
            if isinstance(item, Scalar):
                return LocatedScalar((*path, index), item, node, None)
            located = _scalar_in(item, offset, (*path, index), is_in_order)
            if located is not None:
                return located
    return None


def _scalar_in_mapping(mapping: Mapping, offset: int, path: KeyPath, is_in_order: bool) -> LocatedScalar | None:
    entries = mapping.written
    if is_in_order:
        following = bisect_right(entries, offset, key=lambda entry: entry.key.start)
        entries = entries[max(following - _MAY_TOUCH, 0) : following]
    for entry in entries:
        if entry.key.start <= offset <= entry.key.end:
            return LocatedScalar((*path, entry.name), entry.key, mapping, entry)
        value = entry.value
        if value.start <= offset <= value.end and entry.alias is None:
            # The keys under a `<<` belong to the mapping that holds it.
            value_path = (*path, entry.name)
            if entry.is_merge and mapping.has_merge and not isinstance(value, Scalar):
                value_path = path
            if isinstance(value, Scalar):
                return LocatedScalar(value_path, value, mapping, entry)
            located = _scalar_in(value, offset, value_path, is_in_order)
            if located is not None:
                return located
    return None
