"""What an edit means to do to a file's values. `features/guard` holds each edit to it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Node


@dataclass(frozen=True, slots=True)
class NewValue:
    """The key or value that is written at `span` becomes `value`."""

    span: Span
    value: Any


@dataclass(frozen=True, slots=True)
class NewText:
    """In the string that is written at `span`, the `part` between two indexes becomes `text`."""

    span: Span
    part: tuple[int, int]
    text: str


@dataclass(frozen=True, slots=True)
class Addition:
    """The mapping that is written at `span` gains these keys, or the list there gains these items at its end."""

    span: Span
    values: dict[Any, Any] | list[Any]
    # Which table is meant in TOML, where each has the span of the whole file.
    table: Node | None = None


@dataclass(frozen=True, slots=True)
class Removal:
    """The key that is written at `span` goes, with its value."""

    span: Span


@dataclass(frozen=True, slots=True)
class NewCode:
    """The Python code at `span` is replaced, with any strings in it."""

    span: Span


@dataclass(frozen=True, slots=True)
class NewLayout:
    """The spaces or punctuation at `span` are corrected, so that the file is read as it looks. Any value may move."""

    span: Span


Change = NewValue | NewText | Addition | Removal | NewCode | NewLayout


def changed_value(value: Any, changes: list[Change]) -> Any:
    """What a key or a single value is after the changes to it."""
    for change in changes:
        if isinstance(change, NewValue):
            return change.value
    new_texts = {change.part: change.text for change in changes if isinstance(change, NewText)}
    if not new_texts:
        return value
    pieces = []
    position = 0
    for (start, end), text in sorted(new_texts.items()):
        pieces += [value[position:start], text]
        position = end
    return "".join(pieces) + value[position:]
