"""Putting the server together."""

from __future__ import annotations

import gc
import logging

from . import (
    completion_request,
    custom_requests,
    editing_requests,
    inlay_hint_request,
    lifecycle,
    reading_requests,
    stdio,
)
from .server import Server


def create_server() -> Server:
    """A server with all its handlers."""
    server = Server()
    requests = (reading_requests, inlay_hint_request, completion_request, editing_requests, custom_requests)
    for handlers in (lifecycle, *requests):
        handlers.register(server)
    return server


def serve() -> None:
    """Run the server on standard input and output, with its log on standard error, until the client leaves."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    # pygls logs a traceback for each refusal, such as a rename that would clash. `Server` logs real failures.
    logging.getLogger("pygls.protocol.json_rpc").setLevel(logging.CRITICAL)
    server = create_server()
    # What was imported lives for good, and trees hold few cycles: collecting often would only cause pauses.
    gc.freeze()
    gc.set_threshold(50_000, 5, 5)
    gc.enable()
    stdio.run(server)
