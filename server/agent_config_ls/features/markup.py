"""Description blocks as Markdown, or as plain text for a client that shows none."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path

from agent_config_ls.model.description import Block, Links, Note, Quote, Title
from agent_config_ls.model.masking import without_password
from agent_config_ls.model.wording import code, longest_backtick_run, printable
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Node, descendants

from .effective_config import as_yaml, origin

_MAX_LINES = 150
_MAX_LINE_LENGTH = 400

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
    """A tree as a YAML block. If its values come from several files, a link to each follows."""
    first_span_by_file: dict[Path, Span] = {}
    for _, _, value in descendants(node):
        if value.source.path.name:
            first_span_by_file.setdefault(value.source.path, value.span)
    text = _fenced(as_yaml(node, folder, masks_secrets=True), "yaml")
    if len(first_span_by_file) < 2:
        return text
    links = []
    for span in first_span_by_file.values():
        file_name = origin(span, folder).removesuffix(f":{span.line}")
        links.append(_link(span, file_name, url_of))
    return f"{text}\n\nFrom {', '.join(links)}"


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
