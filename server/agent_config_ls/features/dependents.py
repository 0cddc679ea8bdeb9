"""Which configs a change to some files may break."""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path

from agent_config_ls.model.project_roots import project_root
from agent_config_ls.model.walk import project_files
from agent_config_ls.model.workspace import Workspace

from .recognition import why_unchecked


def dependents(workspace: Workspace, paths: Collection[Path], known: set[Path]) -> list[Path]:
    """The configs that go with some files or refer to them, directly or through each other, less those `known`."""
    files = workspace.files
    roots = {project_root(files, path) for path in paths}
    others = {path for root in roots for path in project_files(files, root)} - known
    if not others:
        return []
    found = set[Path]()
    for analysis in filter(None, map(workspace.analysis, paths)):
        found.update(others.intersection(analysis.companions()))

    latest = set(paths)
    while latest:
        # A file is named by its stem, so most are ruled out without being parsed.
        stems = re.compile("|".join({re.escape(path.name.partition(".")[0] or path.name) for path in latest}), re.I)
        candidates = [path for path in others - found if stems.search(files.text(path))]
        latest = {path for path in candidates if _refers_to_any(workspace, path, latest)}
        found |= latest
    return sorted(path for path in found if _is_checked(workspace, path))


def _refers_to_any(workspace: Workspace, path: Path, targets: set[Path]) -> bool:
    analysis = workspace.analysis(path)
    if analysis is None:
        return False
    symbols = (reference.target for reference in analysis.references)
    return any(symbol is not None and symbol.span.path in targets for symbol in symbols)


def _is_checked(workspace: Workspace, path: Path) -> bool:
    analysis = workspace.analysis(path)
    return analysis is not None and not why_unchecked(workspace, analysis)
