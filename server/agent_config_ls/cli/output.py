"""Standard output and standard error, which may be closed, or lose their reader."""

from __future__ import annotations

import errno
import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from agent_config_ls.model.paths import working_folder
from agent_config_ls.model.wording import printable

_SECONDS_BEFORE_PROGRESS = 1.0


def prepare_streams() -> None:
    """Make both streams UTF-8. One that was closed from the start, as by `>&-`, discards what is written."""
    if sys.stdout is None:
        sys.stdout = io.StringIO()
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Line ends are left as they are, for a patch or a fixed file.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")


@contextmanager
def reader_may_leave() -> Iterator[None]:
    """End a `with` block quietly if the reader of its output, such as `head`, has seen enough."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        if not _is_broken_pipe(error):
            raise
        discard(sys.stdout)
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Send the rest of a stream nowhere. Python would otherwise fail on it again when it flushes at exit."""
    if isinstance(stream, io.TextIOWrapper):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def print_notice(message: str) -> None:
    """Print a line to standard error. If nobody reads that, the command goes on."""
    try:
        print(f"agent-config-ls: {printable(message)}", file=sys.stderr)
    except OSError as error:
        if not _is_broken_pipe(error):
            raise
        discard(sys.stderr)


def display_path(path: Path, folder: Path | None = None) -> str:
    """A path with forward slashes, relative to a folder if it lies in there. The default is the working folder."""
    folder = folder or working_folder()
    if path.is_relative_to(folder):
        path = path.relative_to(folder)
    return path.as_posix()


def with_progress(paths: list[Path], title: str) -> Iterator[Path]:
    """The paths, with a progress bar on a terminal once they have taken long enough to need one."""
    show_after = time.monotonic() + _SECONDS_BEFORE_PROGRESS
    for done, path in enumerate(paths):
        if time.monotonic() > show_after and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import track

            console = Console(stderr=True)
            yield from track(paths[done:], title, total=len(paths), completed=done, console=console, transient=True)
            return
        yield path


def _is_broken_pipe(error: OSError) -> bool:
    # Windows calls it an invalid argument.
    is_so_on_windows = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return is_so_on_windows or isinstance(error, BrokenPipeError)
