"""Loop YAML: state machines, with their `from:` chains, flows and fragment libraries."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.files import Files


def recognise(files: Files, path: Path) -> Analysis | None:
    """The analysis of a `.yaml` file in a project's loops folder, or None for any other file."""
    if path.suffix != ".yaml":
        return None
    from .locate.project import project_of_loop

    project = project_of_loop(files, path)
    if project is None:
        return None
    from .analysis import LoopAnalysis

    return LoopAnalysis(files, path, project)
