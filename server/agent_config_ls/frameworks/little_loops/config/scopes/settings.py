"""The keys of one section of the config, as a placeholder names them."""

from __future__ import annotations

from collections.abc import Iterator, KeysView
from dataclasses import replace
from functools import cached_property

from agent_config_ls.model.description import Description, Links, Note, Quote, Values
from agent_config_ls.model.findings import WARNING, Finding
from agent_config_ls.model.merging import mapping_of
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.symbols import Reference, Scope, Symbol
from agent_config_ls.model.wording import code, dotted_path, format_value, masked, nearest
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Entry, Mapping, Node

from ..resolve.settings import ProjectSettings, setting_symbol


class SectionScope(Scope):
    """A key counts if the schema or the merged config has it: the model reads both, beyond what is expanded."""

    kind = "setting"
    rule = "unknown-placeholder"
    severity = WARNING
    consequence = "The placeholder stands for empty text."

    def __init__(self, settings: ProjectSettings, path: tuple[str, ...]) -> None:
        self.settings, self.path = settings, path

    @cached_property
    def schema(self) -> Schema | None:
        return self.settings.schema.at(self.path)

    @cached_property
    def names(self) -> KeysView[str]:
        trees = (self.settings.effective, self.settings.merged)
        present = (entry.name for tree in trees for entry in tree.get(*self.path).pairs() if type(entry.name) is str)
        return dict.fromkeys([*(self.schema.properties if self.schema else ()), *present]).keys()

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for name in self.names:
            schema = self.schema and self.schema.child(name)
            if name != "$schema" and not (schema and "x-renamed" in schema.raw):
                yield Symbol(self.kind, name, summary=schema.description if schema else "")

    def find(self, name: str) -> Symbol | None:
        if name not in self.names:
            return None
        path = (*self.path, name)
        entry = self.settings.entry(path)
        written = next((layer for layer in (entry, *entry.overridden) if layer.key.is_written), None) if entry else None
        return replace(setting_symbol(dotted_path(path), written), describe=lambda: self._describe(name, entry))

    def check(self, reference: Reference) -> Finding | None:
        return None if reference.name in self.names else super().check(reference)

    def may_exist(self, name: str) -> bool:
        """The broken part of a file may hold any key of a map whose keys are free."""
        is_broken = self.settings.is_base_broken or self.settings.local.document.has_errors
        return is_broken and not (self.schema and self.schema.is_closed)

    def unresolved_finding(self, reference: Reference) -> Finding:
        name, holder = reference.name, code(dotted_path(self.path)) if self.path else "The config"
        if self.schema and self.schema.types and "object" not in self.schema.types:
            return self.make_finding(reference, f"{holder} is no section, so a path cannot go on to {code(name)}.")
        meant = nearest(name, (symbol.name for symbol in self.candidates(name)))
        home = None if meant else next(self.settings.schema.paths_with_key(name), None)
        advice = "" if home is None else f"There is {code(dotted_path((*home, name)))}."
        return self.make_finding(reference, f"{holder} has no key {code(name)}.", meant, advice)

    def _describe(self, name: str, entry: Entry | None) -> Description:
        schema, blocks = self.schema and self.schema.child(name), Description()
        if schema and schema.description:
            blocks.append(Quote(schema.description) if schema.raw.get("x-foreign") else Note(schema.description))
        if entry is None or entry.value.is_null:
            blocks.append(Note("It is not set, so the placeholder stands for empty text."))
        elif isinstance(entry.value, Mapping):
            blocks.append(Values(mapping_of([entry])))
        else:
            blocks.append(Links("In effect", [_value_and_place(entry)]))
        if entry and entry.overridden and not isinstance(entry.value, Mapping):
            blocks.append(Links("Overrides", [_value_and_place(layer) for layer in entry.overridden]))
        return blocks


class OverriddenKey(Scope):
    """Joins a key of the local file to the one that it overrides, so that both have the same references."""

    def __init__(self, base: Node, path: tuple[object, ...]) -> None:
        self.base, self.path = base, path

    def find(self, name: str) -> Symbol | None:
        entry = self.base.entry_at(self.path)
        return setting_symbol(name, entry) if entry else None


def _value_and_place(entry: Entry) -> tuple[str, Span]:
    return format_value(masked(entry.value, entry.name)), entry.key.span
