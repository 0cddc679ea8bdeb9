"""The loops that are built from a file: those that inherit from it, and those that import it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.steps import Steps

from ..locate.lookup import FileLookup
from ..locate.loop_files import loop_files
from ..locate.project import Project
from .loop import Loop

# A file without such a key need not be parsed.
_KEY_OF_A_DEPENDENCY = re.compile(r"""(?:from|import)["']?\s*:""")


def dependents_of(files: Files, project: Project, path: Path) -> Iterator[Path]:
    """The files that are built from a file, directly or through others."""
    dependents_by_file = files.search(_dependents_by_file, project)
    pending = [path]
    seen = {path}
    while pending:
        for dependent in dependents_by_file.get(pending.pop(), ()):
            if dependent not in seen:
                seen.add(dependent)
                pending.append(dependent)
                yield dependent


def _dependents_by_file(files: Files, project: Project) -> Steps[dict[Path, list[Path]]]:
    dependents: dict[Path, list[Path]] = {}
    for path in loop_files(files, project.loops_folder):
        for dependency in files.fact(_dependencies, project, path):
            dependents.setdefault(dependency, []).append(path)
        yield None
    return dependents


def _dependencies(files: Files, project: Project, path: Path) -> list[Path]:
    """The parents and the libraries of the loop at a path."""
    if not _KEY_OF_A_DEPENDENCY.search(files.text(path)):
        return []
    loop = Loop(FileLookup(files, project), path)
    libraries = [library.source.path for library in loop.library_documents]
    return loop.chain.paths[1:] + libraries
