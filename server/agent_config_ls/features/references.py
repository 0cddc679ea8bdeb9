"""Finding every occurrence of a name, whichever way it is spelt and whichever file inherits it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.python_definitions import python_place_at
from agent_config_ls.model.steps import Steps
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import NO_SOURCE, Source, Span, SpanIdentity

from .cursor import references_at, symbol_at


class Name(NamedTuple):
    """A name where it is written, and the symbol that it stands for. `prefix` is what its string has before it."""

    span: Span
    text: str
    symbol: Symbol
    prefix: str = ""


class Definition(NamedTuple):
    """A symbol, and the analysis that defines it or refers to it."""

    analysis: Analysis
    symbol: Symbol


@dataclass
class Occurrences:
    """All that is linked to the name at `origin`. There are several definitions when one overrides another.

    More may lie in the `broken_files`, which do not parse, and among the references that are `unresolved`.
    """

    origin: Name
    broken_files: list[Source]
    unresolved: list[Reference]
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
    occurrences = yield from occurrences_at(workspace, path, offset)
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
    if is_for_rename:
        chosen = chosen.scope.renamed_part(chosen)
    assert chosen.target is not None
    prefix = "" if chosen.part is None else chosen.scalar.value[: chosen.part[0]]
    return Name(chosen.span, chosen.name, chosen.target, prefix)


def occurrences_at(
    workspace: Workspace, path: Path, offset: int, is_for_rename: bool = False
) -> Steps[Occurrences | None]:
    """The occurrences, in all files, of the name at an offset. None if there is none, or no config names it.

    For a rename, what goes by another name is left out. Otherwise, away from any name, the file itself is meant.
    """
    find_name = partial(name_at, is_for_rename=True) if is_for_rename else _name_or_file_at
    name = yield from workspace.ask(path, partial(find_name, offset=offset))
    if name is not None:
        graph = yield from _graph_around(workspace, path, is_for_rename)
        return graph.occurrences(name)

    place = python_place_at(workspace.files, path, offset)
    if place is None:
        return None
    graph = yield from _graph_around(workspace, path, is_for_rename)
    symbol = graph.symbols_in_python.get(place.defined.identity)
    if symbol is None:
        return None
    return graph.occurrences(Name(place.written, place.written.text, symbol))


def _graph_around(workspace: Workspace, path: Path, is_for_rename: bool) -> Steps[_NameGraph]:
    """The graph of a file, of its project and of the workspace folders."""
    graph = _NameGraph(is_for_rename)
    yield from workspace.ask(path, graph.add)
    # A Python file from elsewhere, such as the standard library, has no project worth searching.
    roots = workspace.files.roots
    is_stranger = path not in graph.paths and roots and not any(path.is_relative_to(root) for root in roots)
    yield from workspace.visit(graph.add, near=None if is_stranger else path)
    return graph


class _Use(NamedTuple):
    """A reference with its symbol, and the part of it that a rename changes with that part's symbol."""

    reference: Reference
    target: Symbol
    part: Reference
    part_target: Symbol


class _NameGraph:
    """Symbols and references by their identities, with a link between each reference and its symbol.

    An override both defines a name and refers to what it overrides, so the links run along a chain of them.
    """

    def __init__(self, is_for_rename: bool = False) -> None:
        self.is_for_rename = is_for_rename
        self.paths: set[Path] = set()
        self.broken_files: list[Source] = []
        self.unresolved: list[Reference] = []
        # The symbol that goes with each place in Python that a config leads to.
        self.symbols_in_python: dict[SpanIdentity, Symbol] = {}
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
        uses = [_use_of(reference) for reference in references]
        self.paths.add(analysis.path)
        if analysis.document.has_errors:
            self.broken_files.append(analysis.source)
        for symbol in symbols:
            self.definitions[_identity(symbol)].append(Definition(analysis, symbol))
        for reference, use in zip(references, uses, strict=True):
            if use is None:
                self.unresolved.append(reference)
                continue
            self._add_places_in_python(use)
            if self.is_for_rename:
                self._add_reference(analysis, use.part, use.part_target)
            else:
                self._add_reference(analysis, use.reference, use.target)

    def occurrences(self, name: Name) -> Occurrences:
        """All that is linked to a name's symbol, however indirectly."""
        occurrences = Occurrences(name, self.broken_files, self.unresolved)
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

    def _add_places_in_python(self, use: _Use) -> None:
        symbol = use.part_target if self.is_for_rename else use.target
        spans = [use.part_target.span]
        if use.part is use.reference or not self.is_for_rename:
            spans.append(use.reference.span)
        for span in spans:
            if span.path.suffix == ".py":
                self.symbols_in_python[span.identity] = symbol
        # A rename that starts at a definition whose name no config writes can only say where to start instead.
        if use.target.span.path.suffix == ".py" and (use.target.rename_refusal or not self.is_for_rename):
            self.symbols_in_python.setdefault(use.target.span.identity, use.target)

    def _add_reference(self, analysis: Analysis, reference: Reference, target: Symbol) -> None:
        use = reference.span.identity
        definition = _identity(target)
        self.references[use].append(reference)
        self.definitions[definition].append(Definition(analysis, target))
        self.links[use].append(definition)
        self.links[definition].append(use)


def _use_of(reference: Reference) -> _Use | None:
    """A reference with its symbols, or None if it does not resolve."""
    target = reference.target
    if target is None:
        return None
    part = reference.scope.renamed_part(reference)
    if part is reference:
        return _Use(reference, target, reference, target)
    return _Use(reference, target, part, part.target or target)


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
