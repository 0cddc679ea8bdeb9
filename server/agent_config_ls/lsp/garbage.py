"""Timing Python's garbage collection, which would otherwise halt the server to go through all of a large cache."""

from __future__ import annotations

import gc
import sys

_EDITS_BETWEEN_COLLECTIONS = 25


class GarbageCollector:
    """Keeps what long jobs have cached out of ordinary collections, and goes through that only now and then."""

    def __init__(self) -> None:
        self._edits = 0
        self._has_set_aside = False
        self._blocks_in_use: int | None = None

    def after_edit(self) -> None:
        """Collect after every so many edits."""
        # A dropped analysis is few objects that hold much text, which Python's own count does not weigh.
        self._edits += 1
        if self._edits % _EDITS_BETWEEN_COLLECTIONS == 0:
            gc.collect()

    def set_survivors_aside(self) -> None:
        """Collect what is new, and have later collections pass over what is left."""
        gc.collect()
        gc.freeze()
        self._has_set_aside = True

    def has_piled_up(self) -> bool:
        """Whether memory has doubled through what was set aside. The first long job sets the measure."""
        if not self._has_set_aside:
            return False
        blocks = sys.getallocatedblocks()
        if self._blocks_in_use is None:
            self._blocks_in_use = blocks
        self._has_set_aside = blocks > 2 * self._blocks_in_use
        return self._has_set_aside

    def collect_all(self) -> None:
        """Collect among what was set aside too. In a large project this takes a noticeable time."""
        gc.unfreeze()
        self.set_survivors_aside()
        self._blocks_in_use = sys.getallocatedblocks()
