"""The server's state, and the guard around every request."""

from __future__ import annotations

import logging
from collections.abc import Callable
from typing import Any, TypeVar

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from agent_config_ls import __version__
from agent_config_ls.frameworks import FRAMEWORKS
from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.settings import TOOL
from agent_config_ls.model.workspace import Workspace

from .documents import Documents
from .placeholder_selector import PlaceholderSelector
from .publisher import Publisher

Params = TypeVar("Params")
Answer = TypeVar("Answer")

logger = logging.getLogger(__name__)


class _Protocol(LanguageServerProtocol):
    """pygls's protocol, with two of its bugs worked around."""

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        """Call our handler alone. pygls's keeps a copy of the text that we never read, and leaks a future each time."""
        self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE](params)

    def structure_message(self, data: dict[str, Any]) -> Any:
        """Answer a malformed request with an error. pygls only logs it, which leaves the client waiting."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise


class Server(LanguageServer):
    """The language server. `configs` is our workspace, since pygls has its own under the name `workspace`."""

    def __init__(self) -> None:
        # pygls applies incremental edits by `str.splitlines`, which corrupts text that holds U+2028.
        super().__init__(TOOL, __version__, types.TextDocumentSyncKind.Full, protocol_cls=_Protocol)
        self.configs = Workspace(FRAMEWORKS)
        self.documents = Documents(self.configs)
        self.publisher = Publisher(self, self.documents)
        self.placeholder_selector = PlaceholderSelector(self, self.documents)

    def supports(self, capability: str) -> Any:
        """The value of a client capability, such as `window.work_done_progress`, or None if the client lacks it."""
        return get_capability(self.client_capabilities, capability)

    def analysis(self, uri: str) -> Analysis | None:
        """The analysis of a document, or None if it is not ours."""
        file = self.documents.open.get(uri)
        # If a file is open under two URIs, the text of the one that is asked about takes over.
        if file is not None and not self.documents.is_in_workspace(file):
            self.documents.update(uri, file.version, file.text)
        return self.configs.analysis(self.documents.path(uri))

    def on_request(self, method: str, handler: Callable[[Server, Params], Answer], options: Any = None) -> None:
        """Register a handler, which sees the disk as it is now. If it fails, that is logged and the answer is null."""

        def guarded(params: Params) -> Answer | None:
            self.configs.refresh()
            try:
                return handler(self, params)
            except Unavailable as refusal:
                raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed) from None
            except Exception:
                logger.exception("%s failed", method)
                return None
            finally:
                self.publisher.after_disk_change()

        self.feature(method, options)(guarded)

    def on_document(self, method: str, handler: Callable[[Server, Analysis, Any], Answer], options: Any = None) -> None:
        """Register a handler that takes a document's analysis. For a document that is not ours, the answer is null."""

        def with_analysis(server: Server, params: Any) -> Answer | None:
            analysis = self.analysis(params.text_document.uri)
            if analysis is None:
                return None
            return handler(self, analysis, params)

        self.on_request(method, with_analysis, options)

    def offset(self, analysis: Analysis, position: types.Position) -> int:
        """The offset of a position in an analysed file."""
        return self.documents.offset(analysis.source, position)

    def report_server_error(self, error: Exception, source: Any) -> None:
        """Log an error, where pygls would raise a pop-up on every keystroke. A refusal is an answer, not a failure."""
        is_refusal = isinstance(error, JsonRpcException) and error.code == types.LSPErrorCodes.RequestFailed
        if is_refusal:
            logger.info("%s", error)
        else:
            logger.error("%s", error)
