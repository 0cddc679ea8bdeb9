"""A project's JSON config with the local overrides on top, before any default."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.merging import mapping_of, merge
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import Mapping, Node

from ..catalog.constants import LOCAL_NAME, STATE_FOLDER
from ..locate import config_in_use
from .front_matter import read_front_matter


class Layers:
    """The two files of a project's config. `config_path` is the JSON file to take as the base, if there is one."""

    def __init__(self, files: Files, root: Path, config_path: Path | None) -> None:
        self.files = files
        self.root = root
        self.config: Document | None = None
        if config_path is not None:
            self.config = files.document(config_path, "json")
        self.local = read_front_matter(files, root / STATE_FOLDER / LOCAL_NAME)

    @property
    def base(self) -> Node:
        """The content of the JSON file, or an empty mapping if there is no such file."""
        if self.config is None:
            return mapping_of(())
        return self.config.root

    @property
    def is_base_broken(self) -> bool:
        """Whether there is a JSON file that does not parse."""
        return self.config is not None and self.config.has_errors

    @cached_property
    def merged(self) -> Node:
        """The local overrides merged over the base. A null among them deletes its key."""
        base = self.base
        overrides = self.local.overrides
        if not overrides:
            return base
        if isinstance(base, Mapping):
            return merge(base, overrides, null_deletes=True)
        # The loader starts from `dict(base)`, which takes an empty list or text and raises on the rest.
        if self.is_base_broken or base.plain() in ([], ""):
            return merge(mapping_of(()), overrides, null_deletes=True)
        return base


def layers_in_use(files: Files, root: Path) -> Layers:
    """The config files that little-loops reads in the project at `root` when no host is selected."""
    return Layers(files, root, config_in_use(files, root))
