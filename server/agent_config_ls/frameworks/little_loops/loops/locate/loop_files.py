"""Listing the loop files under a folder."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.walk import SKIPPED_FOLDERS

_RUN_OUTPUT_FOLDERS = ("runs", "tmp")


def loop_files(files: Files, top: Path) -> Iterator[Path]:
    """The `.yaml` files in a folder and in those of its subfolders that may hold loops, depth first."""
    pending = [(top, 0)]
    while pending:
        folder, depth = pending.pop()
        listing = files.listing(folder)
        for name in listing.files:
            if name.endswith(".yaml"):
                yield folder / name
        for name in reversed(listing.folders):
            if may_hold_loops(name, depth):
                pending.append((folder / name, depth + 1))


def may_hold_loops(folder_name: str, depth: int) -> bool:
    """Whether a subfolder of the loops folder may hold loops. `depth` is 0 for one that lies directly in it."""
    if folder_name.startswith(".") or folder_name in SKIPPED_FOLDERS:
        return False
    return depth > 0 or folder_name not in _RUN_OUTPUT_FOLDERS
