"""The one tree that YAML, TOML and JSON become. Merged and default values are the same nodes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .source import NO_SOURCE, Source, Span

Language = Literal["yaml", "toml", "json", "text"]
KeyPath = tuple[Any, ...]


class Node:
    __slots__ = ("end", "source", "start")

    source: Source
    start: int
    end: int

    @property
    def span(self) -> Span:
        return Span(self.source, self.start, self.end)

    @property
    def is_written(self) -> bool:
        return self.source is not NO_SOURCE

    @property
    def is_null(self) -> bool:
        return False

    @property
    def string(self) -> str | None:
        """The value, if it is a string."""
        return None

    def plain(self) -> Any:
        """The value as the framework's own parser returns it."""
        raise NotImplementedError

    def entry(self, key: Hashable) -> Entry | None:
        return None

    def get(self, *path: Any) -> Node:
        """The node at a path of keys and indexes, or `ABSENT`, so that look-ups chain on any shape."""
        node = self
        for step in path:
            if isinstance(node, Mapping) and (found := node.entries.get(step)):
                node = found.value
            elif isinstance(node, Sequence) and type(step) is int and step < len(node.items):
                node = node.items[step]
            else:
                return ABSENT
        return node

    def entry_at(self, path: KeyPath) -> Entry | None:
        return self.get(*path[:-1]).entry(path[-1]) if path else None

    def pairs(self) -> Iterable[Entry]:
        """The entries of a mapping; nothing for any other node."""
        return ()

    def elements(self) -> list[Node]:
        """The items of a list; nothing for any other node."""
        return []

    def __bool__(self) -> bool:
        """Truth as Python sees the value, which is how the frameworks test their settings."""
        return True


class Scalar(Node):
    """`quote` is the opening quote, `|` or `>` for a YAML block, and empty for a plain value."""

    __slots__ = ("quote", "value")

    def __init__(self, source: Source, start: int, end: int, value: Any, quote: str = "") -> None:
        self.source = source
        self.start = start
        self.end = end
        self.value = value
        self.quote = quote

    @property
    def is_null(self) -> bool:
        return self.value is None

    @property
    def string(self) -> str | None:
        return self.value if type(self.value) is str else None

    def plain(self) -> Any:
        return self.value

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def is_block(self) -> bool:
        return self.quote in ("|", ">")

    @property
    def inner_span(self) -> Span:
        """The span without quotes or a block's header line."""
        if not self.quote:
            return self.span
        if self.is_block:
            return Span(self.source, min(self.source.next_line_start(self.start), self.end), self.end)
        start = self.start + len(self.quote)
        closed = self.source.text.endswith(self.quote, start, self.end)
        return Span(self.source, start, self.end - len(self.quote) if closed else self.end)

    def span_of(self, start: int, end: int) -> Span:
        """Where `value[start:end]` is written. Falls back on the whole value when escapes hide it."""
        inner, value = self.inner_span, str(self.value)
        written = inner.text
        if written.startswith(value[:end]):
            return Span(self.source, inner.start + start, inner.start + end)
        # Folding and indentation move text without reordering it, so the nth occurrence is the same one.
        # An empty part is found through the character before it.
        lead = 1 if start == end else 0
        part, position = value[start - lead : end], -1
        for _ in range(_occurrences(value, part, start - lead) + 1):
            position = written.find(part, position + 1)
            if position < 0:
                return inner
        return Span(self.source, inner.start + position + lead, inner.start + position + len(part))


def _occurrences(text: str, part: str, before: int) -> int:
    count, position = 0, text.find(part)
    while 0 <= position < before:
        count, position = count + 1, text.find(part, position + 1)
    return count


class Alias(Node):
    """A YAML `*name`. The tree holds the anchored node itself; this only records the place."""

    __slots__ = ("anchor",)

    def __init__(self, source: Source, start: int, end: int, anchor: Anchor) -> None:
        self.source, self.start, self.end, self.anchor = source, start, end, anchor


class Anchor(Node):
    """A YAML `&name`."""

    __slots__ = ("name", "target")

    def __init__(self, source: Source, start: int, name: str) -> None:
        self.source, self.start, self.end, self.name = source, start, start + 1 + len(name), name
        self.target: Node = ABSENT


