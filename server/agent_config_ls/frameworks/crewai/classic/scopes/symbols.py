"""The names that a crew's files define."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agent_config_ls.model.symbols import Symbol
from agent_config_ls.syntax.tree import Entry, Mapping

from ...catalog.constants import Section
from .crew_scopes import CrewScopes
from .entries import EntryScope
from .methods import method_symbol


def yaml_symbols(readers: list[CrewScopes], section: Section, entries: Iterable[Entry]) -> list[Symbol]:
    """A symbol for each of some entries of a file that some crews read."""
    crews = [scopes.crew for scopes in readers]
    config = crews[0].configs[section]
    scope = EntryScope(crews[0], config, crews)
    # A list or a single value is no agent or task. An empty entry may be about to become one.
    entries = [entry for entry in entries if isinstance(entry.value, Mapping) or entry.value.is_null]
    return [scope.symbol(entry) for entry in entries if type(entry.name) is str]


def python_symbols(scopes: CrewScopes) -> Iterator[Symbol]:
    """A symbol for each method that is part of a crew's config, and for each input, in whichever file."""
    for method in scopes.named_methods.values():
        yield method_symbol(scopes.crew, method)
    for definitions in scopes.inputs.definitions.values():
        for given in definitions:
            yield scopes.inputs.symbol(given)
