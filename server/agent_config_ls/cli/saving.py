"""Writing a user's file so that it keeps its owner, its permissions and its other names."""

from __future__ import annotations

import errno
import os
import shutil
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path


def save(path: Path, content: bytes) -> None:
    """Give a file a new content, or make it. Raises `OSError`, and then leaves the old content."""
    if not path.exists():
        path.write_bytes(content)
        return
    require_writable(path)
    if sys.platform == "win32":
        _overwrite_on_windows(path, content)
        return
    has_other_names = path.stat().st_nlink > 1
    if has_other_names or not _replace_atomically(path, content):
        _overwrite(path, content)


def require_writable(path: Path) -> None:
    """Raise `OSError` if a file is read-only, or no regular file. The superuser could write it all the same."""
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, "It is no regular file")
    if not mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) or not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "It is read-only")


def _replace_atomically(path: Path, content: bytes) -> bool:
    """Replace a file so that a reader sees the old or the new, never a part.

    Returns False, with nothing changed, if we may not make a file with the same owner in its folder.
    """
    temporary = None
    try:
        descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
        os.chown(temporary, path.stat().st_uid, path.stat().st_gid)
        # This copies access control lists too, but also the old times.
        shutil.copystat(path, temporary)
        os.utime(temporary)
        os.replace(temporary, path)
    except PermissionError:
        return False
    finally:
        if temporary is not None:
            Path(temporary).unlink(missing_ok=True)
    return True


def _overwrite_on_windows(path: Path, content: bytes) -> None:
    """Write into the file itself. A new one would lack its access control list, and cannot replace an open one."""
    try:
        _overwrite(path, content)
    except OSError as error:
        # Python tells neither a lock from missing rights, nor a file that is mapped to memory from a bad argument.
        if error.errno in (errno.EACCES, errno.EINVAL):
            raise OSError(error.errno, "Another program has it open, or you may not change it") from None
        raise


def _overwrite(path: Path, content: bytes) -> None:
    """Write into the file itself. It grows first, so that a full disk shows before any old byte is lost."""
    old_content = path.read_bytes()
    try:
        _write_at(path, len(old_content), content[len(old_content) :])
        _write_at(path, 0, content)
        os.truncate(path, len(content))
    except OSError:
        # What refused a step may refuse to undo it, but then it has let nothing change.
        with suppress(OSError):
            os.truncate(path, len(old_content))
        with suppress(OSError):
            _write_at(path, 0, old_content)
        raise


def _write_at(path: Path, offset: int, content: bytes) -> None:
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(content)