class Entry:
    """A key and its value. After a merge, `overridden` holds the entries it replaced, nearest first."""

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
        return self.key.value

    @property
    def is_merge(self) -> bool:
        return self.key.value == "<<" and not self.key.quote

    @property
    def end(self) -> int:
        return max(self.key.end, (self.value if self.alias is None else self.alias).end)

    @property
    def span(self) -> Span:
        """From the key to the end of its value; the key alone when the value comes from elsewhere."""
        whole = self.value.source is self.key.source
        return Span(self.key.source, self.key.start, self.end if whole else self.key.end)

    @property
    def value_span(self) -> Span:
        """Where to point at the value: at the key if the value is empty or a block of lines."""
        value = self.value
        if self.alias is not None:
            return self.alias.span
        is_block = isinstance(value, Collection) and not value.is_flow
        return self.key.span if is_block or value.start == value.end else value.span.first_line


class Collection(Node):
    """`memo` caches results that depend on this subtree alone; an edit inside the subtree clears it."""

    __slots__ = ("cache", "is_flow")

    is_flow: bool
    cache: dict[Hashable, Any] | None


class Mapping(Collection):
    """`written` is every entry in the text; `entries` is what is left after `<<` and repeated keys."""

    __slots__ = ("entries", "has_merge", "written")

    def __init__(self, source: Source, start: int, end: int, written: list[Entry], is_flow: bool = False) -> None:
        self.source, self.start, self.end = source, start, end
        self.written, self.is_flow, self.cache, self.has_merge = written, is_flow, None, False
        self.entries: dict[Any, Entry] = {entry.key.value: entry for entry in written}

    def add(self, entry: Entry) -> None:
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
    __slots__ = ("items",)

    def __init__(self, source: Source, start: int, end: int, items: list[Node], is_flow: bool = False) -> None:
        self.source, self.start, self.end = source, start, end
        self.items, self.is_flow, self.cache = items, is_flow, None

    def plain(self) -> Any:
        return [item.plain() for item in self.items]

    def elements(self) -> list[Node]:
        return self.items

    def __bool__(self) -> bool:
        return bool(self.items)


ABSENT = Scalar(NO_SOURCE, 0, 0, None)


def string_scalars(nodes: Iterable[Node]) -> list[Scalar]:
    """The nodes that hold a string."""
    return [node for node in nodes if isinstance(node, Scalar) and type(node.value) is str]


def descendants(node: Node, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Entry | None, Node]]:
    """Every value below `node`, with its path and, unless it is a list item, its entry."""
    for entry in node.pairs():
        yield (*path, entry.name), entry, entry.value
        yield from descendants(entry.value, (*path, entry.name))
    for index, item in enumerate(node.elements()):
        yield (*path, index), None, item
        yield from descendants(item, (*path, index))


class ParseError(NamedTuple):
    """Why the framework's parser rejects a file, or why it was not read. `rule` names the finding."""

    rule: str
    span: Span
    message: str
    is_stray_comma: bool = False


class LocatedScalar(NamedTuple):
    """A written scalar with its place in the tree. The path of a key ends in that key."""

    path: KeyPath
    scalar: Scalar
    parent: Node
    entry: Entry | None

    @property
    def is_key(self) -> bool:
        return self.entry is not None and self.entry.key is self.scalar


@dataclass(eq=False)
class Document:
    """A parsed file. With `problems`, the tree is what could be understood outside the `damage`."""

    source: Source
    language: Language
    root: Node = ABSENT
    errors: list[ParseError] = field(default_factory=list)
    unparsed_spans: list[Span] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    anchors: list[Anchor] = field(default_factory=list)
    aliases: list[Alias] = field(default_factory=list)
    needed_slow_parser: bool = False

    @property
    def has_errors(self) -> bool:
        return bool(self.errors)

    @property
    def is_unread(self) -> bool:
        """Whether the file was too large, or not text, so that nothing of it is known."""
        return self.has_errors and self.errors[0].rule != "syntax-error"

    def scalar_at(self, offset: int) -> LocatedScalar | None:
        """The key or scalar value written at an offset."""
        return _spot_in(self.root, offset, ())


def _spot_in(node: Node, offset: int, path: KeyPath) -> LocatedScalar | None:
    if isinstance(node, Mapping):
        for entry in node.written:
            value = entry.value
            if entry.key.start <= offset <= entry.key.end:
                return LocatedScalar((*path, entry.name), entry.key, node, entry)
            if value.start <= offset <= value.end and entry.alias is None:
                inner = path if entry.is_merge else (*path, entry.name)
                if isinstance(value, Scalar):
                    return LocatedScalar(inner, value, node, entry)
                if found := _spot_in(value, offset, inner):
                    return found
    for index, item in enumerate(node.elements()):
        if item.start <= offset <= item.end:
            if isinstance(item, Scalar):
                return LocatedScalar((*path, index), item, node, None)
            if found := _spot_in(item, offset, (*path, index)):
                return found
    return None
