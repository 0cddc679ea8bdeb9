"""A tree as YAML that stands alone, each value's origin in a comment, or as plain JSON."""

from __future__ import annotations

import io
import json
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from ruamel.yaml import YAML
from ruamel.yaml.representer import RoundTripRepresenter

from agent_config_ls.model.wording import masked, printable
from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source, Span
from agent_config_ls.syntax.tree import Collection, Node, Scalar
from agent_config_ls.syntax.yaml_scalars import STRING_TAG, reads_as_itself

_FITS_A_BLOCK = re.compile(r"\S(?:[^\n]*\n)+(?<!\n\n)[^\n]*")
_COMMENT_COLUMN = 44


def as_json(node: Node) -> str:
    return json.dumps(_with_text_keys(node.plain()), indent=2, ensure_ascii=False, default=str) + "\n"


def as_yaml(node: Node, folder: Path, masks_secrets: bool = False) -> str:
    """Origins are given relative to `folder`."""
    stream = io.StringIO()
    _writer().dump(masked(node) if masks_secrets else node.plain(), stream)
    # ruamel places comments unreliably after block strings and lists, so they go onto the lines of its output.
    dumped = parse_document(Source(Path(), stream.getvalue()), "yaml")
    comments = {dumped.source.line_of(offset): origin(place, folder) for offset, place in _origins(node, dumped.root)}
    lines = dumped.source.text.split("\n")
    column = min(max((len(lines[number]) for number in comments), default=0), _COMMENT_COLUMN)
    return "\n".join(f"{line:{column}}  # {comments[n]}" if n in comments else line for n, line in enumerate(lines))


def origin(span: Span, folder: Path) -> str:
    if not span.path.name:
        return "default"
    is_near = span.path.is_relative_to(folder.parent) and "site-packages" not in span.path.parts
    name = Path(os.path.relpath(span.path, folder)) if is_near else Path(*span.path.parts[-3:])
    return printable(span.file_and_line(name.as_posix()))


def _origins(node: Node, dumped: Node) -> Iterator[tuple[int, Span]]:
    """For each line of the dump that needs a comment, an offset in it and the place that its value came from."""
    for entry, copy in zip(node.pairs(), dumped.pairs(), strict=False):
        value = entry.value
        if isinstance(value, Collection) and value and not _is_flat_list(value):
            yield from _origins(value, copy.value)
        else:
            is_own = value.is_written and not (entry.key.is_written and _is_flat_list(value))
            yield copy.key.start, value.span if is_own else entry.key.span
    for item, item_copy in zip(node.elements(), dumped.elements(), strict=False):
        if isinstance(item, Collection) and item:
            yield from _origins(item, item_copy)
        else:
            yield item_copy.start, item.span


def _is_flat_list(node: Node) -> bool:
    items = node.elements()
    return bool(items) and all(isinstance(item, Scalar) and item.source is items[0].source for item in items)


class _Representer(RoundTripRepresenter):
    """Writes for a YAML 1.1 reader, to which `no` is false and `1e-07` is text."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def text(self, value: str) -> Any:
        is_printable = value.replace("\n", "").isprintable()
        style = None if is_printable and "\n" not in value and reads_as_itself(value) else '"'
        return self.represent_scalar(
            STRING_TAG, value, "|" if is_printable and _FITS_A_BLOCK.fullmatch(value) else style
        )

    def other_scalar(self, value: Any) -> Any:
        node = yaml.representer.SafeRepresenter().represent_data(value)
        return self.represent_scalar(node.tag, node.value)


_Representer.add_representer(str, _Representer.text)
_Representer.add_representer(float, _Representer.other_scalar)
_Representer.add_representer(type(None), _Representer.other_scalar)


@cache
def _writer() -> YAML:
    writer = YAML()
    writer.Representer = _Representer
    writer.indent(mapping=2, sequence=4, offset=2)
    writer.width = 1 << 30
    return writer


def _with_text_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key if isinstance(key, str | int | float | None) else str(key): _with_text_keys(item)
            for key, item in value.items()
        }
    return [_with_text_keys(item) for item in value] if isinstance(value, list) else value
