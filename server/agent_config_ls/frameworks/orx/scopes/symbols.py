"""The names that a spec defines."""

from __future__ import annotations

from agent_config_ls.model.symbols import Symbol

from ..resolve.spec import SectionEntry
from .python_readers import guard_against_python_readers
from .spec_scopes import SpecScopes


def spec_symbols(scopes: SpecScopes) -> list[Symbol]:
    """A symbol for each agent, tool, skill, model and `output_key`."""
    symbols: list[Symbol] = []
    for scope in scopes.by_section.values():
        symbols += scope.candidates("")
    symbols += scopes.output_keys.symbols
    guard_against_python_readers(scopes.project, symbols)
    return symbols


def entry_symbols(scopes: SpecScopes, around: SectionEntry, offset: int) -> list[Symbol]:
    """The symbols that can be at an offset inside an entry: the entry's own, or on an `output_key` all of them."""
    if around.entry.value.get("output_key").span.touches(offset):
        return spec_symbols(scopes)
    return [scopes.by_section[around.section].symbol(around.entry)]
