"""Parser events to nodes, with what PyYAML does after parsing: anchors, `<<`, tags and keys."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import islice
from typing import Any

import yaml
from ruamel.yaml.cyaml import CParser  # type: ignore[attr-defined]
from ruamel.yaml.error import YAMLError as FastParserError

from . import limits
from .limits import LimitExceeded
from .source import Source
from .tree import ABSENT, Alias, Anchor, Entry, Mapping, Node, ParseError, Scalar, Sequence
from .yaml_scalars import Unconstructable, plain_value, tagged_value, unknown_tag

_PROPERTIES = re.compile(r"(?:[&!][^\s,\[\]{}]*(?:\s+|#[^\r\n]*)*){1,2}")
_MAPPING_TAGS = (None, "!", "tag:yaml.org,2002:map", "tag:yaml.org,2002:set")
_SEQUENCE_TAGS = (None, "!", "tag:yaml.org,2002:seq", "tag:yaml.org,2002:omap", "tag:yaml.org,2002:pairs")

# The C parser is twenty times faster than PyYAML's and agrees with it, except on these errors
# and on these characters outside strings. There, PyYAML's parser decides.
_DISPUTED_ERRORS = ("found unexpected ':'", "invalid Unicode character", "found a tab", "tag", "directive", "YAML")
_DISPUTED_CHARACTERS = re.compile(r"[\t\ufeff]|#(?<=[|>+\d-]#)|\?(?=[],}])")
_UNPRINTABLE = yaml.reader.Reader.NON_PRINTABLE


class Rejected(Exception):
    """A parser's refusal. `opened` is where the construct that it was reading began; `read` is what came before."""

    def __init__(self, problem: str, offset: int, context: str = "", opened: int = 0) -> None:
        super().__init__(problem)
        self.problem, self.offset, self.context, self.opened = problem, offset, context, opened
        self.read: list[Node] = []


