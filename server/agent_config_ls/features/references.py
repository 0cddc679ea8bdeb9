"""Every place that means the same thing, whichever way it is spelt and whichever file inherits it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import NO_SOURCE, Span

from .cursor import references_at, symbol_at


@dataclass
class Usages:
    """`symbols` are the definitions, several when one overrides another; each with the analysis that met it."""

    origin: Span
    name: str
    symbols: list[tuple[Analysis, Symbol]] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)

    def places(self, with_definitions: bool = True) -> list[Span]:
        defined = {
            symbol.span.identity: symbol.span for _, symbol in self.symbols if symbol.span.source is not NO_SOURCE
        }
        used = {reference.span.identity: reference.span for reference in self.references}
        places = {**used, **defined} if with_definitions else used
        return [places[identity] for identity in sorted(places)]


def find_references(workspace: Workspace, analysis: Analysis, offset: int, with_definitions: bool) -> list[Span]:
    if anchored := anchor_places(analysis, offset):
        return anchored[not with_definitions :]
    found = usages(analysis, offset, workspace.analyses(analysis.path))
    # Anywhere else in a file, the question is who uses the file.
    if found is None and (whole := next((symbol for symbol in analysis.symbols if symbol.is_file), None)):
        found = _linked(Usages(whole.span, whole.name), _identity(whole), workspace.analyses(analysis.path))
    return [span for span in found.places(with_definitions) if analysis.files.exists(span.path)] if found else []


def highlights(analysis: Analysis, offset: int) -> list[Span]:
    found = usages(analysis, offset, ())
    places = anchor_places(analysis, offset) or (found.places() if found else [])
    return [span for span in places if span.path == analysis.path and span.end > span.start]


def anchor_places(analysis: Analysis, offset: int) -> list[Span]:
    """A YAML anchor and then its aliases, if one of them is at the offset."""
    for anchor in analysis.document.anchors:
        places = [anchor.span, *(alias.span for alias in analysis.document.aliases if alias.anchor is anchor)]
        if any(span.touches(offset) for span in places):
            return places
    return []


def usages(
    analysis: Analysis, offset: int, others: Iterable[Analysis], prefers_secondary: bool = False
) -> Usages | None:
    """The usages of the name at an offset, in its own file and in `others`."""
    resolved = [reference for reference in references_at(analysis, offset) if reference.target]
    resolved.sort(key=lambda reference: (reference.is_secondary != prefers_secondary, len(reference.name)))
    if symbol := symbol_at(analysis, offset):
        found, start = Usages(symbol.span, symbol.name), _identity(symbol)
    elif resolved and (target := resolved[0].target):
        found, start = Usages(resolved[0].span, resolved[0].name), _identity(target)
    else:
        return None
    return _linked(found, start, [analysis, *(other for other in others if other.path != analysis.path)])


def _identity(symbol: Symbol) -> Hashable:
    if symbol.is_file:
        return symbol.span.path
    return (symbol.kind, symbol.name) if symbol.span.source is NO_SOURCE else symbol.span.identity


def _linked(found: Usages, start: Hashable, analyses: Iterable[Analysis]) -> Usages:
    """All that is joined to `start` by references. An override both defines a name and refers to what it overrides."""
    neighbours: dict[Hashable, list[Hashable]] = defaultdict(list)
    symbols: dict[Hashable, list[tuple[Analysis, Symbol]]] = defaultdict(list)
    references: dict[Hashable, list[Reference]] = defaultdict(list)
    for analysis in analyses:
        for symbol in analysis.symbols:
            symbols[_identity(symbol)].append((analysis, symbol))
        for reference in analysis.references:
            if target := reference.target:
                used, defined = reference.span.identity, _identity(target)
                references[used].append(reference)
                symbols[defined].append((analysis, target))
                neighbours[used].append(defined)
                neighbours[defined].append(used)
    pending, seen = [start], {start}
    while pending:
        place = pending.pop()
        found.symbols += symbols[place]
        found.references += references[place]
        fresh = set(neighbours[place]) - seen
        seen |= fresh
        pending += fresh
    return found
