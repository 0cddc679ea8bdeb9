"""A project's JSON config with the local overrides on top, before any default."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.merging import mapping_of, merge
from agent_config_ls.syntax.tree import Mapping, Node

from ..locate import LOCAL_NAME, STATE_FOLDER
from .front_matter import front_matter


class Layers:
    """`config` is the JSON file to take as the base, if there is one."""

    def __init__(self, files: Files, root: Path, config: Path | None) -> None:
        self.files, self.root = files, root
        self.config = None if config is None else files.document(config, "json")
        self.local = front_matter(files, root / STATE_FOLDER / LOCAL_NAME)

    @property
    def base(self) -> Node:
        return mapping_of(()) if self.config is None else self.config.root

    @property
    def is_base_broken(self) -> bool:
        return self.config is not None and self.config.has_errors

    @cached_property
    def merged(self) -> Node:
        base, overrides = self.base, self.local.overrides
        if not overrides:
            return base
        if isinstance(base, Mapping):
            return merge(base, overrides, null_deletes=True)
        # The loader starts from `dict(base)`, which takes an empty list or text and raises on the rest.
        is_usable = self.is_base_broken or base.plain() in ([], "")
        return merge(mapping_of(()), overrides, null_deletes=True) if is_usable else base
