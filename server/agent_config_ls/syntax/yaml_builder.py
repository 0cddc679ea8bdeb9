"""Building nodes from a YAML parser's events, with what PyYAML does after parsing: anchors, tags and keys."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import islice
from typing import Any, NamedTuple

import yaml

from . import limits
from .document import ParseError
from .limits import LimitExceeded
from .source import Source
from .tree import ABSENT, Alias, Anchor, Collection, Entry, Mapping, Node, Scalar, Sequence
from .yaml_c_parsers import FAST_PARSER
from .yaml_merge_keys import resolve_entries
from .yaml_scalars import Unconstructable, plain_value, tagged_value, unknown_tag

# The `&anchor` and `!tag` before a value, with the space and comments after them.
_ANCHOR_AND_TAG = re.compile(r"(?:[&!][^\s,\[\]{}]*(?:\s+|#[^\r\n]*)*){1,2}")
_MAPPING_TAGS = (None, "!", "tag:yaml.org,2002:map", "tag:yaml.org,2002:set")
_SEQUENCE_TAGS = (None, "!", "tag:yaml.org,2002:seq", "tag:yaml.org,2002:omap", "tag:yaml.org,2002:pairs")

# Both C parsers are many times faster than PyYAML's Python parser and agree with it, except on these errors
# and on these characters outside strings. There, the Python parser decides.
_DISPUTED_ERRORS = (
    "found unexpected ':'",
    "invalid Unicode character",
    "found a tab",
    "tag",
    "directive",
    "YAML",
    "nesting depth",
)
_DISPUTED_CHARACTERS = re.compile(r"[\t\ufeff]|#(?<=[|>+\d-]#)|\?(?=\s*[],}:#])|![^\s!]*[][,]")
_UNPRINTABLE = yaml.reader.Reader.NON_PRINTABLE


class InvalidYaml(Exception):
    """A parser stopped at `offset`. `problem` and `context` are its own words.

    `context_offset` is where the construct that it was reading began. `nodes_before` are those built until then.
    """

    def __init__(self, problem: str, offset: int, context: str = "", context_offset: int = 0) -> None:
        super().__init__(problem)
        self.problem = problem
        self.offset = offset
        self.context = context
        self.context_offset = context_offset
        self.nodes_before: list[Node] = []


class Checkpoint(NamedTuple):
    """How many of each thing a builder held at some moment."""

    nodes: int
    anchors: int
    aliases: int
    errors: int
    expanded_values: int


class _ExpandedSize(NamedTuple):
    """How many values a node holds once its aliases are expanded, and how deep they nest."""

    values: int
    depth: int


class Builder:
    """Builds nodes from one or more pieces of a source. Anchors carry over from piece to piece.

    `errors` are those that leave the structure intact, such as an unknown tag.
    """

    def __init__(self, source: Source) -> None:
        self.source = source
        self.nodes: list[Node] = []
        self.anchors: dict[str, Anchor] = {}
        self.aliases: list[Alias] = []
        self.errors: list[ParseError] = []
        self.needed_slow_parser = False
        self._expanded_sizes: dict[Node, _ExpandedSize] = {}
        self._expanded_values = 0
        # The piece being parsed, the offset of its first character in the source, and its events.
        self._text = ""
        self._text_start = 0
        self._next_event: Callable[[], Any] = lambda: None

    def parse(self, text: str, start: int, depth: int = 0) -> Node:
        """The tree of `text`, whose first character stands at offset `start` and which is nested `depth` deep.

        Raises `InvalidYaml` if PyYAML would, and then leaves the builder as it was.
        """
        unprintable = _UNPRINTABLE.search(text)
        if unprintable:
            raise InvalidYaml(f"unprintable U+{ord(unprintable[0]):04X}", start + unprintable.start())
        self._text = text
        self._text_start = start
        checkpoint = self.checkpoint()
        try:
            root = self._parse_with(FAST_PARSER.start(text), depth)
            if not self._has_disputed_text(checkpoint, len(text)):
                return root
        except InvalidYaml as error:
            if not self._is_disputed_error(error, checkpoint):
                error.nodes_before = self.roll_back(checkpoint)
                raise
        self.roll_back(checkpoint)
        return self._parse_with_pyyaml(checkpoint, depth)

    def checkpoint(self) -> Checkpoint:
        """The present state, to `roll_back` to."""
        return Checkpoint(
            len(self.nodes), len(self.anchors), len(self.aliases), len(self.errors), self._expanded_values
        )

    def roll_back(self, checkpoint: Checkpoint) -> list[Node]:
        """Drop all that was built since a checkpoint, and return the dropped nodes."""
        dropped = self.nodes[checkpoint.nodes :]
        del self.nodes[checkpoint.nodes :]
        del self.aliases[checkpoint.aliases :]
        del self.errors[checkpoint.errors :]
        if len(self.anchors) > checkpoint.anchors:
            self.anchors = dict(islice(self.anchors.items(), checkpoint.anchors))
        self._expanded_values = checkpoint.expanded_values
        return dropped

    def _parse_with_pyyaml(self, checkpoint: Checkpoint, depth: int) -> Node:
        self.needed_slow_parser = True
        # PyYAML's parser would take many seconds to get as far as the limit, so the count is estimated.
        estimated_values = 2 * sum(self._text.count(separator) for separator in (",", ": ", "- "))
        if estimated_values > limits.MAX_VALUES:
            raise LimitExceeded(limits.TOO_MANY_VALUES, self._text_start)
        try:
            return self._parse_with(yaml.SafeLoader(self._text), depth)
        except InvalidYaml as error:
            error.nodes_before = self.roll_back(checkpoint)
            raise

    def _is_disputed_error(self, error: InvalidYaml, checkpoint: Checkpoint) -> bool:
        """Whether PyYAML's parser might accept the text that the C parser rejected, or fail elsewhere in it."""
        if any(words in error.problem + error.context for words in _DISPUTED_ERRORS):
            return True
        line = self.source.text[self.source.line_start(error.offset) : error.offset + 1]
        if line.endswith((":", "?")) and not error.problem.startswith("mapping values"):
            return True
        return self._has_disputed_text(checkpoint, error.offset - self._text_start + 1)

    def _has_disputed_text(self, checkpoint: Checkpoint, length: int) -> bool:
        """Whether the parsers may read the piece's first `length` characters differently."""
        return self._has_disputed_character(checkpoint, length) or self._has_bracketed_question_mark(checkpoint)

    def _has_bracketed_question_mark(self, checkpoint: Checkpoint) -> bool:
        """Whether an unquoted value in brackets holds a `?`, which libyaml 0.2 takes and PyYAML rejects."""
        if "?" not in self._text:
            return False
        brackets_end = 0
        for node in self.nodes[checkpoint.nodes :]:
            if isinstance(node, Scalar):
                if node.start < brackets_end and not node.quote and "?" in node.span.text:
                    return True
            elif isinstance(node, Collection) and node.is_flow:
                brackets_end = max(brackets_end, node.end)
        return False

    def _has_disputed_character(self, checkpoint: Checkpoint, length: int) -> bool:
        """Whether the piece's first `length` characters hold a disputed one outside quotes and block scalars."""
        text = self._text
        if not _DISPUTED_CHARACTERS.search(text, 0, length):
            return False
        position = 0
        for node in self.nodes[checkpoint.nodes :]:
            if isinstance(node, Scalar) and node.quote:
                if _DISPUTED_CHARACTERS.search(text, position, node.inner_span.start - self._text_start):
                    return True
                position = node.end - self._text_start
        return _DISPUTED_CHARACTERS.search(text, position, length) is not None

    def _parse_with(self, parser: Any, depth: int) -> Node:
        self._next_event = parser.get_event
        try:
            return self._single_document(depth)
        except (FAST_PARSER.error, yaml.YAMLError) as error:
            raise self._invalid_yaml(error) from None
        except (ValueError, OverflowError):
            # PyYAML's scanner lets `chr` raise on an escape beyond Unicode.
            raise InvalidYaml("unknown escape", self._text_start + parser.index) from None

    def _invalid_yaml(self, error: Any) -> InvalidYaml:
        """Any parser's error, with offsets in the source."""
        offset = self._text_start + error.problem_mark.index
        context_offset = offset
        if error.context_mark:
            context_offset = self._text_start + error.context_mark.index
        return InvalidYaml(error.problem or "", offset, error.context or "", context_offset)

    def _single_document(self, depth: int) -> Node:
        # ruamel.yaml and PyYAML have their own event classes under the same names, so events are told apart by name.
        self._next_event()  # The start of the stream.
        if type(self._next_event()).__name__ == "StreamEndEvent":
            return ABSENT
        root = self._node(self._next_event(), depth)
        self._next_event()  # The end of the document.
        following = self._next_event()
        if type(following).__name__ != "StreamEndEvent":
            raise InvalidYaml("second document", self._text_start + following.start_mark.index)
        if isinstance(root, Alias):
            return root.anchor.target
        return root

    def _node(self, event: Any, depth: int, is_key: bool = False) -> Node:
        """The node that starts with an event."""
        kind = type(event).__name__
        if kind == "AliasEvent":
            return self._alias(event, depth)

        position = event.start_mark.index
        anchor = None
        if event.anchor is not None:
            anchor = self._anchor(event.anchor, self._text.find("&", position))
        if anchor is not None or event.tag is not None:
            prefix = _ANCHOR_AND_TAG.match(self._text, position, event.end_mark.index)
            if prefix:
                position = prefix.end()

        node: Node
        if kind == "ScalarEvent":
            node = self._scalar(event, position, is_key)
        elif depth >= limits.MAX_NESTING:
            raise LimitExceeded(limits.TOO_DEEP, self._text_start + position)
        elif kind == "MappingStartEvent":
            node = self._mapping(event, position, depth + 1)
        else:
            node = self._sequence(event, position, depth + 1)
        if anchor is not None:
            anchor.target = node
        return node

    def _anchor(self, name: str, position: int) -> Anchor:
        anchor = Anchor(self.source, self._text_start + position, name)
        if name in self.anchors:
            self._add_error(anchor, f"The anchor `&{name}` is defined twice. Give one of them another name.")
        else:
            self.anchors[name] = anchor
        self.nodes.append(anchor)
        return anchor

    def _scalar(self, event: Any, position: int, is_key: bool) -> Scalar:
        text = event.value
        quote = event.style or ""
        end = event.end_mark.index
        if quote in ("|", ">"):
            end = position + len(self._text[position:end].rstrip())
        scalar = Scalar(self.source, self._text_start + position, self._text_start + end, text, quote)
        self.nodes.append(scalar)
        try:
            if event.tag is not None and event.tag != "!":
                scalar.value = tagged_value(event.tag, text)
            elif not quote or event.tag:
                scalar.value = plain_value(text)
        except Unconstructable as error:
            if not (is_key and text in ("<<", "=")):
                self._add_error(scalar, str(error))
        return scalar

    def _alias(self, event: Any, depth: int) -> Alias:
        start = self._text_start + event.start_mark.index
        end = self._text_start + event.end_mark.index
        anchor = self.anchors.get(event.anchor)
        if anchor is None:
            alias = Alias(self.source, start, end, Anchor(self.source, start, event.anchor))
            self._add_error(alias, f"No anchor `&{event.anchor}` is defined above this alias.")
        elif anchor.target is ABSENT:
            raise LimitExceeded(f"The anchor `&{anchor.name}` holds itself, so its value has no end", start)
        else:
            alias = Alias(self.source, start, end, anchor)
        self.nodes.append(alias)
        self.aliases.append(alias)

        size = self._expanded_size(alias.anchor.target)
        self._expanded_values += size.values
        if self._expanded_values > limits.MAX_EXPANDED_VALUES:
            raise LimitExceeded(limits.TOO_EXPANSIVE, start)
        if depth + size.depth > limits.MAX_NESTING:
            raise LimitExceeded(limits.TOO_DEEP, start)
        return alias

    def _alias_of_nothing(self, event: Any) -> Alias:
        """The alias by which a mapping merges itself. PyYAML takes that, and it adds no key."""
        start = self._text_start + event.start_mark.index
        end = self._text_start + event.end_mark.index
        alias = Alias(self.source, start, end, Anchor(self.source, start, event.anchor))
        self.nodes.append(alias)
        return alias

    def _expanded_size(self, node: Node) -> _ExpandedSize:
        if isinstance(node, Scalar):
            return _ExpandedSize(values=1, depth=0)
        if node not in self._expanded_sizes:
            children = node.elements() or [entry.value for entry in node.pairs()]
            sizes = [self._expanded_size(child) for child in children]
            values = sum(size.values for size in sizes)
            depth = max((size.depth for size in sizes), default=0)
            self._expanded_sizes[node] = _ExpandedSize(values + 1, depth + 1)
        return self._expanded_sizes[node]

    def _mapping(self, start_event: Any, position: int, depth: int) -> Mapping:
        start = self._text_start + position
        mapping = Mapping(self.source, start, start, [], is_flow=bool(start_event.flow_style))
        self.nodes.append(mapping)
        if start_event.tag not in _MAPPING_TAGS:
            self._add_tag_error(start_event, start)

        while type(event := self._next_event()).__name__ != "MappingEndEvent":
            self._add_entry(mapping, start_event.anchor, event, depth)

        if mapping.is_flow:
            mapping.end = self._text_start + event.end_mark.index
        elif mapping.written:
            mapping.start = mapping.written[0].key.start
        self.errors += resolve_entries(mapping)
        return mapping

    def _add_entry(self, mapping: Mapping, own_anchor: str | None, key_event: Any, depth: int) -> None:
        key = self._node(key_event, depth, is_key=True)
        if isinstance(key, Alias) and isinstance(key.anchor.target, Scalar):
            key = Scalar(self.source, key.start, key.end, key.anchor.target.value)
            self.nodes.append(key)
        value_event = self._next_event()
        if own_anchor is not None and _merges_anchor(key, value_event, own_anchor):
            value: Node = self._alias_of_nothing(value_event)
        else:
            value = self._node(value_event, depth)
        if mapping.is_flow and value.start == value.end and self.nodes[-2] is key:
            # The C parser puts an empty value before the next `,`, and PyYAML's after its `:`.
            colon = self.source.text.find(":", key.end, value.start)
            if colon >= 0:
                value.start = value.end = colon + 1
        mapping.end = value.end

        if not isinstance(key, Scalar):
            self._add_error(key, "A mapping or list cannot be a key. If this is text such as `{{ name }}`, quote it.")
        elif isinstance(value, Alias):
            mapping.written.append(Entry(key, value.anchor.target, alias=value))
        else:
            mapping.written.append(Entry(key, value))
        if len(self.nodes) > limits.MAX_VALUES:
            raise LimitExceeded(limits.TOO_MANY_VALUES, key.start)

    def _sequence(self, start_event: Any, position: int, depth: int) -> Sequence:
        start = self._text_start + position
        sequence = Sequence(self.source, start, start, [], is_flow=bool(start_event.flow_style))
        self.nodes.append(sequence)
        if start_event.tag not in _SEQUENCE_TAGS:
            self._add_tag_error(start_event, start)

        while type(event := self._next_event()).__name__ != "SequenceEndEvent":
            item = self._node(event, depth)
            if isinstance(item, Alias):
                sequence.aliases[len(sequence.items)] = item
                sequence.items.append(item.anchor.target)
            else:
                sequence.items.append(item)
            sequence.end = item.end
            if len(self.nodes) > limits.MAX_VALUES:
                raise LimitExceeded(limits.TOO_MANY_VALUES, item.start)

        if sequence.is_flow:
            sequence.end = self._text_start + event.end_mark.index
        return sequence

    def _add_tag_error(self, event: Any, value_start: int) -> None:
        tag = self.source.span(self._text_start + event.start_mark.index, value_start)
        self.errors.append(ParseError("syntax-error", tag.first_line, unknown_tag(event.tag)))

    def _add_error(self, node: Node, message: str) -> None:
        self.errors.append(ParseError("syntax-error", node.span.first_line, message))


def _merges_anchor(key: Node, value_event: Any, anchor: str) -> bool:
    """Whether an entry is `<<: *anchor`."""
    is_merge_key = isinstance(key, Scalar) and key.value == "<<" and not key.quote
    return is_merge_key and type(value_event).__name__ == "AliasEvent" and value_event.anchor == anchor
