"""The names that a crew's files use. The rules check them, as a miss means something else for each key."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.symbols import Reference
from agent_config_ls.syntax.tree import Entry

from ...catalog.constants import Section
from ...shared.placeholders import placeholder_references
from .crew_scopes import CrewScopes
from .entries import ConfigPathScope
from .inputs import InputKeyScope, entry_texts, keyword_texts
from .methods import OneMethodScope


def entry_references(readers: list[CrewScopes], section: Section, entry: Entry) -> Iterator[Reference]:
    """The references in an entry of a file that some crews read. Its key leads to each method that reads it."""
    users = [scopes for scopes in readers if entry.name in scopes.crew.configs[section].reads_by_key]
    for scopes in users:
        for read in scopes.crew.configs[section].reads_by_key[entry.name]:
            has_own_name = scopes.named_method(entry.name) is not read.method
            yield Reference(entry.key, OneMethodScope(scopes.crew, read.method), has_own_name=has_own_name)
    # Every class looks up the names, but only one that uses the entry fills in its placeholders.
    for scopes in dict.fromkeys((*users, *readers)):
        for name in scopes.crew.configs[section].names_in(entry):
            yield Reference(name.scalar, scopes.scope_of(name))
    for scopes in users or readers:
        for text in entry_texts(scopes.crew.configs[section], entry):
            yield from placeholder_references(scopes.crew.release, text, scopes.inputs)


def python_references(scopes: CrewScopes) -> Iterator[Reference]:
    """The references in all of a crew's Python."""
    crew = scopes.crew
    for section, config in crew.configs.items():
        if config.location.string is not None:
            yield Reference(config.location.string, ConfigPathScope(crew))
        keys = [read.key for read in (*config.reads.entries, *config.reads.early)]
        for key in (*keys, *config.reads.mentions):
            yield Reference(key, scopes.entries[section])
    yield from _calls_of_methods(scopes)
    for build in crew.builds.values():
        for text in keyword_texts(build):
            yield from placeholder_references(scopes.crew.release, text, scopes.inputs)
    for inputs in scopes.inputs.sources:
        key_scope = InputKeyScope(scopes.inputs, inputs)
        for given in inputs.given:
            yield Reference(given.key, key_scope)
        for mention in inputs.mentions:
            yield Reference(mention, scopes.inputs)


def _calls_of_methods(scopes: CrewScopes) -> Iterator[Reference]:
    crew = scopes.crew
    for method in scopes.named_methods.values():
        scope = OneMethodScope(crew, method)
        for user, attribute in crew.python_class.own_attributes.get(method.name, []):
            yield Reference(user.document.identifier(attribute), scope)
        for document, attribute in crew.python.outside_attributes.get(method.name, []):
            yield Reference(document.identifier(attribute), scope)
