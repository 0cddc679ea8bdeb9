"""The symbols that a config file defines."""

from __future__ import annotations

from agent_config_ls.model.symbols import Symbol
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import Node

from .settings import setting_symbol


def section_symbols(layer: Node) -> list[Symbol]:
    """The top-level keys of a config file. Only these are worth an outline."""
    return [setting_symbol(str(entry.name), entry) for entry in layer.pairs()]


def key_symbols_at(document: Document, offset: int) -> list[Symbol]:
    """The key at an offset, if there is one. It may be at any depth, since a placeholder may name any key."""
    located = document.scalar_at(offset)
    if located is None or not located.is_key:
        return []
    return [setting_symbol(str(located.scalar.value), located.entry)]
