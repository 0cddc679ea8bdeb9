"""A project's settings: which value is in effect for each key, and which values it overrode."""

from __future__ import annotations

from functools import cached_property

from agent_config_ls.model.analysis import Unavailable, require_no_parse_error
from agent_config_ls.model.merging import make_entry
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.symbols import Symbol
from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Node

from ..catalog.schema import schema_for
from .effective import effective_config
from .layers import Layers

_FIXED = "little-loops looks this key up by its name, so it cannot be renamed."


class ProjectSettings(Layers):
    @cached_property
    def schema(self) -> Schema:
        return schema_for(self.files, self.root)

    @cached_property
    def effective(self) -> Node:
        return effective_config(self.merged, self.schema, self.root)

    def require_readable(self) -> None:
        """A fault in the local file is no obstacle: the loader drops the overrides and goes on."""
        if self.config is None:
            return
        require_no_parse_error(self.config)
        name = self.config.source.path.name
        if self.files.has_bom(self.config.source):
            raise Unavailable(f"{name} starts with a byte order mark, which its parser rejects.")
        if not isinstance(self.merged, Mapping):
            raise Unavailable(f"{name} must hold a JSON object.")

    def entry(self, path: KeyPath) -> Entry | None:
        """After a null in the local file, the default overrides both that null and the value that it deleted."""
        written = [entry for layer in (self.local.overrides, self.base) if (entry := layer.entry_at(path))]
        winner = self.effective.entry_at(self._current_name(path)) or self.merged.entry_at(path)
        if winner is None and not written:
            return None
        winner = winner or make_entry(path[-1], None)
        hidden = tuple(entry for entry in written if entry.key.span.identity != winner.key.span.identity)
        return Entry(winner.key, winner.value, hidden)

    def _current_name(self, path: KeyPath) -> KeyPath:
        schema = self.schema.at(path)
        return (*path[:-1], schema.raw.get("x-renamed", path[-1])) if schema else path


def setting_symbol(name: str, entry: Entry | None) -> Symbol:
    if entry is None:
        return Symbol("setting", name, rename_refusal=_FIXED)
    return Symbol("setting", name, entry.key.inner_span, full_span=entry.span, rename_refusal=_FIXED)
