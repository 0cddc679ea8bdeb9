"""What stands at an offset."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.syntax.tree import Alias, Entry, LocatedScalar


def references_at(analysis: Analysis, offset: int) -> list[Reference]:
    """The references written at an offset. One place has several if it means different things to different users."""
    source = analysis.source
    return [
        reference
        for reference in analysis.references_near(offset)
        if (scalar := reference.scalar).start <= offset <= scalar.end
        and scalar.source.path == source.path
        and (reference.part is None or reference.span.touches(offset))
    ]


def targets_at(analysis: Analysis, offset: int) -> Iterator[tuple[Reference, Symbol]]:
    for reference in references_at(analysis, offset):
        if not reference.is_secondary and (target := reference.target):
            yield reference, target


def symbol_at(analysis: Analysis, offset: int) -> Symbol | None:
    return next(
        (symbol for symbol in analysis.symbols_near(offset) if not symbol.is_file and symbol.span.touches(offset)), None
    )


def alias_at(analysis: Analysis, offset: int) -> Alias | None:
    return next((alias for alias in analysis.document.aliases if alias.start <= offset <= alias.end), None)


def layers_of(analysis: Analysis, spot: LocatedScalar) -> tuple[list[Entry], list[Entry]]:
    """The entries for a written key that beat it, and those that it overrode, each nearest the winner first."""
    setting = analysis.effective_entry(spot.path)
    if setting is None or spot.entry is None:
        return [], []
    layers, own = [setting, *setting.overridden], spot.entry.key.span.identity
    index = next((index for index, layer in enumerate(layers) if layer.key.span.identity == own), None)
    return (layers[:1], []) if index is None else (layers[:index], layers[index + 1 :])