class Builder:
    """Builds nodes from one or more pieces of a source. Anchors carry over from piece to piece."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.nodes: list[Node] = []
        self.anchors: dict[str, Anchor] = {}
        self.aliases: list[Alias] = []
        self.problems: list[ParseError] = []
        self._measures: dict[Node, tuple[int, int]] = {}
        self.needed_slow_parser = False
        self._expanded = 0
        self._next: Callable[[], Any] = lambda: None
        self._text, self._shift = "", 0

    def parse(self, text: str, shift: int, depth: int = 0) -> Node:
        """Parse `text`, whose first character stands at offset `shift`. A refusal leaves no trace."""
        if found := _UNPRINTABLE.search(text):
            raise Rejected(f"unprintable U+{ord(found[0]):04X}", shift + found.start())
        before = self.checkpoint()
        try:
            root = self._parse_with(CParser(text), text, shift, depth)
            if not self._is_disputed(before[0]):
                return root
        except Rejected as rejected:
            line = self.source.text[self.source.line_start(rejected.offset) : rejected.offset + 1]
            disputed = any(words in rejected.problem + rejected.context for words in _DISPUTED_ERRORS)
            disputed |= line.endswith((":", "?")) and not rejected.problem.startswith("mapping values")
            if not (disputed or self._is_disputed(before[0], rejected.offset)):
                rejected.read = self.nodes[before[0] :]
                self.roll_back(before)
                raise
        self.roll_back(before)
        self.needed_slow_parser = True
        # PyYAML's parser would take many seconds to get as far as the limit, so it is estimated.
        if sum(map(text.count, (",", ": ", "- "))) > limits.MAX_VALUES // 2:
            raise LimitExceeded(limits.TOO_MANY_VALUES, shift)
        try:
            return self._parse_with(yaml.SafeLoader(text), text, shift, depth)
        except Rejected as rejected:
            rejected.read = self.nodes[before[0] :]
            self.roll_back(before)
            raise

    def checkpoint(self) -> tuple[int, int, int, int, int]:
        return len(self.nodes), len(self.anchors), len(self.aliases), len(self.problems), self._expanded

    def roll_back(self, checkpoint: tuple[int, int, int, int, int]) -> None:
        nodes, anchors, aliases, problems, self._expanded = checkpoint
        del self.nodes[nodes:], self.aliases[aliases:], self.problems[problems:]
        if len(self.anchors) > anchors:
            self.anchors = dict(islice(self.anchors.items(), anchors))

    def settle(self, mapping: Mapping) -> None:
        """Work out a mapping's entries: what `<<` brings, under its own keys, the last of each winning."""
        own = mapping.entries = {entry.key.value: entry for entry in mapping.written}
        mapping.has_merge = "<<" in own
        if not mapping.has_merge:
            return
        merged: dict[Any, Entry] = {}
        seen: set[int] = set()
        # As in PyYAML 6.0.5, only the last `<<` counts, and a key that arrives twice stays where it came first.
        for entry in [entry for entry in mapping.written if entry.is_merge][-1:]:
            for donor in reversed(entry.value.items) if isinstance(entry.value, Sequence) else [entry.value]:
                if isinstance(donor, Mapping):
                    merged |= {name: brought for name, brought in donor.entries.items() if id(brought.key) not in seen}
                    seen.update(id(one.key) for brought in donor.pairs() for one in (brought, *brought.overridden))
                elif donor is not ABSENT:
                    self._refuse(entry.key, "`<<` takes a mapping or a list of mappings, such as `*defaults`.")
        for entry in {entry.name: entry for entry in mapping.written if not entry.is_merge}.values():
            hidden = merged.get(entry.name)
            merged[entry.name] = Entry(entry.key, entry.value, (hidden,), entry.alias) if hidden else entry
        mapping.entries = merged

    def _is_disputed(self, first_node: int, before: int | None = None) -> bool:
        text, shift = self._text, self._shift
        end = len(text) if before is None else before - shift + 1
        if not _DISPUTED_CHARACTERS.search(text, 0, end):
            return False
        position = 0
        for node in self.nodes[first_node:]:
            if isinstance(node, Scalar) and node.quote:
                if _DISPUTED_CHARACTERS.search(text, position, node.inner_span.start - shift):
                    return True
                position = node.end - shift
        return _DISPUTED_CHARACTERS.search(text, position, end) is not None

    def _parse_with(self, parser: Any, text: str, shift: int, depth: int) -> Node:
        self._next, self._text, self._shift = parser.get_event, text, shift
        try:
            self._next()
            if type(self._next()).__name__ == "StreamEndEvent":
                return ABSENT
            root = self._node(self._next(), depth)
            self._next()
            after = self._next()
            if type(after).__name__ != "StreamEndEvent":
                raise Rejected("second document", shift + after.start_mark.index)
        except (FastParserError, yaml.YAMLError) as failure:
            error: Any = failure
            offset = shift + error.problem_mark.index
            opened = shift + error.context_mark.index if error.context_mark else offset
            raise Rejected(error.problem or "", offset, error.context or "", opened) from None
        except (ValueError, OverflowError):
            # PyYAML's scanner lets `chr` raise on an escape beyond Unicode.
            raise Rejected("unknown escape", shift + parser.index) from None
        return root.anchor.target if isinstance(root, Alias) else root

    def _node(self, event: Any, depth: int, is_key: bool = False) -> Node:
        kind = type(event).__name__
        if kind == "ScalarEvent" and event.anchor is None and event.tag is None:
            return self._scalar(event, event.start_mark.index, is_key)
        if kind == "AliasEvent":
            return self._alias(event, depth)
        start = event.start_mark.index
        if event.anchor is None and event.tag is None:
            return self._collection(event, kind, start, depth)
        anchor = None if event.anchor is None else self.anchor(event.anchor, self._text.find("&", start) + self._shift)
        properties = _PROPERTIES.match(self._text, start, event.end_mark.index)
        start = properties.end() if properties else start
        if kind == "ScalarEvent":
            node: Node = self._scalar(event, start, is_key)
        else:
            node = self._collection(event, kind, start, depth)
        if anchor is not None:
            anchor.target = node
        return node

    def _measure(self, node: Node) -> tuple[int, int]:
        """How many values a node holds once its aliases are expanded, and how deep they nest."""
        if isinstance(node, Scalar):
            return 1, 0
        if node not in self._measures:
            inner = [*map(self._measure, node.elements() or (entry.value for entry in node.pairs()))]
            self._measures[node] = 1 + sum(size for size, _ in inner), 1 + max((tall for _, tall in inner), default=0)
        return self._measures[node]

    def anchor(self, name: str, start: int) -> Anchor:
        anchor = Anchor(self.source, start, name)
        if self.anchors.setdefault(name, anchor) is not anchor:
            self._refuse(anchor, f"The anchor `&{name}` is defined twice. Give one of them another name.")
        self.nodes.append(anchor)
        return anchor

    def _scalar(self, event: Any, start: int, is_key: bool) -> Scalar:
        end, value, quote = event.end_mark.index, event.value, event.style or ""
        if quote in ("|", ">"):
            end = start + len(self._text[start:end].rstrip())
        node = Scalar(self.source, start + self._shift, end + self._shift, value, quote)
        self.nodes.append(node)
        try:
            if event.tag is not None and event.tag != "!":
                node.value = tagged_value(event.tag, value)
            elif not quote or event.tag:
                node.value = plain_value(value)
        except Unconstructable as refusal:
            if not (is_key and value in ("<<", "=")):
                self._refuse(node, str(refusal))
        return node

    def _alias(self, event: Any, depth: int) -> Alias:
        start, end = event.start_mark.index + self._shift, event.end_mark.index + self._shift
        anchor = self.anchors.get(event.anchor)
        alias = Alias(self.source, start, end, Anchor(self.source, start, event.anchor) if anchor is None else anchor)
        self.nodes.append(alias)
        self.aliases.append(alias)
        if anchor is None:
            self._refuse(alias, f"No anchor `&{event.anchor}` is defined above this alias.")
        elif anchor.target is ABSENT:
            raise LimitExceeded(f"The anchor `&{anchor.name}` holds itself, so its value has no end", start)
        size, height = self._measure(alias.anchor.target)
        self._expanded += size
        if self._expanded > limits.MAX_EXPANDED_VALUES:
            raise LimitExceeded(limits.TOO_EXPANSIVE, start)
        if depth + height > limits.MAX_NESTING:
            raise LimitExceeded(limits.TOO_DEEP, start)
        return alias

    def _collection(self, event: Any, kind: str, start: int, depth: int) -> Node:
        start, depth = start + self._shift, depth + 1
        if depth > limits.MAX_NESTING:
            raise LimitExceeded(limits.TOO_DEEP, start)
        if kind == "MappingStartEvent":
            node: Mapping | Sequence = Mapping(self.source, start, start, [], bool(event.flow_style))
        else:
            node = Sequence(self.source, start, start, [], bool(event.flow_style))
        self.nodes.append(node)
        if event.tag not in (_MAPPING_TAGS if isinstance(node, Mapping) else _SEQUENCE_TAGS):
            self._refuse(Scalar(self.source, event.start_mark.index + self._shift, start, None), unknown_tag(event.tag))
        closing = self._entries(node, depth) if isinstance(node, Mapping) else self._items(node, depth)
        if node.is_flow:
            node.end = closing.end_mark.index + self._shift
        return node

    def _entries(self, mapping: Mapping, depth: int) -> Any:
        while type(event := self._next()).__name__ != "MappingEndEvent":
            key = self._node(event, depth, is_key=True)
            value = self._node(self._next(), depth)
            if mapping.is_flow and value.start == value.end and self.nodes[-2] is key:
                # The C parser puts an empty value before the next `,`, and PyYAML's after its `:`.
                value.start = value.end = self.source.text.find(":", key.end, value.start) + 1 or value.start
            mapping.end = value.end
            if isinstance(key, Alias) and isinstance(key.anchor.target, Scalar):
                key = Scalar(self.source, key.start, key.end, key.anchor.target.value)
                self.nodes.append(key)
            if not isinstance(key, Scalar):
                self._refuse(key, "A mapping or list cannot be a key. If this is text such as `{{ name }}`, quote it.")
            elif isinstance(value, Alias):
                mapping.written.append(Entry(key, value.anchor.target, (), value))
            else:
                mapping.written.append(Entry(key, value))
            if len(self.nodes) > limits.MAX_VALUES:
                raise LimitExceeded(limits.TOO_MANY_VALUES, key.start)
        if not mapping.is_flow and mapping.written:
            mapping.start = mapping.written[0].key.start
        self.settle(mapping)
        return event

    def _items(self, sequence: Sequence, depth: int) -> Any:
        while type(event := self._next()).__name__ != "SequenceEndEvent":
            item = self._node(event, depth)
            sequence.items.append(item.anchor.target if isinstance(item, Alias) else item)
            sequence.end = item.end
            if len(self.nodes) > limits.MAX_VALUES:
                raise LimitExceeded(limits.TOO_MANY_VALUES, item.start)
        return event

    def _refuse(self, node: Node, message: str) -> None:
        self.problems.append(ParseError("syntax-error", node.span.first_line, message))
