"""The values in which two effective trees differ."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from agent_config_ls.model.masking import is_secret, masked
from agent_config_ls.syntax.python_nodes import Expression
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Node, Sequence

from ..effective_config import origin_span


class Place(NamedTuple):
    """A line of a file. Text that is in no file, such as a built-in loop, has no line."""

    path: Path
    line: int | None = None


class Value(NamedTuple):
    """A plain value with its secrets masked, and where it is written. A default has no `origin`.

    `line_start` is what stands before it on its line, which tells a line that has moved from another.
    """

    shown: Any
    origin: Place | None
    line_start: str = ""


class Difference(NamedTuple):
    """The old and the new value under a key. A side that lacks the key has None."""

    key: KeyPath
    old: Value | None
    new: Value | None


class _Written(NamedTuple):
    node: Node
    span: Span


def place_of(span: Span) -> Place | None:
    """Where a span starts, or None for that of a default."""
    if not span.path.name:
        return None
    if not span.source.has_lines:
        return Place(span.path)
    return Place(span.path, span.line)


def differences(old: Node, new: Node, key: KeyPath = ()) -> Iterator[Difference]:
    """The differences between two trees, each at the deepest key that both have. The order of keys is none."""
    return _differences_at(key, _Written(old, old.span), _Written(new, new.span))


def _differences_in_mappings(old: Node, new: Node, key: KeyPath) -> Iterator[Difference]:
    for name in dict.fromkeys(entry.name for entry in (*new.pairs(), *old.pairs())):
        yield from _differences_at((*key, name), _written(old.entry(name)), _written(new.entry(name)))


def _written(entry: Entry | None) -> _Written | None:
    if entry is None:
        return None
    if isinstance(entry.value, Mapping) and not entry.value.is_flow and entry.key.is_written:
        return _Written(entry.value, entry.key.span)
    return _Written(entry.value, origin_span(entry))


def _differences_at(key: KeyPath, old: _Written | None, new: _Written | None) -> Iterator[Difference]:
    if old is None or new is None:
        yield Difference(key, _value(key, old), _value(key, new))
    elif isinstance(old.node, Mapping) and isinstance(new.node, Mapping):
        yield from _differences_in_mappings(old.node, new.node, key)
    elif _are_alike_lists_of_mappings(old.node, new.node):
        for index, (old_item, new_item) in enumerate(zip(old.node.elements(), new.node.elements(), strict=True)):
            yield from _differences_in_mappings(old_item, new_item, (*key, index))
    elif not _is_same(old.node, new.node):
        old, new = _at_first_differing_item(old, new)
        yield Difference(key, _value(key, old), _value(key, new))


def _are_alike_lists_of_mappings(old: Node, new: Node) -> bool:
    """Whether two lists have equally many items, all of them mappings, so that they are compared item by item."""
    items = [*old.elements(), *new.elements()]
    is_as_long = len(old.elements()) == len(new.elements()) > 0
    return is_as_long and all(isinstance(item, Mapping) for item in items)


def _at_first_differing_item(old: _Written, new: _Written) -> tuple[_Written, _Written]:
    """Two values, with the span of the first item that differs in place of their own, if they are lists."""
    for old_item, new_item in zip_longest(old.node.elements(), new.node.elements()):
        if old_item is None or new_item is None or not _is_same(old_item, new_item):
            return _at_item(old, old_item), _at_item(new, new_item)
    return old, new


def _at_item(written: _Written, item: Node | None) -> _Written:
    if item is None or not item.is_written:
        return written
    return _Written(written.node, item.span)


def _value(key: KeyPath, written: _Written | None) -> Value | None:
    if written is None:
        return None
    secret_key = next(filter(is_secret, key), None)
    span = written.span
    return Value(masked(written.node, secret_key), place_of(span), span.source.line_before(span.start))


def _is_same(old: Node, new: Node) -> bool:
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        has_same_keys = old.entries.keys() == new.entries.keys()
        return has_same_keys and all(_is_same(entry.value, new.get(entry.name)) for entry in old.pairs())
    if isinstance(old, Sequence) and isinstance(new, Sequence):
        return len(old.items) == len(new.items) and all(map(_is_same, old.items, new.items))
    if isinstance(old, Expression) and isinstance(new, Expression):
        return old.span.text == new.span.text or _without_layout(old) == _without_layout(new)
    # To Python, `1` equals `true` and `.nan` does not equal itself.
    return repr(old.plain()) == repr(new.plain())


def _without_layout(code: Expression) -> str:
    """Python code in a form that its comments, quotes, line breaks and order of keyword arguments do not change."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(f"({code.span.text}\n)", mode="eval")
        for node in ast.walk(tree):
            if isinstance(node, ast.Call):
                node.keywords.sort(key=lambda keyword: keyword.arg or "")
        return ast.dump(tree)
    except (SyntaxError, ValueError, RecursionError):
        return str(code.value)
