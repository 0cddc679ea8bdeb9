"""Loop YAML: state machines, with their `from:` chains, flows and fragment libraries."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.files import Files


def recognise(files: Files, path: Path) -> Analysis | None:
    if path.suffix != ".yaml":
        return None
    from .locate.loop_files import home_of

    home = files.memo(home_of, path.parent)
    if home is None:
        return None
    from .analysis import LoopAnalysis

    return LoopAnalysis(files, path, home)
