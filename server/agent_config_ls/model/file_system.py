"""The disk, as the cache reads it. `snapshots` has other states of a repository in the same form."""

from __future__ import annotations

import os
import stat
import sys
import time
from pathlib import Path
from typing import NamedTuple

from .paths import real_path

# A file may change twice within one tick of its clock, which on some file systems lasts two seconds.
_CLOCK_TICK_NS = 2_000_000_000


class Listing(NamedTuple):
    """The names in a folder, sorted. `links` are the folders that are symbolic links, or junctions on Windows."""

    files: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()
    links: tuple[str, ...] = ()


class FileSystem:
    """The files as they are on disk. `closed_folders` are those that we were not allowed to list."""

    def __init__(self) -> None:
        self.closed_folders: set[Path] = set()

    def status(self, path: Path) -> os.stat_result | None:
        """The status of what a path leads to, or None if nothing is there."""
        try:
            return os.stat(path)
        except (OSError, ValueError):
            return None

    def stamp(self, path: Path) -> tuple[int, ...] | None:
        """A value that changes when the path's content does. None if that changed too recently to tell."""
        status = self.status(path)
        if status is None:
            return ()
        if time.time_ns() - max(status.st_ctime_ns, status.st_mtime_ns) < _CLOCK_TICK_NS:
            return None
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

    def read_bytes(self, path: Path) -> bytes:
        """A file's content. Raises `OSError` if it cannot be read."""
        return path.read_bytes()

    def listing(self, folder: Path) -> Listing:
        """The names in a folder; none if it cannot be read."""
        files = []
        folders = []
        links = []
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if _is_junction(entry):
                        links.append(entry.name)
                    elif entry.is_dir(follow_symlinks=False):
                        folders.append(entry.name)
                    elif entry.is_symlink() and os.path.isdir(entry):
                        links.append(entry.name)
                    else:
                        files.append(entry.name)
        except PermissionError:
            self.closed_folders.add(folder)
            return Listing()
        except (OSError, ValueError):
            return Listing()
        return Listing(tuple(sorted(files)), tuple(sorted(folders)), tuple(sorted(links)))

    def real_path(self, path: Path) -> Path:
        """A path with every symbolic link resolved."""
        return real_path(path)


def _is_junction(entry: os.DirEntry[str]) -> bool:
    """The same as `entry.is_junction()`, which Python 3.11 lacks."""
    if sys.platform == "win32":
        return entry.stat(follow_symlinks=False).st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT
    return False
