"""The keys of the config, as placeholders and local overrides name them."""

from __future__ import annotations

from collections.abc import Iterator, KeysView
from functools import cached_property, partial

from agent_config_ls.model.findings import WARNING, Finding
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.symbols import Reference, Scope, Symbol
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, dotted_path
from agent_config_ls.syntax.tree import Entry, KeyPath, Node

from ..catalog.keywords import current_spelling
from ..resolve.settings import ProjectSettings
from .hovers import describe_setting

_RENAME_REFUSAL = "little-loops looks this key up by its name, so it cannot be renamed."


def setting_symbol(name: str, entry: Entry | None) -> Symbol:
    """The symbol for a key of the config. `entry` is None for a key that no file sets."""
    if entry is None:
        return Symbol("setting", name, rename_refusal=_RENAME_REFUSAL)
    return Symbol("setting", name, entry.key.inner_span, full_span=entry.span, rename_refusal=_RENAME_REFUSAL)


class SectionScope(Scope):
    """The keys of the section at `path`, as a placeholder names them.

    A key counts if the schema or the merged config has it: the model reads both, beyond what is expanded.
    """

    kind = "setting"
    rule = "unknown-placeholder"
    severity = WARNING
    consequence = "The placeholder is replaced with nothing."

    def __init__(self, settings: ProjectSettings, path: tuple[str, ...]) -> None:
        self.settings = settings
        self.path = path

    @cached_property
    def schema(self) -> Schema | None:
        """The section's schema, or None if only the config has the section."""
        return self.settings.schema.at(self.path)

    @cached_property
    def names(self) -> KeysView[str]:
        """The section's keys: those of its schema, and then the others that the config has."""
        names: list[str] = []
        if self.schema is not None:
            names.extend(self.schema.properties)
        for config in (self.settings.effective, self.settings.merged):
            section = config.get(*self.path)
            names.extend(entry.name for entry in section.pairs() if type(entry.name) is str)
        return dict.fromkeys(names).keys()

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for name in self.names:
            schema = self._schema_of(name)
            if name == "$schema" or current_spelling(schema) is not None:
                continue
            symbol = Symbol(self.kind, name)
            if schema is not None:
                symbol.summary = schema.description
            yield symbol

    def find(self, name: str) -> Symbol | None:
        if name not in self.names:
            return None
        path = (*self.path, name)
        entry = self.settings.effective_entry(path)
        symbol = setting_symbol(dotted_path(path), _nearest_written(entry))
        symbol.describe = partial(describe_setting, self._schema_of(name), entry)
        return symbol

    def check(self, reference: Reference) -> Finding | None:
        if reference.name in self.names:
            return None
        return super().check(reference)

    def may_exist(self, name: str) -> bool:
        """Whether a config file is broken and this section's keys are free, so that the broken part may hold any."""
        if self.schema is not None and self.schema.is_closed:
            return False
        return self.settings.is_base_broken or self.settings.local.document.has_errors

    def unresolved_finding(self, reference: Reference) -> Finding:
        name = reference.name
        section = "The config"
        if self.path:
            section = code(dotted_path(self.path))
        if self.schema is not None and self.schema.types and "object" not in self.schema.types:
            return self.make_finding(reference, f"{section} is a single setting, so it has no key {code(name)}.")
        problem = f"{section} has no key {code(name)}."
        suggestion = nearest(name, [symbol.name for symbol in self.candidates(name)])
        if suggestion:
            return self.make_finding(reference, problem, suggestion)
        return self.make_finding(reference, problem, advice=self._advice_on_other_section(name))

    def _schema_of(self, name: str) -> Schema | None:
        if self.schema is None:
            return None
        return self.schema.child(name)

    def _advice_on_other_section(self, name: str) -> str:
        """A sentence that names the first section with such a key, or empty text if none has it."""
        for path in self.settings.schema.paths_with_key(name):
            return f"Did you mean {code(dotted_path((*path, name)))}?"
        return ""


class OverriddenKeyScope(Scope):
    """Joins a key of the local file to the one that it overrides, so that both have the same references."""

    def __init__(self, base: Node, path: KeyPath) -> None:
        self.base = base
        self.path = path

    def find(self, name: str) -> Symbol | None:
        entry = self.base.entry_at(self.path)
        if entry is None:
            return None
        return setting_symbol(name, entry)


def _nearest_written(entry: Entry | None) -> Entry | None:
    """The first that a file holds of an entry and those that it overrode, or None if there is only a default."""
    if entry is None:
        return None
    for candidate in (entry, *entry.overridden):
        if candidate.key.is_written:
            return candidate
    return None
