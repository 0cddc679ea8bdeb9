"""Go to definition and to implementation, document links, and lists of symbols."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.steps import Steps
from agent_config_ls.model.symbols import Symbol
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.document import LocatedScalar
from agent_config_ls.syntax.source import NO_SOURCE, Span
from agent_config_ls.syntax.tree import Collection, KeyPath, Node, Scalar

from .cursor import alias_at, overrides_of, targets_at


class Link(NamedTuple):
    """The text at `origin` leads to `target`."""

    origin: Span
    target: Span


def definitions(analysis: Analysis, offset: int) -> list[Link]:
    """Where the text at an offset leads: an alias to its anchor, a name to its symbol, a key to what it overrides."""
    alias = alias_at(analysis, offset)
    if alias is not None:
        return [Link(alias.span, alias.anchor.span)]
    links = [Link(reference.span, target.span) for reference, target in targets_at(analysis, offset)]
    if not links:
        links = _link_to_overridden_key(analysis, offset)
    by_target = {link.target.identity: link for link in links if _can_open(analysis, link.target)}
    return list(by_target.values())


def implementations(workspace: Workspace, path: Path, offset: int) -> Steps[list[Span]]:
    """The keys, in any file, that override the one at an offset."""
    located = yield from workspace.ask(path, lambda analysis: analysis.document.scalar_at(offset))
    if located is None or located.entry is None:
        return []
    return (yield from workspace.visit(partial(_keys_that_override, located.entry.key), near=path))


def written_keys(analysis: Analysis, start: int = 0, end: int = sys.maxsize) -> Iterator[LocatedScalar]:
    """Each key of a file once, at the first path that leads to it. Entries outside the two offsets are passed over."""
    seen: set[Node] = set()
    pending: list[tuple[KeyPath, Node]] = [((), analysis.root)]
    while pending:
        path, node = pending.pop()
        children = []
        for entry in node.pairs():
            if entry.key.start <= end and entry.end >= start and entry.key not in seen:
                seen.add(entry.key)
                yield LocatedScalar((*path, entry.name), entry.key, node, entry)
                children.append((entry.name, entry.value))
        children += enumerate(node.elements())
        for step, child in reversed(children):
            if isinstance(child, Collection):
                pending.append(((*path, step), child))


def document_links(analysis: Analysis) -> list[Link]:
    """A link for each name in a file that stands for another file."""
    by_start = {}
    for reference in analysis.references:
        if reference.scalar.source.path != analysis.path or reference.is_secondary:
            continue
        target = reference.target
        if target is not None and target.is_file and analysis.files.is_file(target.span.path):
            by_start[reference.span.start] = Link(reference.span, target.span)
    return list(by_start.values())


def outline(analysis: Analysis) -> list[Symbol]:
    """The symbols that a file defines, in the order of its text."""
    symbols = [symbol for symbol in _listed_symbols(analysis) if not symbol.is_file]
    return sorted(symbols, key=lambda symbol: symbol.span.start)


def workspace_symbols(workspace: Workspace, query: str) -> Steps[list[Symbol]]:
    """The symbols of all configs that match a query."""
    return workspace.visit(partial(_matching_symbols, query))


def matches_query(query: str, name: str) -> bool:
    """Whether a name holds the letters of the query in order, which is the least that an editor's filter asks."""
    # Each `in` consumes the iterator up to the letter that it finds.
    remaining = iter(name.casefold())
    return all(letter in remaining for letter in query.casefold())


def _keys_that_override(key: Scalar, analysis: Analysis) -> list[Span]:
    spans = []
    for candidate in written_keys(analysis):
        if candidate.scalar.value != key.value:
            continue
        overridden = overrides_of(analysis, candidate).overrides
        if any(entry.key.span.identity == key.span.identity for entry in overridden):
            spans.append(candidate.scalar.span)
    return spans


def _matching_symbols(query: str, analysis: Analysis) -> list[Symbol]:
    return [symbol for symbol in _listed_symbols(analysis) if matches_query(query, symbol.name)]


def _listed_symbols(analysis: Analysis) -> list[Symbol]:
    """A file's symbols, except those of Python, which that language's own server lists."""
    if analysis.document.language == "python":
        return []
    return analysis.symbols


def _link_to_overridden_key(analysis: Analysis, offset: int) -> list[Link]:
    """A link from the key at an offset to the nearest written one that it overrides, if there is one."""
    located = analysis.document.scalar_at(offset)
    if located is None or not located.is_key:
        return []
    for entry in overrides_of(analysis, located).overrides:
        if entry.key.is_written:
            return [Link(located.scalar.span, entry.key.span)]
    return []


def _can_open(analysis: Analysis, span: Span) -> bool:
    return span.source is not NO_SOURCE and analysis.files.exists(span.path)
