"""Description blocks as Markdown, or as plain text for a client that shows none."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from agent_config_ls.model.description import Block, Links, Note, Quote, Title
from agent_config_ls.model.wording import code, printable, without_password
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import descendants

from .effective_config import as_yaml, origin

_MOST_LINES = 150
_LONGEST_LINE = 400

# The address of a place, or None if it cannot be opened.
Addresses = Callable[[Span], str | None]


def markdown(blocks: Iterable[Block], folder: Path, address: Addresses) -> str:
    def link(span: Span, label: str) -> str:
        target = address(span) if span.path.name else None
        return f"[{code(label)}](<{target}>)" if target else code(label) if span.path.name else label

    def render(block: Block) -> str:
        if isinstance(block, Title):
            return f"**{block.kind}** {code(block.name)}" if block.kind else code(block.name)
        if isinstance(block, Note):
            return block.text
        if isinstance(block, Quote):
            return _fenced(without_password(block.text), block.language)
        if isinstance(block, Links):
            places = (f"{code(text)} ({link(span, origin(span, folder))})" for text, span in block.links)
            return f"{block.label}: {block.separator.join(places)}"
        firsts: dict[Path, Span] = {}
        for _, _, node in descendants(block.node):
            firsts.setdefault(node.source.path, node.span)
        links = [
            link(span, origin(span, folder).removesuffix(f":{span.line}")) for span in firsts.values() if span.path.name
        ]
        text = _fenced(as_yaml(block.node, folder, masks_secrets=True), "yaml")
        return f"{text}\n\nFrom {', '.join(links)}" if len(links) > 1 else text

    return "\n\n".join(map(render, blocks))


def plain_text(blocks: Iterable[Block], folder: Path) -> str:
    def render(block: Block) -> str:
        if isinstance(block, Title):
            return f"{block.kind} {printable(block.name)}".strip()
        if isinstance(block, Note | Quote):
            return _shortened(without_password(block.text))
        if isinstance(block, Links):
            return f"{block.label}: " + block.separator.join(
                f"{code(text)} ({origin(span, folder)})" for text, span in block.links
            )
        return _shortened(as_yaml(block.node, folder, masks_secrets=True))

    return "\n\n".join(map(render, blocks))


def _fenced(text: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{_shortened(text)}\n{fence}"


def _shortened(text: str) -> str:
    lines = [printable(line.expandtabs(4)) for line in text.strip("\r\n").replace("\r\n", "\n").split("\n")]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"… {len(lines) - _MOST_LINES} more lines"]
    return "\n".join(line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…" for line in lines)
