"""An old and a new value as the lines of a diff."""

from __future__ import annotations

import difflib
import json
import re
from itertools import islice
from typing import Any

from agent_config_ls.model.merging import make_node
from agent_config_ls.model.wording import format_value, printable
from agent_config_ls.syntax.yaml_scalars import reads_as_itself

from ..effective_config import yaml_lines
from .values import Value

_MAX_LINE_LENGTH = 100
_LINES_OF_CONTEXT = 2
# `--- old`, `+++ new` and the `@@` of the first hunk.
_HEADER_LINES = 3
_AFTER_SENTENCE = re.compile(r"(?<=[.!?] )|(?<=[。！？])(?=.)")


def diff_lines(old: Value | None, new: Value | None) -> list[str]:
    """Lines that start with `-`, `+` or a space. Of a long text or list, they have only what differs, in context."""
    is_long = any(_is_long(value.shown) for value in (old, new) if value is not None)
    old_lines = _lines(old, is_long)
    new_lines = _lines(new, is_long)
    if old_lines == new_lines:
        return []
    lines = []
    for line in islice(difflib.unified_diff(old_lines, new_lines, n=_LINES_OF_CONTEXT), _HEADER_LINES, None):
        if line.startswith("@@"):
            lines.append("  …")
        else:
            lines.append(f"{line[0]} {printable(line[1:].expandtabs(4))}".rstrip())
    return lines


def _is_long(value: Any) -> bool:
    return len(_one_line(value)) > _MAX_LINE_LENGTH or (isinstance(value, str) and "\n" in value.rstrip("\n"))


def _lines(value: Value | None, is_long: bool) -> list[str]:
    if value is None:
        return []
    if is_long and isinstance(value.shown, str):
        return _pieces_of_text(value.shown)
    if is_long and isinstance(value.shown, list | dict):
        return [line.text for line in yaml_lines(make_node(value.shown), masks_secrets=False)[:-1]]
    return [_one_line(value.shown)]


def _pieces_of_text(text: str) -> list[str]:
    """The lines of a text. A long one, as folding makes them, comes as its sentences."""
    pieces = []
    for line in text.removesuffix("\n").split("\n"):
        if len(line) > _MAX_LINE_LENGTH:
            pieces += _AFTER_SENTENCE.split(line)
        else:
            pieces.append(line)
    return pieces


def _one_line(value: Any) -> str:
    """A value as flow YAML. A text is in quotes if it could be taken for something else."""
    if isinstance(value, list):
        return f"[{', '.join(map(_item, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_item(key)}: {_item(item)}" for key, item in value.items()) + "}"
    is_plain = isinstance(value, str) and value.isprintable() and (reads_as_itself(value) or value.startswith("*"))
    if isinstance(value, str) and not is_plain:
        return json.dumps(value, ensure_ascii=False)
    return format_value(value)


def _item(value: Any) -> str:
    if isinstance(value, str) and "," in value:
        return json.dumps(value, ensure_ascii=False)
    return _one_line(value)
