"""Which project's loops a folder holds."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.paths import real_path
from agent_config_ls.model.walk import SKIPPED_FOLDERS

from .project import is_project, loops_folder

_RUN_OUTPUT = ("runs", "tmp")


class Home(NamedTuple):
    """`root` is where `ll-loop` is run, and `folder` is its `loops_dir`."""

    root: Path
    folder: Path


def home_of(files: Files, folder: Path) -> Home | None:
    for root in (folder, *folder.parents):
        if is_project(files, root):
            loops = real_path(loops_folder(files, root))
        elif folder.is_relative_to(root / ".loops"):
            loops = root / ".loops"
        else:
            continue
        if folder.is_relative_to(loops):
            steps = folder.relative_to(loops).parts
            return Home(root, loops) if all(map(_holds_loops, steps, range(len(steps)))) else None
    return None


def loop_files(files: Files, top: Path) -> Iterator[Path]:
    pending = [(top, 0)]
    while pending:
        folder, depth = pending.pop()
        listing = files.listing(folder)
        yield from (folder / name for name in listing.files if name.endswith(".yaml"))
        pending += [(folder / name, depth + 1) for name in reversed(listing.folders) if _holds_loops(name, depth)]


def _holds_loops(name: str, depth: int) -> bool:
    return not (name.startswith(".") or name in SKIPPED_FOLDERS or (depth == 0 and name in _RUN_OUTPUT))
