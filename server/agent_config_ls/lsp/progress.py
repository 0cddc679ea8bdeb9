"""Showing the progress of indexing, once it has taken long enough to be noticed."""

from __future__ import annotations

import uuid
from collections.abc import Iterator, Sequence
from time import monotonic
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

T = TypeVar("T")

_NOTICEABLE_SECONDS = 0.2


def reported(server: LanguageServer, title: str, items: Sequence[T]) -> Iterator[T]:
    token, due = None, monotonic() + _NOTICEABLE_SECONDS

    def send(value: object) -> None:
        server.progress(types.ProgressParams(str(token), value))

    try:
        for done, item in enumerate(items):
            if monotonic() >= due:
                due, percentage = monotonic() + _NOTICEABLE_SECONDS, 100 * done // len(items)
                if token is None:
                    token = str(uuid.uuid4())
                    # Indexing holds the event loop, so the reply cannot be awaited. Clients keep messages in order.
                    server.window_work_done_progress_create(types.WorkDoneProgressCreateParams(token))
                    send(types.WorkDoneProgressBegin(title, percentage=percentage))
                else:
                    send(types.WorkDoneProgressReport(message=f"{done} of {len(items)} files", percentage=percentage))
            yield item
    finally:
        if token is not None:
            send(types.WorkDoneProgressEnd())
