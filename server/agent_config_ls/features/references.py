"""Finding every occurrence of a name, whichever way it is spelt and whichever file inherits it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.steps import Steps
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import NO_SOURCE, Source, Span

from .cursor import references_at, symbol_at


class Name(NamedTuple):
    """A name where it is written, and the symbol that it stands for."""

    span: Span
    text: str
    symbol: Symbol


class Definition(NamedTuple):
    """A symbol, and the analysis that defines it or refers to it."""

    analysis: Analysis
    symbol: Symbol


@dataclass
class Occurrences:
    """All that is linked to the `name` at `origin`. There are several definitions when one overrides another.

    More may lie in the `broken_files`, which do not parse.
    """

    origin: Span
    name: str
    broken_files: list[Source]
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


def find_references(workspace: Workspace, path: Path, offset: int, with_definitions: bool) -> Steps[list[Span]]:
    """The uses, in all files, of the name at an offset. Away from any name, the uses of the file itself."""
    anchor_and_aliases = yield from workspace.ask(path, partial(_anchor_and_aliases, offset=offset))
    if anchor_and_aliases:
        return anchor_and_aliases if with_definitions else anchor_and_aliases[1:]
    occurrences = yield from occurrences_at(workspace, path, partial(_name_or_file_at, offset=offset))
    if occurrences is None:
        return []
    return [span for span in occurrences.spans(with_definitions) if workspace.files.exists(span.path)]


def highlights(analysis: Analysis, offset: int) -> list[Span]:
    """The occurrences, in its own file, of the name at an offset."""
    spans = _anchor_and_aliases(analysis, offset)
    if not spans:
        name = name_at(analysis, offset)
        if name is not None:
            graph = _NameGraph()
            graph.add(analysis)
            spans = graph.occurrences(name).spans()
    return [span for span in spans if span.path == analysis.path and span.end > span.start]


def name_at(analysis: Analysis, offset: int, is_for_rename: bool = False) -> Name | None:
    """The known name at an offset, or None. For a rename, one inside another, such as an alias in a URL, wins."""
    symbol = symbol_at(analysis, offset)
    if symbol is not None:
        return Name(symbol.span, symbol.name, symbol)
    resolved = [reference for reference in references_at(analysis, offset) if reference.target]
    if not resolved:
        return None
    chosen = min(resolved, key=lambda reference: (reference.is_secondary != is_for_rename, len(reference.name)))
    assert chosen.target is not None
    return Name(chosen.span, chosen.name, chosen.target)


def occurrences_at(
    workspace: Workspace, path: Path, find_name: Callable[[Analysis], Name | None], is_for_rename: bool = False
) -> Steps[Occurrences | None]:
    """The occurrences, in all files, of the name that a function finds in a file. None if it finds none.

    For a rename, what goes by another name is left out.
    """
    name = yield from workspace.ask(path, find_name)
    if name is None:
        return None
    graph = _NameGraph(is_for_rename)
    yield from workspace.ask(path, graph.add)
    yield from workspace.visit(graph.add, near=path)
    return graph.occurrences(name)


class _NameGraph:
    """Symbols and references by their identities, with a link between each reference and its symbol.

    An override both defines a name and refers to what it overrides, so the links run along a chain of them.
    """

    def __init__(self, is_for_rename: bool = False) -> None:
        self.is_for_rename = is_for_rename
        self.paths: set[Path] = set()
        self.broken_files: list[Source] = []
        self.definitions: dict[Hashable, list[Definition]] = defaultdict(list)
        self.references: dict[Hashable, list[Reference]] = defaultdict(list)
        self.links: dict[Hashable, list[Hashable]] = defaultdict(list)

    def add(self, analysis: Analysis) -> None:
        """Add the symbols and references of a file, unless they are there already."""
        if analysis.path in self.paths:
            return
        # All is looked up before anything is added, since a search may pause this and have it called again.
        symbols = analysis.symbols
        references = [each for each in analysis.references if not (self.is_for_rename and each.has_own_name)]
        targets = [reference.target for reference in references]
        self.paths.add(analysis.path)
        if analysis.document.has_errors:
            self.broken_files.append(analysis.source)
        for symbol in symbols:
            self.definitions[_identity(symbol)].append(Definition(analysis, symbol))
        for reference, target in zip(references, targets, strict=True):
            if target is not None:
                self._add_reference(analysis, reference, target)

    def occurrences(self, name: Name) -> Occurrences:
        """All that is linked to a name's symbol, however indirectly."""
        occurrences = Occurrences(name.span, name.text, self.broken_files)
        pending = [_identity(name.symbol)]
        seen = set(pending)
        while pending:
            identity = pending.pop()
            occurrences.definitions += self.definitions[identity]
            occurrences.references += self.references[identity]
            unseen = set(self.links[identity]) - seen
            seen |= unseen
            pending += unseen
        return occurrences

    def _add_reference(self, analysis: Analysis, reference: Reference, target: Symbol) -> None:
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


def _name_or_file_at(analysis: Analysis, offset: int) -> Name | None:
    """The name at an offset, or else that of the file as a whole. None for a kind of file that nothing can refer to."""
    name = name_at(analysis, offset)
    if name is not None:
        return name
    for symbol in analysis.symbols:
        if symbol.is_file:
            return Name(symbol.span, symbol.name, symbol)
    return None


def _anchor_and_aliases(analysis: Analysis, offset: int) -> list[Span]:
    """A YAML anchor and then its aliases, if one of them is at the offset."""
    document = analysis.document
    for anchor in document.anchors:
        spans = [anchor.span] + [alias.span for alias in document.aliases if alias.anchor is anchor]
        if any(span.touches(offset) for span in spans):
            return spans
    return []
