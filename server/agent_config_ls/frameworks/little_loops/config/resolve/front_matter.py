"""The front matter of `ll.local.md`, cut out as the loader cuts it."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.tree import ABSENT, Document, Mapping, Node

FENCE = "---"


class FrontMatter(NamedTuple):
    """`opening` and `closing` are the offsets of the fences, where there are any.

    A block that the loader passes over is still parsed, so that completion and hover work in it.
    """

    document: Document
    opening: int | None = None
    closing: int | None = None
    has_bom: bool = False

    @property
    def is_parsed_by_loader(self) -> bool:
        return self.opening == 0 and self.closing is not None and not self.has_bom

    @property
    def overrides(self) -> Node:
        """Any fault discards all of them."""
        root = self.document.root
        is_sound = self.is_parsed_by_loader and not self.document.has_errors
        return root if is_sound and isinstance(root, Mapping) else ABSENT


def front_matter(files: Files, path: Path) -> FrontMatter:
    return files.memo(_front_matter, path)


def _front_matter(files: Files, path: Path) -> FrontMatter:
    source = files.source(path)
    if source is None:
        return FrontMatter(Document(Source(path, ""), "yaml"))
    text = source.text
    opening = len(text) - len(text.lstrip())
    if not text.startswith(FENCE, opening):
        return FrontMatter(parse_document(source, "yaml", 0, 0))
    start = opening + len(FENCE)
    # The block ends at the next three dashes anywhere, even inside a comment or a string.
    closing = found if (found := text.find(FENCE, start)) >= 0 else None
    matter = FrontMatter(read_stripped(source, start, closing), opening, closing, files.has_bom(source))
    if not matter.is_parsed_by_loader and not matter.document.is_unread:
        # The loader never sees these, and without a closing fence they may lie in the prose.
        matter.document.errors = []
    return matter


def read_stripped(source: Source, start: int, end: int | None) -> Document:
    """The loader strips the block, so its first line loses its indentation and the others keep theirs."""
    block = source.text[start:end]
    start += len(block) - len(block.lstrip())
    return parse_document(source, "yaml", start, start + len(block.strip()))
