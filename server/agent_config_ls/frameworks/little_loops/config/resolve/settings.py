"""A project's settings: which value is in effect for each key, and which values it overrode."""

from __future__ import annotations

from functools import cached_property

from agent_config_ls.model.analysis import Unavailable, require_no_parse_error
from agent_config_ls.model.merging import make_entry
from agent_config_ls.model.schema import Schema
from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Node

from ..catalog.keywords import current_spelling
from ..catalog.schema import config_schema
from .effective import effective_config, effective_section
from .layers import Layers


class ProjectSettings(Layers):
    """A project's config files, with the schema of its release and the effective config."""

    @cached_property
    def schema(self) -> Schema:
        """The config schema for the release that the project has installed."""
        return config_schema(self.files, self.root)

    @cached_property
    def effective(self) -> Node:
        """The config as the loader ends up with it."""
        return effective_config(self.merged, self.schema, self.root)

    def require_readable(self) -> None:
        """Raise `Unavailable` if the loader cannot read the JSON file.

        A problem in the local file is no obstacle: the loader drops the overrides and goes on.
        """
        if self.config is None:
            return
        require_no_parse_error(self.config)
        name = self.config.source.path.name
        if self.files.has_bom(self.config.source):
            raise Unavailable(f"{name} starts with a byte order mark, which its parser rejects.")
        if not isinstance(self.merged, Mapping):
            raise Unavailable(f"{name} must hold a JSON object.")

    def effective_entry(self, path: KeyPath) -> Entry | None:
        """The entry in effect for a key, with the written ones that it overrode. None if the key has no value at all.

        After a null in the local file, the default overrides both that null and the value that it deleted.
        """
        written = self._written_entries(path)
        current_path = self._current_path(path)
        effective = effective_section(self.merged, self.schema, self.root, current_path[0])
        winner = effective.entry_at(current_path) or self.merged.entry_at(path)
        if winner is None:
            if not written:
                return None
            winner = make_entry(path[-1], None)
        overridden = [entry for entry in written if entry.key.span.identity != winner.key.span.identity]
        return Entry(winner.key, winner.value, tuple(overridden))

    def _written_entries(self, path: KeyPath) -> list[Entry]:
        """The entries for a key in the local file and in the JSON file, in that order."""
        entries = []
        for layer in (self.local.overrides, self.base):
            entry = layer.entry_at(path)
            if entry is not None:
                entries.append(entry)
        return entries

    def _current_path(self, path: KeyPath) -> KeyPath:
        """The path with the current spelling of its last key."""
        current_name = current_spelling(self.schema.at(path))
        if current_name is None:
            return path
        return (*path[:-1], current_name)


def require_no_agent(agent: str | None) -> None:
    """Raise `Unavailable` if the effective config of one agent is asked for."""
    if agent is not None:
        raise Unavailable("A little-loops config has no agents.")
