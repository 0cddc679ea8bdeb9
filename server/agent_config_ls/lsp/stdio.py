"""Running a server over standard input and output."""

from __future__ import annotations

import asyncio
import os
import sys
import threading
from contextlib import suppress

from pygls.io_ import StdoutWriter, run_async
from pygls.lsp.server import LanguageServer

# As much as a pipe holds.
_CHUNK_BYTES = 1 << 16


def run(server: LanguageServer) -> None:
    """Serve until the client leaves.

    This stands in for pygls's `start_io`, which passes each message between threads three times,
    and so would be most of a keystroke's cost.
    """
    server.protocol.set_writer(StdoutWriter(sys.stdout.buffer))
    with suppress(BrokenPipeError, KeyboardInterrupt, asyncio.IncompleteReadError):
        asyncio.run(_serve(server))


async def _serve(server: LanguageServer) -> None:
    loop = asyncio.get_running_loop()
    reader = asyncio.StreamReader()
    try:
        loop.add_reader(sys.stdin, _read_chunk, loop, reader)
    except (NotImplementedError, OSError):
        # The event loop cannot wait for a pipe on Windows, nor for a regular file on Linux.
        threading.Thread(target=_read_on_thread, args=(loop, reader), daemon=True).start()
    await run_async(threading.Event(), reader, server.protocol, error_handler=server.report_server_error)


def _read_chunk(loop: asyncio.AbstractEventLoop, reader: asyncio.StreamReader) -> None:
    chunk = os.read(sys.stdin.fileno(), _CHUNK_BYTES)
    if chunk:
        reader.feed_data(chunk)
    else:
        loop.remove_reader(sys.stdin)
        reader.feed_eof()


def _read_on_thread(loop: asyncio.AbstractEventLoop, reader: asyncio.StreamReader) -> None:
    # The loop is closed after `exit`.
    with suppress(RuntimeError):
        while chunk := os.read(sys.stdin.fileno(), _CHUNK_BYTES):
            loop.call_soon_threadsafe(reader.feed_data, chunk)
        loop.call_soon_threadsafe(reader.feed_eof)
