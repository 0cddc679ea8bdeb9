"""The request for inlay hints, which the editor is told to send again when another file changes them."""

from __future__ import annotations

from functools import partial

from lsprotocol import types

from agent_config_ls.features.inlay_hints import inlay_hints
from agent_config_ls.model.analysis import Analysis

from .server import Server
from .shown_answers import Question, ShownAnswer


def register(server: Server) -> None:
    """Add the handler to a server."""
    # One request refreshes the hints of all documents.
    refresh = partial(server.workspace_inlay_hint_refresh, None)

    def answer(server: Server, params: types.InlayHintParams) -> list[types.InlayHint] | None:
        uri = params.text_document.uri
        analysis = server.analysis(uri)
        hints_in_range = partial(_inlay_hints, server, params.range)
        hints = hints_in_range(analysis)
        if server.supports("workspace.inlay_hint.refresh_support") and uri in server.documents.open:
            question = Question(types.TEXT_DOCUMENT_INLAY_HINT, uri, repr(params.range))
            server.shown_answers.follow(question, ShownAnswer(hints, hints_in_range, refresh))
        if analysis is None:
            return None
        return hints

    server.on_request(types.TEXT_DOCUMENT_INLAY_HINT, answer)


def _inlay_hints(server: Server, range_: types.Range, analysis: Analysis | None) -> list[types.InlayHint]:
    if analysis is None:
        return []
    start = server.offset(analysis, range_.start)
    end = server.offset(analysis, range_.end)
    hints = []
    for span, label in inlay_hints(analysis, start, end):
        position = server.documents.position(span.source, span.end)
        hints.append(types.InlayHint(position, label, padding_left=True))
    return hints
