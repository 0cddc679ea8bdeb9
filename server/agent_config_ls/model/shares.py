"""Windows' network shares. Looking at a path such as `//host/share` makes Windows log in to that host.

A config must not be able to bring that about. So a share counts only once the user has named a path on it.
"""

from __future__ import annotations

import os
from pathlib import Path

_allowed = {Path(os.path.expanduser("~")).drive.lower()}


def allow_share_of(path: Path) -> None:
    """Let configs reach the share that a path is on, if it is on one."""
    _allowed.add(path.drive.lower())


def is_on_foreign_share(path: Path) -> bool:
    """Whether a path is on a share that has not been allowed."""
    return path.drive.startswith("\\\\") and path.drive.lower() not in _allowed
