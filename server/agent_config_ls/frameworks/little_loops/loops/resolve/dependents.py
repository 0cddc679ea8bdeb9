"""The loops that are built from a file: those that inherit from it, and those that import it."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.files import Files

from ..locate.lookup import FileLookup
from ..locate.loop_files import loop_files
from ..locate.project import Project
from .loop import Loop


def dependents_of(loop: Loop) -> Iterator[Path]:
    """The files that are built from a loop's file, directly or through others, the nearest first."""
    files = loop.lookup.files
    queue = [loop.path]
    # The queue grows as it is read, which makes this a breadth-first search.
    for path in queue:
        for dependent in files.memo_allowing_stale(_direct_dependents, loop.lookup.project, path):
            if dependent not in queue:
                queue.append(dependent)
                yield dependent


def _direct_dependents(files: Files, project: Project, path: Path) -> list[Path]:
    # A file that uses another must spell its name, which spares parsing the rest.
    stem = path.name.partition(".")[0]
    dependents = []
    for other in loop_files(files, project.loops_folder):
        if other == path or stem not in files.text(other):
            continue
        if path in files.memo(_dependencies, project, other):
            dependents.append(other)
    return dependents


def _dependencies(files: Files, project: Project, path: Path) -> list[Path]:
    """The parents and the libraries of the loop at a path."""
    loop = Loop(FileLookup(files, project), path)
    libraries = [library.source.path for library in loop.library_documents]
    return loop.chain.paths[1:] + libraries
