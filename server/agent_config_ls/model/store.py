"""All of the server's state: the workspace folders, the open buffers, and the cache."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from agent_config_ls.syntax.document import Language
from agent_config_ls.syntax.live_trees import LiveTree

from .absences import FolderState
from .buffers import Buffers
from .file_system import FileSystem
from .steps import Steps

if TYPE_CHECKING:
    from .cells import Computed, Input

# A result that nothing reads, and that goes unused for this many revisions, is dropped.
_REVISIONS_KEPT = 200


class Store:
    """The workspace folders, the open buffers, and the cells of the cache: `inputs` and the `results` made of them.

    Each edit or request starts a new revision. Within one, each input is looked at only once.
    `edits` counts the changes to buffers, and `changes` those that were found in any input.
    """

    def __init__(self, roots: Iterable[Path], file_system: FileSystem) -> None:
        self.roots = tuple(roots)
        self.file_system = file_system
        self.buffers = Buffers()
        self.live_trees: dict[Path, dict[Language, LiveTree | None]] = {}
        self.inputs: dict[tuple[type[Input], Path], Input] = {}
        self.folder_states: WeakValueDictionary[Path, FolderState] = WeakValueDictionary()
        self.results: dict[Hashable, Computed] = {}
        # The symbolic links and the other spellings that have been read, by the file that they lead to.
        self.links: dict[Path, set[Path]] = {}
        # For each repository in which git could not tell what it ignores, the reason.
        self.git_failures: dict[Path, str] = {}
        self.revision = 0
        self.edits = 0
        self.changes = 0
        self.expands_aliases = False
        self.may_pause = False

    def start_revision(self) -> None:
        """Have each input looked at again on its next use."""
        self.revision += 1

    @contextmanager
    def pausing(self) -> Iterator[None]:
        """Let a search that takes long raise `Unfinished`, for the length of a `with` block."""
        could_pause = self.may_pause
        self.may_pause = True
        try:
            yield
        finally:
            self.may_pause = could_pause

    def look_at_inputs(self) -> Steps[None]:
        """Look at every input, and outdate what was made of those that have changed."""
        self.start_revision()
        for cell in list(self.inputs.values()):
            cell.look()
            yield None

    def update_inputs(self) -> None:
        """The same as `look_at_inputs`, at once. It misses a new file where a folder's time stamp does not show one."""
        self.start_revision()
        for cell in list(self.inputs.values()):
            cell.update()

    def drop_unused(self) -> Steps[None]:
        """Drop the cells that nothing reads, except results that were used of late."""
        # A memo is newer than what it read, which this order frees in the same pass.
        for key in list(reversed(self.results)):
            result = self.results.get(key)
            if result is not None and not result.readers and result.used_in < self.revision - _REVISIONS_KEPT:
                self.results.pop(key).discard()
            yield None
        for input_key in list(self.inputs):
            if not self.inputs[input_key].readers:
                del self.inputs[input_key]
            yield None
