"""Requests that change nothing: hover, navigation, symbols and links."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from lsprotocol import types

from agent_config_ls.features import navigation
from agent_config_ls.features.hover import hover
from agent_config_ls.features.markup import markdown, plain_text
from agent_config_ls.features.references import find_references, highlights
from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.description import Block
from agent_config_ls.model.project_roots import workspace_folder
from agent_config_ls.model.steps import Steps, map_in_steps
from agent_config_ls.model.symbols import Symbol
from agent_config_ls.model.wording import printable
from agent_config_ls.syntax.source import Span

from .documents import Documents
from .server import Server

_MAX_WORKSPACE_SYMBOLS = 2000
_SYMBOL_KINDS = {
    "agent": types.SymbolKind.Class,
    "state": types.SymbolKind.Class,
    "task": types.SymbolKind.Method,
    "tool": types.SymbolKind.Function,
    "fragment": types.SymbolKind.Interface,
    "model": types.SymbolKind.Constant,
    "skill": types.SymbolKind.Property,
}


def register(server: Server) -> None:
    """Add the handlers to a server."""
    server.on_document(types.TEXT_DOCUMENT_HOVER, _hover)
    server.on_document(types.TEXT_DOCUMENT_DEFINITION, _definition)
    server.on_long_request(types.TEXT_DOCUMENT_IMPLEMENTATION, _implementation)
    server.on_long_request(types.TEXT_DOCUMENT_REFERENCES, _references)
    server.on_document(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, _highlights)
    server.on_document(types.TEXT_DOCUMENT_DOCUMENT_LINK, _document_links)
    server.on_document(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, _document_symbols)
    server.on_long_request(types.WORKSPACE_SYMBOL, _workspace_symbols)


def markup_content(server: Server, analysis: Analysis, blocks: Iterable[Block], formats: Any) -> types.MarkupContent:
    """Blocks as Markdown if that is among the client's `formats`, and otherwise as plain text."""
    folder = workspace_folder(analysis.files, analysis.path)
    if types.MarkupKind.Markdown in (formats or ()):
        text = markdown(blocks, folder, partial(_url_of, server.documents, analysis))
        return types.MarkupContent(types.MarkupKind.Markdown, text)
    return types.MarkupContent(types.MarkupKind.PlainText, plain_text(blocks, folder))


def name_cursor(server: Server, params: Any) -> Steps[tuple[Path, int] | None]:
    """The path and the offset of a request's position in a config, or in any Python, which a config may name."""
    path = server.path(params.text_document.uri)
    source = server.configs.files.source(path) if path.suffix == ".py" else None
    if source is None:
        return (yield from server.cursor(params))
    return path, server.documents.offset(source, params.position)


def _url_of(documents: Documents, analysis: Analysis, span: Span) -> str | None:
    if not analysis.files.is_file(span.path):
        return None
    return f"{documents.uri(span.path)}#L{span.line}"


def _hover(server: Server, analysis: Analysis, params: types.HoverParams) -> types.Hover | None:
    result = hover(analysis, server.offset(analysis, params.position))
    if result is None:
        return None
    formats = server.supports("text_document.hover.content_format")
    return types.Hover(markup_content(server, analysis, result.blocks, formats), server.documents.range(result.span))


def _definition(
    server: Server, analysis: Analysis, params: types.DefinitionParams
) -> list[types.Location] | list[types.LocationLink] | None:
    links = navigation.definitions(analysis, server.offset(analysis, params.position))
    if not links:
        return None
    if server.supports("text_document.definition.link_support"):
        return [_location_link(server.documents, link) for link in links]
    return [server.documents.location(link.target) for link in links]


def _location_link(documents: Documents, link: navigation.Link) -> types.LocationLink:
    target_range = documents.range(link.target)
    return types.LocationLink(
        target_uri=documents.uri(link.target.path),
        target_range=target_range,
        target_selection_range=target_range,
        origin_selection_range=documents.range(link.origin),
    )


def _implementation(server: Server, params: types.ImplementationParams) -> Steps[list[types.Location] | None]:
    cursor = yield from server.cursor(params)
    if cursor is None:
        return None
    spans = yield from navigation.implementations(server.configs, *cursor)
    return (yield from map_in_steps(server.documents.location, spans))


def _references(server: Server, params: types.ReferenceParams) -> Steps[list[types.Location] | None]:
    cursor = yield from name_cursor(server, params)
    if cursor is None:
        return None
    spans = yield from find_references(server.configs, *cursor, params.context.include_declaration)
    if not spans and cursor[0].suffix == ".py":
        return None
    return (yield from map_in_steps(server.documents.location, spans))


def _highlights(
    server: Server, analysis: Analysis, params: types.DocumentHighlightParams
) -> list[types.DocumentHighlight]:
    spans = highlights(analysis, server.offset(analysis, params.position))
    return [types.DocumentHighlight(server.documents.range(span)) for span in spans]


def _document_links(server: Server, analysis: Analysis, params: types.DocumentLinkParams) -> list[types.DocumentLink]:
    documents = server.documents
    links = navigation.document_links(analysis)
    return [types.DocumentLink(documents.range(link.origin), documents.uri(link.target.path)) for link in links]


def _document_symbols(
    server: Server, analysis: Analysis, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    # The protocol forbids a blank name.
    symbols = [symbol for symbol in navigation.outline(analysis) if symbol.name.strip()]
    if server.supports("text_document.document_symbol.hierarchical_document_symbol_support"):
        return [_document_symbol(server.documents, symbol) for symbol in symbols]
    return [_symbol_information(server.documents, symbol) for symbol in symbols]


def _workspace_symbols(server: Server, params: types.WorkspaceSymbolParams) -> Steps[list[types.SymbolInformation]]:
    matches = yield from navigation.workspace_symbols(server.configs, params.query)
    symbols = [symbol for symbol in matches if symbol.name.strip()][:_MAX_WORKSPACE_SYMBOLS]
    return (yield from map_in_steps(partial(_symbol_information, server.documents), symbols))


def _document_symbol(documents: Documents, symbol: Symbol) -> types.DocumentSymbol:
    name_span = symbol.span
    full_span = symbol.full_span or name_span
    # The protocol requires the full range to hold that of the name.
    enclosing = name_span.source.span(min(full_span.start, name_span.start), max(full_span.end, name_span.end))
    return types.DocumentSymbol(
        name=printable(symbol.name),
        kind=_symbol_kind(symbol),
        detail=symbol.kind,
        range=documents.range(enclosing),
        selection_range=documents.range(name_span),
    )


def _symbol_information(documents: Documents, symbol: Symbol) -> types.SymbolInformation:
    return types.SymbolInformation(
        location=documents.location(symbol.span),
        name=printable(symbol.name),
        kind=_symbol_kind(symbol),
        container_name=symbol.kind,
    )


def _symbol_kind(symbol: Symbol) -> types.SymbolKind:
    if symbol.is_file:
        return types.SymbolKind.File
    return _SYMBOL_KINDS.get(symbol.kind, types.SymbolKind.Variable)
