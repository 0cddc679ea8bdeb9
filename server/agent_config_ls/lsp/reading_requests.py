"""Requests that only look: hover, navigation, symbols, links, hints, and the extensions' own two."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any

from lsprotocol import types

from agent_config_ls.features import navigation
from agent_config_ls.features.effective_config import as_yaml
from agent_config_ls.features.hover import hover
from agent_config_ls.features.inlay_hints import inlay_hints
from agent_config_ls.features.markup import markdown, plain_text
from agent_config_ls.features.references import find_references, highlights
from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.description import Block
from agent_config_ls.model.settings import TOOL
from agent_config_ls.model.symbols import Symbol
from agent_config_ls.model.wording import printable
from agent_config_ls.syntax.source import Span

from .server import Server

_MOST_SYMBOLS = 2000
_SYMBOL_KINDS = {
    "agent": types.SymbolKind.Class,
    "state": types.SymbolKind.Class,
    "tool": types.SymbolKind.Function,
    "fragment": types.SymbolKind.Interface,
    "model": types.SymbolKind.Constant,
    "skill": types.SymbolKind.Property,
}


def register(server: Server) -> None:
    server.on_document(types.TEXT_DOCUMENT_HOVER, _hover)
    server.on_document(types.TEXT_DOCUMENT_DEFINITION, _definition)
    server.on_document(types.TEXT_DOCUMENT_IMPLEMENTATION, _implementation)
    server.on_document(types.TEXT_DOCUMENT_REFERENCES, _references)
    server.on_document(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, _highlights)
    server.on_document(types.TEXT_DOCUMENT_DOCUMENT_LINK, _links)
    server.on_document(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, _outline)
    server.on_document(types.TEXT_DOCUMENT_INLAY_HINT, _hints)
    server.on_request(types.WORKSPACE_SYMBOL, _workspace_symbols)
    server.on_request(f"{TOOL}/effectiveConfig", _effective_config)
    server.on_request(f"{TOOL}/status", _status)


def markup(server: Server, analysis: Analysis, blocks: Iterable[Block], formats: Any) -> types.MarkupContent:
    def address(span: Span) -> str | None:
        return f"{server.documents.uri(span.path)}#L{span.line}" if analysis.files.is_file(span.path) else None

    folder = analysis.files.project_root(analysis.path)
    if types.MarkupKind.Markdown in (formats or ()):
        return types.MarkupContent(types.MarkupKind.Markdown, markdown(blocks, folder, address))
    return types.MarkupContent(types.MarkupKind.PlainText, plain_text(blocks, folder))


def _hover(server: Server, analysis: Analysis, params: types.HoverParams) -> types.Hover | None:
    found = hover(analysis, server.offset(analysis, params.position))
    formats = server.supports("text_document.hover.content_format")
    return found and types.Hover(markup(server, analysis, found.blocks, formats), server.documents.range(found.span))


def _definition(
    server: Server, analysis: Analysis, params: types.DefinitionParams
) -> list[types.Location] | list[types.LocationLink] | None:
    links, documents = navigation.definitions(analysis, server.offset(analysis, params.position)), server.documents
    if not server.supports("text_document.definition.link_support"):
        return [documents.location(target) for _, target in links] or None
    return [
        types.LocationLink(
            documents.uri(target.path), documents.range(target), documents.range(target), documents.range(origin)
        )
        for origin, target in links
    ] or None


def _implementation(server: Server, analysis: Analysis, params: types.ImplementationParams) -> list[types.Location]:
    spans = navigation.implementations(server.configs, analysis, server.offset(analysis, params.position))
    return list(map(server.documents.location, spans))


def _references(server: Server, analysis: Analysis, params: types.ReferenceParams) -> list[types.Location]:
    offset = server.offset(analysis, params.position)
    spans = find_references(server.configs, analysis, offset, params.context.include_declaration)
    return list(map(server.documents.location, spans))


def _highlights(
    server: Server, analysis: Analysis, params: types.DocumentHighlightParams
) -> list[types.DocumentHighlight]:
    spans = highlights(analysis, server.offset(analysis, params.position))
    return [types.DocumentHighlight(server.documents.range(span)) for span in spans]


def _links(server: Server, analysis: Analysis, params: types.DocumentLinkParams) -> list[types.DocumentLink]:
    documents, links = server.documents, navigation.document_links(analysis)
    return [types.DocumentLink(documents.range(origin), documents.uri(target.path)) for origin, target in links]


def _outline(
    server: Server, analysis: Analysis, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    symbols = [symbol for symbol in navigation.outline(analysis) if symbol.name.strip()]
    if not server.supports("text_document.document_symbol.hierarchical_document_symbol_support"):
        return [_information(server, symbol) for symbol in symbols]
    return [
        types.DocumentSymbol(
            name=printable(symbol.name),
            kind=_kind(symbol),
            detail=symbol.kind,
            range=server.documents.range(_extent(symbol)),
            selection_range=server.documents.range(symbol.span),
        )
        for symbol in symbols
    ]


def _workspace_symbols(server: Server, params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
    symbols = (symbol for symbol in navigation.workspace_symbols(server.configs, params.query) if symbol.name.strip())
    return [_information(server, symbol) for symbol in islice(symbols, _MOST_SYMBOLS)]


def _hints(server: Server, analysis: Analysis, params: types.InlayHintParams) -> list[types.InlayHint]:
    start, end = server.offset(analysis, params.range.start), server.offset(analysis, params.range.end)
    return [
        types.InlayHint(server.documents.position(span.source, span.end), label, padding_left=True)
        for span, label in inlay_hints(analysis, start, end)
    ]


def _effective_config(server: Server, params: Any) -> dict[str, str]:
    analysis = server.analysis(params.uri)
    if analysis is None:
        return {"error": _why_not_ours(server)}
    try:
        effective = analysis.checked_effective(getattr(params, "agent", None))
    except Unavailable as refusal:
        return {"error": str(refusal)}
    return {"text": as_yaml(effective, analysis.files.project_root(analysis.path))}


def _status(server: Server, params: Any) -> dict[str, str | None]:
    analysis = server.analysis(params.uri)
    if analysis is None:
        return {"title": None, "reason": _why_not_ours(server)}
    is_excluded = server.configs.settings(analysis.path).excludes(analysis.path)
    return {"title": analysis.title, "reason": "The `exclude` setting turns off its findings." if is_excluded else None}


def _why_not_ours(server: Server) -> str:
    kinds = " ".join(f"{framework.name}: {framework.file_description}." for framework in server.configs.frameworks)
    return f"This is no file of a known framework. {kinds}"


def _information(server: Server, symbol: Symbol) -> types.SymbolInformation:
    location = server.documents.location(symbol.span)
    return types.SymbolInformation(
        location=location, name=printable(symbol.name), kind=_kind(symbol), container_name=symbol.kind
    )


def _kind(symbol: Symbol) -> types.SymbolKind:
    return types.SymbolKind.File if symbol.is_file else _SYMBOL_KINDS.get(symbol.kind, types.SymbolKind.Variable)


def _extent(symbol: Symbol) -> Span:
    extent = symbol.full_span or symbol.span
    return symbol.span._replace(start=min(extent.start, symbol.span.start), end=max(extent.end, symbol.span.end))
