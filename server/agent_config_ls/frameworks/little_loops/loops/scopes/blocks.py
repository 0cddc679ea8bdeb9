"""The blocks of a file: its entries under `states`, `state_defs` and `fragments`.

A request at the cursor needs the symbols and references of only one block, which keeps it fast in a large loop.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import Entry

from ..catalog.constants import BLOCK_SECTIONS
from ..resolve.loop import Loop
from ..resolve.state import State


class Block(NamedTuple):
    """A state or a fragment as one file writes it, and the top-level key that it is under."""

    section: str
    entry: Entry


def blocks_in(document: Document) -> Iterator[Block]:
    """Every block that a file writes."""
    for section in BLOCK_SECTIONS:
        for entry in document.root.get(section).pairs():
            yield Block(section, entry)


def block_at(document: Document, offset: int) -> Block | None:
    """The block that holds the key or value at an offset, or None if no block does."""
    located = document.scalar_at(offset)
    if located is None or len(located.path) < 2 or located.path[0] not in BLOCK_SECTIONS:
        return None
    entry = document.root.entry_at(located.path[:2])
    if entry is None:
        return None
    return Block(located.path[0], entry)


def is_under_anchor(document: Document, offset: int) -> bool:
    """Whether an offset is in a value with a YAML anchor, which an alias may make a part of any block."""
    return any(anchor.target.span.touches(offset) for anchor in document.anchors)


def state_of_block(loop: Loop, block: Block) -> State | None:
    """The resolved state that a block is written for. None for a fragment, or a state that the loop drops."""
    if block.section != loop.states_section:
        return None
    return loop.states.get(block.entry.name)
