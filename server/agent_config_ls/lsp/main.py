"""Putting the server together."""

from __future__ import annotations

import gc
import logging

from . import completion_request, editing_requests, lifecycle, reading_requests, stdio
from .server import Server


def create_server() -> Server:
    server = Server()
    for handlers in (lifecycle, reading_requests, completion_request, editing_requests):
        handlers.register(server)
    return server


def serve() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    # pygls logs a traceback for each refusal, such as a rename that would clash. Faults are logged by `Server`.
    logging.getLogger("pygls.protocol.json_rpc").setLevel(logging.CRITICAL)
    server = create_server()
    # What was imported lives for good, and trees hold few cycles: collecting often would only cause pauses.
    gc.freeze()
    gc.set_threshold(50_000, 5, 5)
    gc.enable()
    stdio.run(server)
