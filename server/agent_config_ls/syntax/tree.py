"""The one tree that the values of every language become. Merged and default values are made of the same nodes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from .source import NO_SOURCE, Source, Span
from .string_offsets import StringOffsets

# The keys and list indexes that lead from the root to a value.
KeyPath = tuple[Any, ...]


class Node:
    """A value and where it is written.

    Any node can be asked for entries or items, and one of another type has none. Code can
    therefore read a half-typed or malformed config without checking each level's type.
    """

    __slots__ = ("end", "source", "start")

    source: Source
    start: int
    end: int

    @property
    def span(self) -> Span:
        """Where the node is written."""
        return Span(self.source, self.start, self.end)

    @property
    def is_written(self) -> bool:
        """Whether a file holds the node. It is false for a default and for `ABSENT`."""
        return self.source is not NO_SOURCE

    @property
    def is_null(self) -> bool:
        """Whether the value is null, empty or `ABSENT`."""
        return False

    @property
    def string(self) -> str | None:
        """The value if it is a string, and otherwise None."""
        return None

    def plain(self) -> Any:
        """The value as the framework's own parser returns it."""
        raise NotImplementedError

    def entry(self, key: Hashable) -> Entry | None:
        """A mapping's entry for a key, or None if there is no such key."""
        return None

    def get(self, *path: Any) -> Node:
        """The node at a path of keys and indexes, or `ABSENT` if there is none."""
        node = self
        for step in path:
            if isinstance(node, Mapping):
                entry = node.entries.get(step)
                if entry is None:
                    return ABSENT
                node = entry.value
            elif isinstance(node, Sequence) and type(step) is int and step < len(node.items):
                node = node.items[step]
            else:
                return ABSENT
        return node

    def entry_at(self, path: KeyPath) -> Entry | None:
        """The entry for the last key of a path, or None if there is none."""
        if not path:
            return None
        return self.get(*path[:-1]).entry(path[-1])

    def pairs(self) -> Iterable[Entry]:
        """The entries of a mapping; nothing for any other node."""
        return ()

    def elements(self) -> list[Node]:
        """The items of a list; nothing for any other node."""
        return []

    def __bool__(self) -> bool:
        """The truth of the value in Python, which is how the frameworks test their settings.

        `0`, `""` and `{}` are false, so use `is None` to ask whether there is a node at all.
        """
        return True


class Scalar(Node):
    """A single value. `quote` is the opening quote, `|` or `>` for a YAML block, and empty for a plain value."""

    __slots__ = ("_offsets", "quote", "value")

    def __init__(self, source: Source, start: int, end: int, value: Any, quote: str = "") -> None:
        self.source = source
        self.start = start
        self.end = end
        self.value = value
        self.quote = quote
        self._offsets: StringOffsets | None = None

    @property
    def is_null(self) -> bool:
        return self.value is None

    @property
    def string(self) -> str | None:
        if type(self.value) is str:
            return self.value
        return None

    def plain(self) -> Any:
        return self.value

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def is_block(self) -> bool:
        """Whether this is a YAML block scalar."""
        return self.quote in ("|", ">")

    @property
    def inner_span(self) -> Span:
        """The span without its quotes, or without a block's header line."""
        if not self.quote:
            return self.span
        if self.is_block:
            start = min(self.source.next_line_start(self.start), self.end)
            return Span(self.source, start, self.end)
        start = self.start + len(self.quote)
        end = self.end
        # A half-typed string has no closing quote.
        if self.source.text.endswith(self.quote, start, end):
            end -= len(self.quote)
        return Span(self.source, start, end)

    def span_of(self, start: int, end: int) -> Span:
        """Where `value[start:end]` is written."""
        inner = self.inner_span
        written_start, written_end = self._string_offsets().written_range(start, end)
        return Span(self.source, inner.start + written_start, inner.start + written_end)

    def part_at(self, span: Span) -> tuple[int, int] | None:
        """The start and end, in the value, of the text at a span. None if the value does not hold it as written."""
        inner = self.inner_span
        if span.start < inner.start or span.end > inner.end:
            return None
        return self._string_offsets().value_range(span.start - inner.start, span.end - inner.start)

    def _string_offsets(self) -> StringOffsets:
        if self._offsets is None:
            self._offsets = StringOffsets(str(self.value), self.inner_span.text, self.quote)
        return self._offsets


class ScalarPart(Scalar):
    """The `part` of a string, between two indexes of its value, that a framework reads as a value of its own."""

    __slots__ = ("part", "string_scalar")

    def __init__(self, string_scalar: Scalar, part: tuple[int, int]) -> None:
        start, end = part
        span = string_scalar.span_of(start, end)
        super().__init__(span.source, span.start, span.end, string_scalar.value[start:end])
        self.string_scalar = string_scalar
        self.part = part


