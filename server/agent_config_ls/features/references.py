"""Finding every occurrence of a name, whichever way it is spelt and whichever file inherits it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import NO_SOURCE, Span

from .cursor import references_at, symbol_at


class Definition(NamedTuple):
    """A symbol, and the analysis that defines it or refers to it."""

    analysis: Analysis
    symbol: Symbol


@dataclass
class Occurrences:
    """All that is linked to the `name` at `origin`. There are several definitions when one overrides another."""

    origin: Span
    name: str
    definitions: list[Definition] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)

    def spans(self, with_definitions: bool = True) -> list[Span]:
        """Where the name is written, each span once, by file and offset."""
        by_identity = {reference.span.identity: reference.span for reference in self.references}
        if with_definitions:
            for _, symbol in self.definitions:
                if symbol.span.source is not NO_SOURCE:
                    by_identity[symbol.span.identity] = symbol.span
        return [by_identity[identity] for identity in sorted(by_identity)]


def find_references(workspace: Workspace, analysis: Analysis, offset: int, with_definitions: bool) -> list[Span]:
    """The uses, in all files, of the name at an offset. Away from any name, the uses of the file itself."""
    anchor_and_aliases = _anchor_and_aliases(analysis, offset)
    if anchor_and_aliases:
        return anchor_and_aliases if with_definitions else anchor_and_aliases[1:]
    occurrences = occurrences_at(analysis, offset, workspace.analyses(analysis.path))
    if occurrences is None:
        occurrences = _occurrences_of_file(workspace, analysis)
    if occurrences is None:
        return []
    return [span for span in occurrences.spans(with_definitions) if analysis.files.exists(span.path)]


def highlights(analysis: Analysis, offset: int) -> list[Span]:
    """The occurrences, in its own file, of the name at an offset."""
    spans = _anchor_and_aliases(analysis, offset)
    if not spans:
        occurrences = occurrences_at(analysis, offset, others=())
        if occurrences is not None:
            spans = occurrences.spans()
    return [span for span in spans if span.path == analysis.path and span.end > span.start]


def occurrences_at(
    analysis: Analysis, offset: int, others: Iterable[Analysis], is_for_rename: bool = False
) -> Occurrences | None:
    """The occurrences of the name at an offset, in its own file and in `others`. None if no known name is there.

    For a rename, a name inside another, such as an alias in a URL, wins over the outer one, and what goes by
    another name is left out.
    """
    symbol = symbol_at(analysis, offset)
    if symbol is not None:
        occurrences = Occurrences(symbol.span, symbol.name)
    else:
        resolved = [reference for reference in references_at(analysis, offset) if reference.target]
        if not resolved:
            return None
        chosen = min(resolved, key=lambda reference: (reference.is_secondary != is_for_rename, len(reference.name)))
        occurrences = Occurrences(chosen.span, chosen.name)
        symbol = chosen.target
        assert symbol is not None
    analyses = [analysis] + [other for other in others if other.path != analysis.path]
    _NameGraph(analyses, is_for_rename).collect(symbol, occurrences)
    return occurrences


class _NameGraph:
    """Symbols and references by their identities, with a link between each reference and its symbol.

    An override both defines a name and refers to what it overrides, so the links run along a chain of them.
    """

    def __init__(self, analyses: Iterable[Analysis], is_for_rename: bool = False) -> None:
        self.definitions: dict[Hashable, list[Definition]] = defaultdict(list)
        self.references: dict[Hashable, list[Reference]] = defaultdict(list)
        self.links: dict[Hashable, list[Hashable]] = defaultdict(list)
        for analysis in analyses:
            for symbol in analysis.symbols:
                self.definitions[_identity(symbol)].append(Definition(analysis, symbol))
            for reference in analysis.references:
                if not (is_for_rename and reference.has_own_name):
                    self._add_reference(analysis, reference)

    def collect(self, symbol: Symbol, occurrences: Occurrences) -> None:
        """Add to `occurrences` all that is linked to a symbol, however indirectly."""
        pending = [_identity(symbol)]
        seen = set(pending)
        while pending:
            identity = pending.pop()
            occurrences.definitions += self.definitions[identity]
            occurrences.references += self.references[identity]
            unseen = set(self.links[identity]) - seen
            seen |= unseen
            pending += unseen

    def _add_reference(self, analysis: Analysis, reference: Reference) -> None:
        target = reference.target
        if target is None:
            return
        use = reference.span.identity
        definition = _identity(target)
        self.references[use].append(reference)
        self.definitions[definition].append(Definition(analysis, target))
        self.links[use].append(definition)
        self.links[definition].append(use)


def _identity(symbol: Symbol) -> Hashable:
    """A key that is equal for one symbol, whichever analysis made it."""
    if symbol.is_file:
        return symbol.span.path
    if symbol.span.source is NO_SOURCE:
        return symbol.kind, symbol.name
    return symbol.span.identity


def _occurrences_of_file(workspace: Workspace, analysis: Analysis) -> Occurrences | None:
    """The references to a file as a whole, or None for a kind of file that nothing can refer to."""
    for symbol in analysis.symbols:
        if symbol.is_file:
            occurrences = Occurrences(symbol.span, symbol.name)
            _NameGraph(workspace.analyses(analysis.path)).collect(symbol, occurrences)
            return occurrences
    return None


def _anchor_and_aliases(analysis: Analysis, offset: int) -> list[Span]:
    """A YAML anchor and then its aliases, if one of them is at the offset."""
    document = analysis.document
    for anchor in document.anchors:
        spans = [anchor.span] + [alias.span for alias in document.aliases if alias.anchor is anchor]
        if any(span.touches(offset) for span in spans):
            return spans
    return []
