"""The loops that are built from a file: its heirs, and those that import it."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.files import Files

from ..locate.lookup import Lookup
from ..locate.loop_files import Home, loop_files
from .loop import Loop


def users_of(files: Files, home: Home, path: Path) -> Iterator[Path]:
    """Directly or through others, the nearest first."""
    found = [path]
    for used in found:
        for user in files.memo_allowing_stale(_direct_users, home, used):
            if user not in found:
                found.append(user)
                yield user


def _direct_users(files: Files, home: Home, path: Path) -> list[Path]:
    # A file that uses another must spell its name, which spares parsing the rest.
    stem = path.name.partition(".")[0]
    others = [other for other in loop_files(files, home.folder) if other != path and stem in files.text(other)]
    return [other for other in others if path in files.memo(_sources, home, other)]


def _sources(files: Files, home: Home, path: Path) -> list[Path]:
    loop = Loop(Lookup(files, home), path)
    return [*loop.chain.paths[1:], *(library.source.path for library in loop.libraries.values() if library)]
