"""Go to definition and to implementation, document links and the outline."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import NamedTuple

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.symbols import Symbol
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.source import NO_SOURCE, Span
from agent_config_ls.syntax.tree import Collection, KeyPath, LocatedScalar, Node

from .cursor import alias_at, layers_of, targets_at


class Link(NamedTuple):
    origin: Span
    target: Span


def definitions(analysis: Analysis, offset: int) -> list[Link]:
    if alias := alias_at(analysis, offset):
        return [Link(alias.span, alias.anchor.span)]
    links = [Link(reference.span, target.span) for reference, target in targets_at(analysis, offset)]
    spot = analysis.document.scalar_at(offset)
    if not links and spot and spot.is_key:
        links = [
            Link(spot.scalar.span, hidden.key.span) for hidden in layers_of(analysis, spot)[1] if hidden.key.is_written
        ][:1]
    return list({link.target.identity: link for link in links if _can_open(analysis, link.target)}.values())


def implementations(workspace: Workspace, analysis: Analysis, offset: int) -> list[Span]:
    """The keys, in any file, that override the one at an offset."""
    spot = analysis.document.scalar_at(offset)
    if spot is None or spot.entry is None:
        return []
    key = spot.entry.key
    return [
        written.scalar.span
        for other in workspace.analyses(analysis.path)
        for written in written_keys(other)
        if written.scalar.value == key.value
        and any(hidden.key.span.identity == key.span.identity for hidden in layers_of(other, written)[1])
    ]


def written_keys(analysis: Analysis, start: int = 0, end: int = sys.maxsize) -> Iterator[LocatedScalar]:
    """Each key once, at the first path that leads to it. Values wholly outside the two offsets are passed over."""
    seen: set[Node] = set()
    pending: list[tuple[KeyPath, Node]] = [((), analysis.root)]
    while pending:
        path, node = pending.pop()
        entries = [
            entry for entry in node.pairs() if entry.key not in seen and entry.key.start <= end and entry.end >= start
        ]
        seen.update(entry.key for entry in entries)
        yield from (LocatedScalar((*path, entry.name), entry.key, node, entry) for entry in entries)
        inner = [*((entry.name, entry.value) for entry in entries), *enumerate(node.elements())]
        pending += [((*path, step), value) for step, value in reversed(inner) if isinstance(value, Collection)]


def document_links(analysis: Analysis) -> list[Link]:
    links = {}
    for reference in analysis.references:
        if reference.scalar.source.path == analysis.path and not reference.is_secondary:
            target = reference.target
            if target and target.is_file and analysis.files.is_file(target.span.path):
                links[reference.span.start] = Link(reference.span, target.span)
    return list(links.values())


def outline(analysis: Analysis) -> list[Symbol]:
    return sorted((symbol for symbol in analysis.symbols if not symbol.is_file), key=lambda symbol: symbol.span.start)


def workspace_symbols(workspace: Workspace, query: str) -> Iterator[Symbol]:
    return (
        symbol for analysis in workspace.analyses() for symbol in analysis.symbols if spells_out(query, symbol.name)
    )


def spells_out(query: str, name: str) -> bool:
    """Whether a name holds the letters of the query in order, which is the least that an editor's filter asks."""
    letters = iter(name.casefold())
    return all(letter in letters for letter in query.casefold())


def _can_open(analysis: Analysis, span: Span) -> bool:
    return span.source is not NO_SOURCE and analysis.files.exists(span.path)
