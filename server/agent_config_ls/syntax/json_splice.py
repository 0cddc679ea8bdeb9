"""Following an open JSON file through its edits, by parsing only the object or the list that holds each change.

The result must equal a full parse, which tests/syntax/test_json_properties.py checks on random edits.
"""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import replace
from typing import Literal

from . import limits
from .document import Document
from .json_parser import estimated_values
from .parsing import parse_document
from .source import Source
from .text_changes import changed_range
from .tree import Collection, Mapping, Node, Sequence


class LiveJson:
    """Holds a file's last valid tree and updates it in place, so a document is void after the next `read`."""

    def __init__(self, language: Literal["json", "jsonc"]) -> None:
        self._language = language
        self._valid: Document | None = None

    def read(self, source: Source) -> Document:
        """The document for the file's new text."""
        # The tree's source is rewritten along with it, so it must be one that nothing else holds.
        source = source.copy()
        if self._valid is not None and _is_within_limits(source) and _splice(self._valid, source):
            return replace(self._valid)
        document = parse_document(source, self._language)
        if not document.has_errors:
            self._valid = document
        return document


def _is_within_limits(source: Source) -> bool:
    if source.read_error is not None or len(source.text) > limits.MAX_CHARACTERS:
        return False
    return estimated_values(source.text) <= limits.MAX_VALUES


def _splice(document: Document, source: Source) -> bool:
    """Bring a valid document to a new text. Returns False, and leaves it as it is, if that needs a full parse."""
    old_text = document.source.text
    if source.text == old_text:
        document.source.replace_text(source)
        return True
    ancestors = _collections_around(document.root, *changed_range(old_text, source.text))
    if not ancestors:
        return False
    changed = ancestors[-1]
    growth = len(source.text) - len(old_text)
    text = source.text[changed.start : changed.end + growth]
    piece = parse_document(Source(source.path, text), document.language)
    # The closing bracket may now lie in a comment.
    if piece.has_errors or piece.root.end != len(text):
        return False
    if len(ancestors) + text.count("[") + text.count("{") > limits.MAX_NESTING:
        return False

    first = bisect_left(document.nodes, changed.start + 1, key=lambda node: node.start)
    following = bisect_left(document.nodes, changed.end, key=lambda node: node.start)
    _move(document.nodes[following:], growth, document.source)
    _move(piece.nodes, changed.start, document.source)
    document.nodes[first:following] = piece.nodes[1:]
    _take_content(changed, piece.root)
    for ancestor in ancestors:
        ancestor.end += growth
        ancestor.cache = None
    document.source.replace_text(source)
    return True


def _collections_around(root: Node, start: int, end: int) -> list[Collection]:
    """The objects and lists that have a range between their brackets, outermost first."""
    ancestors: list[Collection] = []
    candidates = [root]
    while True:
        holders = [node for node in candidates if node.start < start and end < node.end]
        if not holders or not isinstance(holders[0], Collection):
            return ancestors
        holder = holders[0]
        ancestors.append(holder)
        candidates = [entry.value for entry in holder.written] if isinstance(holder, Mapping) else holder.elements()


def _move(nodes: list[Node], distance: int, source: Source) -> None:
    for node in nodes:
        node.source = source
        node.start += distance
        node.end += distance


def _take_content(collection: Collection, new: Node) -> None:
    """Give a collection the entries or the items of a new one, which has the same brackets."""
    if isinstance(collection, Mapping) and isinstance(new, Mapping):
        collection.written = new.written
        collection.entries = new.entries
    elif isinstance(collection, Sequence):
        collection.items = new.elements()
