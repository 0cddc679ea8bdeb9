"""Showing the progress of a job, once it has taken long enough to be noticed."""

from __future__ import annotations

import uuid

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from agent_config_ls.model.steps import Progress

_SECONDS_BETWEEN_REPORTS = 0.2


class ProgressDisplay:
    """One progress indicator in the editor. A client that has none is sent nothing."""

    def __init__(self, server: LanguageServer, title: str) -> None:
        self._server = server
        self._title = title
        self._token: str | None = None
        self._next_report = _SECONDS_BETWEEN_REPORTS
        self._message: str | None = None
        self._percentage = 0

    def update(self, seconds: float, progress: Progress | None) -> None:
        """Tell the client now and then how far a job has come, which has worked for this long."""
        if progress is not None:
            self._message = f"{progress.done:,} of {progress.total:,} files"
            # The protocol wants it to rise, though the total may grow.
            self._percentage = max(self._percentage, 100 * progress.done // progress.total)
        if seconds < self._next_report or not self._is_supported():
            return
        self._next_report = seconds + _SECONDS_BETWEEN_REPORTS
        if self._token is None:
            self._begin()
        else:
            report = types.WorkDoneProgressReport(message=self._message, percentage=self._percentage)
            self._server.progress(types.ProgressParams(self._token, report))

    def end(self) -> None:
        """Take the indicator away, if it is shown."""
        if self._token is not None:
            self._server.progress(types.ProgressParams(self._token, types.WorkDoneProgressEnd()))
            self._token = None

    def _is_supported(self) -> bool:
        window = self._server.client_capabilities.window
        return window is not None and bool(window.work_done_progress)

    def _begin(self) -> None:
        self._token = str(uuid.uuid4())
        # Clients keep messages in order, so the reply need not be awaited.
        self._server.window_work_done_progress_create(types.WorkDoneProgressCreateParams(self._token))
        begin = types.WorkDoneProgressBegin(self._title, message=self._message, percentage=self._percentage)
        self._server.progress(types.ProgressParams(self._token, begin))
