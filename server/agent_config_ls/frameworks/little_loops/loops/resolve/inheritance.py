"""A file with its `from:` parents merged in."""

from __future__ import annotations

from functools import cached_property, reduce
from pathlib import Path

from agent_config_ls.model.merging import merge, without_keys
from agent_config_ls.syntax import limits
from agent_config_ls.syntax.tree import ABSENT, Document, Mapping, Node

from ..locate.lookup import Lookup


class Chain:
    """`documents` run from the file itself to its last parent. `cycle` is the part of them that leads to itself."""

    def __init__(self, lookup: Lookup, path: Path) -> None:
        self.paths: list[Path] = []
        self.documents: list[Document] = []
        self.cycle: list[Document] = []
        parent: Path | None = path
        while parent and len(self.paths) <= limits.MAX_CHAIN_LENGTH:
            if parent in self.paths:
                self.cycle = self.documents[self.paths.index(parent) :]
                break
            self.paths.append(parent)
            self.documents.append(lookup.document(parent))
            parent = parent_of(lookup, self.documents[-1])
        self.is_too_long = parent is not None and not self.cycle

    @cached_property
    def is_whole(self) -> bool:
        """Whether every parent is known, so that what the merged loop lacks is really missing."""
        return (
            all(isinstance(document.root, Mapping) for document in self.documents)
            and not any(document.has_errors for document in self.documents[1:])
            and self.documents[-1].root.entry("from") is None
        )

    @cached_property
    def inherited(self) -> Node:
        parents = reversed(self.documents[1:])
        layers: list[Node] = [ABSENT, *(parent.root for parent in parents if isinstance(parent.root, Mapping))]
        return reduce(merge, layers)

    @cached_property
    def merged(self) -> Node:
        own = self.documents[0].root
        return without_keys(merge(self.inherited, own), "from") if own.entry("from") else own


def parent_of(lookup: Lookup, document: Document) -> Path | None:
    name = document.root.get("from").string
    path = None if name is None else lookup.loop(name, document.source.path.parent)
    return None if path is None or lookup.is_folder(path) else path
