"""The project config: `ll-config.json`, the front matter of `ll.local.md`, and placeholders in commands."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.files import Files

from .places import COMMANDS_FOLDER, CONFIG_NAME, LOCAL_NAME, STATE_FOLDER


def recognise(files: Files, path: Path) -> Analysis | None:
    name = path.name
    if name == CONFIG_NAME:
        from .json_analysis import JsonAnalysis

        return JsonAnalysis(files, path)
    if name == LOCAL_NAME and path.parent.name == STATE_FOLDER:
        from .local_analysis import LocalAnalysis

        return LocalAnalysis(files, path)
    if name.endswith(".md") and path.parts[-4:-1] == COMMANDS_FOLDER:
        from .command_analysis import CommandAnalysis

        return CommandAnalysis(files, path)
    return None
