"""Telling cheaply that paths are still absent. Most paths that the frameworks look for are."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .store import Store


class FolderState:
    """A folder as it was at one time. While it stays so, nothing has appeared in it."""

    def __init__(self, store: Store, path: Path) -> None:
        self._store = store
        self._path = path
        self._stamp = store.file_system.stamp(path)
        self._holds = self._stamp is not None
        self._checked_in = store.revision

    def holds(self) -> bool:
        """Whether the folder is known to be as it was. It is looked at once in a revision."""
        if self._holds and self._checked_in != self._store.revision:
            self._checked_in = self._store.revision
            self._holds = self._store.file_system.stamp(self._path) == self._stamp
        return self._holds


def state_that_lacks(store: Store, path: Path) -> FolderState | None:
    """The state of the nearest folder above an absent path. None if the path is there, even as a broken link."""
    folder = next((above for above in (path, *path.parents) if os.path.lexists(above)), path)
    if folder is path:
        return None
    state = store.folder_states.get(folder)
    if state is None or not state.holds():
        state = store.folder_states[folder] = FolderState(store, folder)
    return state
