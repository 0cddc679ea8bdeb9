"""The server's state, and the guard around every request."""

from __future__ import annotations

import logging
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from agent_config_ls import __version__
from agent_config_ls.frameworks import FRAMEWORKS
from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.patience import patiently
from agent_config_ls.model.settings_tables import TOOL
from agent_config_ls.model.steps import Steps
from agent_config_ls.model.workspace import Workspace

from .answering import answer, from_one_state, while_unedited
from .closed_files import ClosedFiles
from .conversion import converter
from .disk import Disk
from .documents import Documents
from .open_files import OpenFiles
from .placeholder_selector import PlaceholderSelector
from .progress import ProgressDisplay
from .protocol import Protocol
from .publisher import Publisher
from .scheduler import Job, Priority, Scheduler
from .shown_answers import ShownAnswers

Params = TypeVar("Params")
Answer = TypeVar("Answer")

logger = logging.getLogger(__name__)

_REFUSAL_CODES = (types.LSPErrorCodes.RequestFailed, types.LSPErrorCodes.ContentModified)


class Server(LanguageServer):
    """The language server. `configs` is our workspace, since pygls has its own under the name `workspace`."""

    def __init__(self) -> None:
        # pygls applies incremental edits by `str.splitlines`, which corrupts text that holds U+2028.
        super().__init__(
            TOOL, __version__, types.TextDocumentSyncKind.Full, protocol_cls=Protocol, converter_factory=converter
        )
        self.configs = Workspace(FRAMEWORKS)
        self.documents = Documents(self.configs)
        self.scheduler = Scheduler()
        self.disk = Disk(self.configs, self.scheduler)
        publisher = Publisher(self, self.documents)
        self.open_files = OpenFiles(publisher, self.scheduler)
        self.closed_files = ClosedFiles(publisher, self.scheduler)
        self.shown_answers = ShownAnswers(self.documents, self.scheduler)
        self.placeholder_selector = PlaceholderSelector(self, self.documents)

    def supports(self, capability: str) -> Any:
        """The value of a client capability, such as `window.work_done_progress`, or None if the client lacks it."""
        return get_capability(self.client_capabilities, capability)

    def path(self, uri: str) -> Path:
        """The path of a document that is asked about. If its file is open under two URIs, its text takes over."""
        file = self.documents.open.get(uri)
        if file is not None and not self.documents.is_in_workspace(file):
            self.documents.update(uri, file.version, file.text)
        return self.documents.path(uri)

    def analysis(self, uri: str) -> Analysis | None:
        """The analysis of a document, or None if it is not ours."""
        return self.configs.analysis(self.path(uri))

    def on_request(self, method: str, handler: Callable[[Server, Params], Answer], options: Any = None) -> None:
        """Register a handler that is quick but for searches. It is called again after each that it has to wait for."""
        self._register(method, lambda params: patiently(self.configs.store, handler, self, params), options)

    def on_long_request(
        self, method: str, handler: Callable[[Server, Params], Steps[Answer]], options: Any = None
    ) -> None:
        """Register a handler that goes through many files in steps. It is called again if a file changes meanwhile."""
        self._register(
            method, lambda params: from_one_state(self.configs.store, partial(handler, self, params)), options
        )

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

    def cursor(self, params: Any) -> Steps[tuple[Path, int] | None]:
        """The path and the offset of a request's position, or None if its document is not ours."""
        path = self.path(params.text_document.uri)
        return self.configs.ask(path, lambda analysis: (path, self.offset(analysis, params.position)))

    def report_server_error(self, error: Exception, source: Any) -> None:
        """Log an error, where pygls would raise a pop-up on every keystroke. A refusal is an answer, not a failure."""
        is_refusal = isinstance(error, JsonRpcException) and error.code in _REFUSAL_CODES
        if is_refusal:
            logger.info("%s", error)
        else:
            logger.error("%s", error)

    def _register(self, method: str, steps_for: Callable[[Any], Steps[Any]], options: Any) -> None:
        def start(params: Params) -> Future[Any]:
            self.disk.before_request()
            steps = steps_for(params)
            if hasattr(params, "text_document"):
                steps = while_unedited(self.documents, params.text_document.uri, steps)
            response: Future[Any] = Future()
            job = Job(Priority.REQUESTS, answer(method, steps, response), ProgressDisplay(self, "Reading the project"))
            response.add_done_callback(lambda response: self.scheduler.stop(job))
            self.scheduler.start_now(job)
            return response

        self.feature(method, options)(start)
