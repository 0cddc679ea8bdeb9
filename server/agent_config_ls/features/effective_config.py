"""A tree as YAML that stands alone, with each value's origin in a comment, or as plain JSON."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.masking import masked
from agent_config_ls.model.wording import printable
from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source, Span
from agent_config_ls.syntax.tree import Collection, Entry, Node, Scalar

from .json_text import json_text

_MAX_COMMENT_COLUMN = 44
_GAP = "  "
# How much of the path is shown for a file that lies far from the project.
_PATH_PARTS_SHOWN = 3


def as_json(node: Node, masks_secrets: bool = False) -> str:
    """A tree as indented JSON."""
    return json_text(masked(node) if masks_secrets else node.plain())


class YamlLine(NamedTuple):
    """A line of a tree's YAML. `origin` is where its value is written, and `is_text` marks the lines of a `|` block."""

    text: str
    origin: Span | None = None
    is_text: bool = False

    @property
    def indentation(self) -> str:
        """The spaces that the line starts with."""
        return self.text[: len(self.text) - len(self.text.lstrip(" "))]


def as_yaml(node: Node, folder: Path, masks_secrets: bool = False, width: int | None = None) -> str:
    """A tree as YAML, with the origin of each value in a comment. File names are given relative to `folder`.

    A comment that would reach past `width` columns stands above its line.
    """
    lines = yaml_lines(node, masks_secrets)
    comments = [f"# {origin(line.origin, folder)}" if line.origin else "" for line in lines]
    longest_line = max((len(line.text) for line in lines if line.origin), default=0)
    column = min(longest_line, _MAX_COMMENT_COLUMN)
    if width is not None:
        column = max(min(column, width - len(_GAP) - max(map(len, comments))), 0)

    written = []
    for line, comment in zip(lines, comments, strict=True):
        commented = f"{line.text:{column}}{_GAP}{comment}"
        if not comment:
            written.append(line.text)
        elif width is None or len(commented) <= width:
            written.append(commented)
        else:
            written += [line.indentation + comment, line.text]
    return "\n".join(written)


def yaml_lines(node: Node, masks_secrets: bool) -> list[YamlLine]:
    """The lines of a tree as YAML. The last is empty."""
    # Imported on first use, which keeps ruamel.yaml out of a start with PyYAML's C parser.
    from agent_config_ls.syntax.yaml_writer import yaml_text

    value = masked(node) if masks_secrets else node.plain()

    # ruamel places comments unreliably after block strings and lists, so origins go by the lines of its output.
    dumped = parse_document(Source(Path(), yaml_text(value)), "yaml")
    line_of = dumped.source.line_of
    origins = {line_of(offset): span for offset, span in _origins(node, dumped.root)}
    text_lines: set[int] = set()
    for scalar in dumped.nodes:
        if isinstance(scalar, Scalar) and scalar.is_block:
            text_lines.update(range(line_of(scalar.start) + 1, line_of(scalar.end) + 1))
    texts = dumped.source.text.split("\n")
    return [YamlLine(text, origins.get(number), number in text_lines) for number, text in enumerate(texts)]


def with_assumption(text: str, assumption: str) -> str:
    """The YAML of an effective config, under a comment that says what it takes for granted, if anything."""
    if not assumption:
        return text
    return f"# {printable(assumption)}\n{text}"


def origin(span: Span, folder: Path) -> str:
    """Where a value is written, as `file:line` relative to `folder`, or the word `default`."""
    path = span.path
    if not path.name:
        return "default"
    return printable(span.file_and_line(_shown_path(path, folder)))


@lru_cache(maxsize=256)
def _shown_path(path: Path, folder: Path) -> str:
    if path.is_relative_to(folder.parent) and "site-packages" not in path.parts:
        return Path(os.path.relpath(path, folder)).as_posix()
    return Path(*path.parts[-_PATH_PARTS_SHOWN:]).as_posix()


def _origins(node: Node, dumped: Node) -> Iterator[tuple[int, Span]]:
    """For each line of the dump that needs a comment, an offset in it and the span that its value came from."""
    for entry, dumped_entry in zip(node.pairs(), dumped.pairs(), strict=False):
        if _has_children(entry.value) and not _is_flat_list(entry.value):
            yield from _origins(entry.value, dumped_entry.value)
        else:
            yield dumped_entry.key.start, origin_span(entry)
    for item, dumped_item in zip(node.elements(), dumped.elements(), strict=False):
        if _has_children(item):
            yield from _origins(item, dumped_item)
        else:
            yield dumped_item.start, item.span


def origin_span(entry: Entry) -> Span:
    """The span of an entry's value, or of its key if the value is a default or a list that starts on a later line."""
    if not entry.value.is_written:
        return entry.key.span
    if entry.key.is_written and _is_flat_list(entry.value):
        return entry.key.span
    return entry.value.span


def _has_children(node: Node) -> bool:
    return isinstance(node, Collection) and bool(node)


def _is_flat_list(node: Node) -> bool:
    """Whether a node is a list of scalars from one file, which gets one comment for all."""
    items = node.elements()
    return bool(items) and all(isinstance(item, Scalar) and item.source is items[0].source for item in items)
