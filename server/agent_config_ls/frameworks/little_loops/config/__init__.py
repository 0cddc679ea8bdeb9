"""The project config: `ll-config.json`, the front matter of `ll.local.md`, and placeholders in commands."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.files import Files

from .catalog.constants import COMMANDS_FOLDER, CONFIG_NAME, LOCAL_NAME, STATE_FOLDER


def recognise(files: Files, path: Path) -> Analysis | None:
    """The analysis of a config, a local file or a command, or None for any other file."""
    name = path.name
    if name == CONFIG_NAME:
        from .analysis.json_config import JsonAnalysis

        return JsonAnalysis(files, path)
    if name == LOCAL_NAME and path.parent.name == STATE_FOLDER:
        from .analysis.local_file import LocalAnalysis

        return LocalAnalysis(files, path)
    if name.endswith(".md") and path.parts[-4:-1] == COMMANDS_FOLDER:
        from .analysis.command import CommandAnalysis

        return CommandAnalysis(files, path)
    return None
