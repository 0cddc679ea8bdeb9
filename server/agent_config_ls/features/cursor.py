"""What stands at an offset."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.llms.options import option_schemas
from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.syntax.document import LocatedScalar
from agent_config_ls.syntax.tree import Alias, Entry


class Overrides(NamedTuple):
    """The other entries for the same setting as a written key. Each list starts nearest the one in effect."""

    overridden_by: list[Entry]
    overrides: list[Entry]


def references_at(analysis: Analysis, offset: int) -> list[Reference]:
    """The references written at an offset. There are several if the text resolves differently for different agents."""
    references = []
    for reference in analysis.references_near(offset):
        scalar = reference.scalar
        if not (scalar.start <= offset <= scalar.end and scalar.source.path == analysis.path):
            continue
        if reference.part is None or reference.span.touches(offset):
            references.append(reference)
    return references


def targets_at(analysis: Analysis, offset: int) -> Iterator[tuple[Reference, Symbol]]:
    """Each reference at an offset that resolves, with its symbol."""
    for reference in references_at(analysis, offset):
        if reference.is_secondary:
            continue
        target = reference.target
        if target is not None:
            yield reference, target


def symbol_at(analysis: Analysis, offset: int) -> Symbol | None:
    """The symbol whose name is defined at an offset, or None."""
    for symbol in analysis.symbols_near(offset):
        if not symbol.is_file and symbol.span.touches(offset):
            return symbol
    return None


def alias_at(analysis: Analysis, offset: int) -> Alias | None:
    """The YAML alias at an offset, or None."""
    for alias in analysis.document.aliases:
        if alias.start <= offset <= alias.end:
            return alias
    return None


def model_use_at(analysis: Analysis, located: LocatedScalar) -> ModelUse | None:
    """The use of a model whose name is written here, or under this key. None if there is none."""
    value = located.scalar if located.entry is None else located.entry.value
    return next((use for use in analysis.model_uses_near(located.scalar.start) if use.name is value), None)


def model_options_at(analysis: Analysis, located: LocatedScalar) -> dict[str, Schema]:
    """The options to offer if a key or its value is one of a model's options, and otherwise none."""
    if located.entry is None:
        return {}
    for use in analysis.model_uses_near(located.scalar.start):
        option = use.options.entry(located.entry.name)
        if use.client is not None and option is not None and option.key is located.entry.key:
            return option_schemas(use.client)
    return {}


def overrides_of(analysis: Analysis, located: LocatedScalar) -> Overrides:
    """The entries that override a written key, and those that it overrides."""
    return overrides_among(analysis.effective_entry(located.path), located)


def overrides_among(in_effect: Entry | None, located: LocatedScalar) -> Overrides:
    """The same as `overrides_of`, given the entry that is in effect for the key."""
    if in_effect is None or located.entry is None:
        return Overrides([], [])
    layers = [in_effect, *in_effect.overridden]
    own_key = located.entry.key.span.identity
    for index, layer in enumerate(layers):
        if layer.key.span.identity == own_key:
            return Overrides(overridden_by=layers[:index], overrides=layers[index + 1 :])
    return Overrides(overridden_by=[in_effect], overrides=[])
