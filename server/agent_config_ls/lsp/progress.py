"""Showing the progress of indexing, once it has taken long enough to be noticed."""

from __future__ import annotations

import uuid
from collections.abc import Iterator, Sequence
from time import monotonic
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

T = TypeVar("T")

_SECONDS_BETWEEN_REPORTS = 0.2


def with_progress(server: LanguageServer, title: str, items: Sequence[T]) -> Iterator[T]:
    """The items, with the client told now and then how many of them are done."""
    token = None
    next_report = monotonic() + _SECONDS_BETWEEN_REPORTS
    try:
        for done, item in enumerate(items):
            if monotonic() >= next_report:
                next_report = monotonic() + _SECONDS_BETWEEN_REPORTS
                percentage = 100 * done // len(items)
                if token is None:
                    token = _begin(server, title, percentage)
                else:
                    report = types.WorkDoneProgressReport(
                        message=f"{done} of {len(items)} files", percentage=percentage
                    )
                    server.progress(types.ProgressParams(token, report))
            yield item
    finally:
        if token is not None:
            server.progress(types.ProgressParams(token, types.WorkDoneProgressEnd()))


def _begin(server: LanguageServer, title: str, percentage: int) -> str:
    """Open a progress indicator, and return its token."""
    token = str(uuid.uuid4())
    # Indexing holds the event loop, so the reply cannot be awaited. Clients keep messages in order.
    server.window_work_done_progress_create(types.WorkDoneProgressCreateParams(token))
    server.progress(types.ProgressParams(token, types.WorkDoneProgressBegin(title, percentage=percentage)))
    return token
