"""A file with its `from:` parents merged in."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from agent_config_ls.model.merging import merge, without_keys
from agent_config_ls.syntax import limits
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import ABSENT, Mapping, Node

from ..locate.lookup import FileLookup


class ParentChain:
    """A file and the parents that `from:` leads to.

    `paths` and `documents` run from the file itself to the last parent that was found. `cycle` is the part
    of the documents that leads back to itself, and is empty if none does.
    """

    def __init__(self, lookup: FileLookup, path: Path) -> None:
        self.paths: list[Path] = []
        self.documents: list[Document] = []
        self.cycle: list[Document] = []
        next_path: Path | None = path
        while next_path is not None and len(self.paths) <= limits.MAX_CHAIN_LENGTH:
            if next_path in self.paths:
                self.cycle = self.documents[self.paths.index(next_path) :]
                break
            document = lookup.document(next_path)
            self.paths.append(next_path)
            self.documents.append(document)
            next_path = _parent_path(lookup, document)
        self.is_too_long = next_path is not None and not self.cycle

    @property
    def parents(self) -> list[Document]:
        """The documents of the parents, the nearest first."""
        return self.documents[1:]

    @cached_property
    def is_complete(self) -> bool:
        """Whether every parent is found and readable, so that what the merged loop lacks is really missing."""
        if not all(isinstance(document.root, Mapping) for document in self.documents):
            return False
        if any(parent.has_errors for parent in self.parents):
            return False
        return self.documents[-1].root.entry("from") is None

    @cached_property
    def inherited(self) -> Node:
        """The parents merged together, or `ABSENT` if there are none."""
        inherited: Node = ABSENT
        for parent in reversed(self.parents):
            if isinstance(parent.root, Mapping):
                inherited = merge(inherited, parent.root)
        return inherited

    @cached_property
    def merged(self) -> Node:
        """The file merged over its parents, without its `from`."""
        own = self.documents[0].root
        if own.entry("from") is None:
            return own
        return without_keys(merge(self.inherited, own), "from")


def _parent_path(lookup: FileLookup, document: Document) -> Path | None:
    """The file that a document's `from` names, or None if it names no file."""
    name = document.root.get("from").string
    if name is None:
        return None
    path = lookup.find_loop(name, document.source.path.parent)
    if path is None or lookup.is_folder(path):
        return None
    return path
