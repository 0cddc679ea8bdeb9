"""Selecting the placeholder that a quick fix writes, once the editor has applied that fix.

The protocol has two other ways. Editors indent a snippet's lines anew, after the guard has passed them. And a code
action with a command loses its edit in clients that are built on lsprotocol, which take it for a bare command.
"""

from __future__ import annotations

from collections import deque

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from agent_config_ls.syntax.source import BYTE_ORDER_MARK, Span

from .documents import Documents

# An editor may ask for other actions between showing its menu and applying one.
_MAX_EXPECTED = 20


class PlaceholderSelector:
    """Watches for a document to get the very text that a fix on offer would give it."""

    def __init__(self, server: LanguageServer, documents: Documents) -> None:
        self._server = server
        self._documents = documents
        self._expected: deque[Span] = deque(maxlen=_MAX_EXPECTED)

    def expect(self, placeholders: list[Span]) -> None:
        """Note where placeholders would stand. The source of each span is the text after its fix."""
        self._expected.extend(placeholders)

    def after_edit(self, uri: str) -> None:
        """Select a placeholder if this edit was its fix. Any edit ends the offers."""
        file = self._documents.open[uri]
        for placeholder in self._expected:
            if placeholder.path == file.path and _is_same_text(placeholder.source.text, file.text):
                selection = self._documents.range(placeholder)
                self._server.window_show_document(types.ShowDocumentParams(uri, take_focus=True, selection=selection))
                break
        self._expected.clear()


def _is_same_text(expected: str, actual: str) -> bool:
    # An editor may add or drop the last newline.
    return expected.rstrip() == actual.removeprefix(BYTE_ORDER_MARK).rstrip()
