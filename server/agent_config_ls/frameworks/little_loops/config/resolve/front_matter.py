"""The front matter of `ll.local.md`, cut out as the loader cuts it."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.tree import ABSENT, Mapping, Node

FENCE = "---"


class FrontMatter(NamedTuple):
    """The YAML block of a local file. `opening` and `closing` are the offsets of its fences, or None if missing.

    A block that the loader passes over is still parsed, so that completion and hover work in it.
    """

    document: Document
    opening: int | None = None
    closing: int | None = None
    has_bom: bool = False

    @property
    def is_parsed_by_loader(self) -> bool:
        """Whether the block is closed and is the very first thing in the file."""
        return self.opening == 0 and self.closing is not None and not self.has_bom

    @property
    def overrides(self) -> Node:
        """The mapping that the loader merges over the config, or `ABSENT`: any problem discards all of it."""
        root = self.document.root
        if self.is_parsed_by_loader and not self.document.has_errors and isinstance(root, Mapping):
            return root
        return ABSENT


def read_front_matter(files: Files, path: Path) -> FrontMatter:
    """The front matter of a local file. Its document is empty if there is no such file, or no block."""
    return files.memo(_read_front_matter, path)


def parse_front_matter(files: Files, source: Source) -> FrontMatter:
    """The front matter of a text. Its document is empty if there is no block."""
    text = source.text
    opening = _leading_space_length(text)
    if not text.startswith(FENCE, opening):
        return FrontMatter(files.parse(source, "yaml", 0, 0))
    start = opening + len(FENCE)
    closing = _closing_fence(text, start)
    document = _parse_stripped(files, source, start, closing)
    return FrontMatter(document, opening, closing, files.has_bom(source))


def _read_front_matter(files: Files, path: Path) -> FrontMatter:
    source = files.source(path)
    if source is None:
        return FrontMatter(Document(Source(path, ""), "yaml"))
    front_matter = parse_front_matter(files, source)
    document = front_matter.document
    if not front_matter.is_parsed_by_loader and not document.is_unread:
        # The loader never sees these, and without a closing fence they may lie in the prose.
        document.errors = []
    return front_matter


def _closing_fence(text: str, start: int) -> int | None:
    """The offset of the next three dashes, or None. They end the block even inside a comment or a string."""
    offset = text.find(FENCE, start)
    if offset < 0:
        return None
    return offset


def _parse_stripped(files: Files, source: Source, start: int, end: int | None) -> Document:
    """Parse a block as the loader does: stripped, so that its first line alone loses its indentation."""
    block = source.text[start:end]
    stripped_start = start + _leading_space_length(block)
    return files.parse(source, "yaml", stripped_start, stripped_start + len(block.strip()))


def _leading_space_length(text: str) -> int:
    return len(text) - len(text.lstrip())
