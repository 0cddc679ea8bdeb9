"""Description blocks as Markdown, or as plain text for a client that shows none."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path
from textwrap import dedent, indent

from agent_config_ls.model.description import Block, Links, Note, Quote, Title
from agent_config_ls.model.masking import without_password
from agent_config_ls.model.wording import code, code_span, longest_backtick_run, printable
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Node

from .effective_config import as_yaml, origin, yaml_lines

_MAX_LINES = 150
_MAX_LINE_LENGTH = 400
_LIST_INDENTATION = "  "

# Returns the URL that opens a span, or None if it cannot be opened.
UrlOf = Callable[[Span], str | None]


def markdown(blocks: Iterable[Block], folder: Path, url_of: UrlOf) -> str:
    """Blocks as Markdown, with links to the origins of values. File names are given relative to `folder`."""
    return "\n\n".join(_markdown_block(block, folder, url_of) for block in blocks)


def plain_text(blocks: Iterable[Block], folder: Path) -> str:
    """Blocks as plain text. File names are given relative to `folder`."""
    return "\n\n".join(_plain_block(block, folder) for block in blocks)


def _markdown_block(block: Block, folder: Path, url_of: UrlOf) -> str:
    if isinstance(block, Title):
        if not block.kind:
            return code(block.name)
        return f"**{block.kind}** {code(block.name)}"
    if isinstance(block, Note):
        return block.text
    if isinstance(block, Quote):
        return _fenced(without_password(block.text), block.language)
    if isinstance(block, Links):
        links = [f"{code(text)} ({_link(span, origin(span, folder), url_of)})" for text, span in block.links]
        return f"{block.label}: {block.separator.join(links)}"
    return _markdown_values(block.node, folder, url_of)


def _markdown_values(node: Node, folder: Path, url_of: UrlOf) -> str:
    """A tree's YAML as a nested list, each value with a link to its origin. A code block could hold no links."""
    lines = yaml_lines(node, masks_secrets=True)[:-1]
    rows = []
    # The columns of the YAML lines under which the next one may be nested.
    columns: list[int] = []
    for is_text, group in groupby(lines[:_MAX_LINES], key=lambda line: line.is_text):
        if is_text:
            text = dedent("\n".join(line.text for line in group))
            rows.append(indent(_fenced(text, "text"), _LIST_INDENTATION * len(columns)))
            continue
        for line in group:
            columns = [column for column in columns if column < len(line.indentation)]
            row = f"{_LIST_INDENTATION * len(columns)}- {code_span(_shortened(line.text.strip()))}"
            if line.origin is not None:
                row += f" ({_link(line.origin, origin(line.origin, folder), url_of)})"
            rows.append(row)
            columns.append(len(line.indentation))
    if len(lines) > _MAX_LINES:
        rows.append(f"- … {len(lines) - _MAX_LINES} more lines")
    return "\n".join(rows)


def _link(span: Span, label: str, url_of: UrlOf) -> str:
    """A link to a span, or its label alone if it is a default or cannot be opened."""
    if not span.path.name:
        return label
    url = url_of(span)
    if not url:
        return code(label)
    return f"[{code(label)}](<{url}>)"


def _plain_block(block: Block, folder: Path) -> str:
    if isinstance(block, Title):
        return f"{block.kind} {printable(block.name)}".strip()
    if isinstance(block, Note | Quote):
        return _shortened(without_password(block.text))
    if isinstance(block, Links):
        links = [f"{code(text)} ({origin(span, folder)})" for text, span in block.links]
        return f"{block.label}: {block.separator.join(links)}"
    return _shortened(as_yaml(block.node, folder, masks_secrets=True))


def _fenced(text: str, language: str) -> str:
    fence = "`" * max(3, longest_backtick_run(text) + 1)
    return f"{fence}{language}\n{_shortened(text)}\n{fence}"


def _shortened(text: str) -> str:
    """A text cut to a number and length of lines that a hover can show."""
    all_lines = text.strip("\r\n").replace("\r\n", "\n").split("\n")
    lines = []
    for line in all_lines[:_MAX_LINES]:
        shown = printable(line.expandtabs(4))
        if len(shown) > _MAX_LINE_LENGTH:
            shown = shown[:_MAX_LINE_LENGTH] + "…"
        lines.append(shown)
    if len(all_lines) > _MAX_LINES:
        lines.append(f"… {len(all_lines) - _MAX_LINES} more lines")
    return "\n".join(lines)