class Alias(Node):
    """Where a YAML `*name` is written. As a value, the tree holds the anchored node itself."""

    __slots__ = ("anchor",)

    def __init__(self, source: Source, start: int, end: int, anchor: Anchor) -> None:
        self.source = source
        self.start = start
        self.end = end
        self.anchor = anchor


class Anchor(Node):
    """A YAML `&name`. `target` is the node that it names."""

    __slots__ = ("name", "target")

    def __init__(self, source: Source, start: int, name: str) -> None:
        self.source = source
        self.start = start
        self.end = start + len("&") + len(name)
        self.name = name
        self.target: Node = ABSENT


class Entry:
    """A key and its value.

    After a merge, `overridden` holds the entries that this one replaced, nearest first. `alias` is
    set if the value is written as `*name`.
    """

    __slots__ = ("alias", "key", "overridden", "value")

    def __init__(
        self, key: Scalar, value: Node, overridden: tuple[Entry, ...] = (), alias: Alias | None = None
    ) -> None:
        self.key = key
        self.value = value
        self.overridden = overridden
        self.alias = alias

    @property
    def name(self) -> Any:
        """The key's value. In YAML that need not be a string."""
        return self.key.value

    @property
    def is_merge(self) -> bool:
        """Whether the key is YAML's `<<`."""
        return self.key.value == "<<" and not self.key.quote

    @property
    def end(self) -> int:
        """The offset at which the entry's text ends."""
        if self.alias is not None:
            return max(self.key.end, self.alias.end)
        return max(self.key.end, self.value.end)

    @property
    def span(self) -> Span:
        """The span from the key to the end of its value, or of the key alone if the value is from another file."""
        if self.alias is None and self.value.source is not self.key.source:
            return self.key.span
        return Span(self.key.source, self.key.start, self.end)

    @property
    def value_span(self) -> Span:
        """Where to show a finding about the value: on the key if the value is empty or a block of lines."""
        if self.alias is not None:
            return self.alias.span
        value = self.value
        is_block = isinstance(value, Collection) and not value.is_flow
        if is_block or value.start == value.end:
            return self.key.span
        return value.span.first_line


class Collection(Node):
    """A mapping or a list. `is_flow` says that it is written in brackets.

    `cache` belongs to `model.node_cache`. An edit inside the collection clears it.
    """

    __slots__ = ("cache", "is_flow")

    is_flow: bool
    cache: dict[Hashable, Any] | None


class Mapping(Collection):
    """Keys and values. `written` is every entry in the text; `entries` is the result after `<<` and repeated keys."""

    __slots__ = ("entries", "has_merge", "written")

    def __init__(self, source: Source, start: int, end: int, written: list[Entry], is_flow: bool = False) -> None:
        self.source = source
        self.start = start
        self.end = end
        self.is_flow = is_flow
        self.cache = None
        self.written = written
        self.entries: dict[Any, Entry] = {entry.key.value: entry for entry in written}
        self.has_merge = False

    def add(self, entry: Entry) -> None:
        """Append an entry, which wins over an earlier one with the same key."""
        self.written.append(entry)
        self.entries[entry.name] = entry

    def plain(self) -> Any:
        return {name: entry.value.plain() for name, entry in self.entries.items()}

    def entry(self, key: Hashable) -> Entry | None:
        return self.entries.get(key)

    def pairs(self) -> Iterable[Entry]:
        return self.entries.values()

    def __bool__(self) -> bool:
        return bool(self.entries)


class Sequence(Collection):
    """A list. `aliases` has, by its index, each item that is written as `*name`."""

    __slots__ = ("aliases", "items")

    def __init__(self, source: Source, start: int, end: int, items: list[Node], is_flow: bool = False) -> None:
        self.source = source
        self.start = start
        self.end = end
        self.is_flow = is_flow
        self.cache = None
        self.items = items
        self.aliases: dict[int, Alias] = {}

    def plain(self) -> Any:
        return [item.plain() for item in self.items]

    def elements(self) -> list[Node]:
        return self.items

    def __bool__(self) -> bool:
        return bool(self.items)


# What a look-up returns for a key that is not there.
ABSENT = Scalar(NO_SOURCE, 0, 0, None)


def string_scalars(nodes: Iterable[Node]) -> list[Scalar]:
    """Those of the nodes that hold a string."""
    return [node for node in nodes if isinstance(node, Scalar) and type(node.value) is str]


def descendants(node: Node, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Entry | None, Node]]:
    """The path, entry and node of every value below a node. A list item has no entry."""
    for entry in node.pairs():
        entry_path = (*path, entry.name)
        yield entry_path, entry, entry.value
        yield from descendants(entry.value, entry_path)
    for index, item in enumerate(node.elements()):
        item_path = (*path, index)
        yield item_path, None, item
        yield from descendants(item, item_path)
