"""The project config: `ll-config.json`, the front matter of `ll.local.md`, and placeholders in commands."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.files import Files

from .catalog.constants import CONFIG_NAME, LOCAL_NAME, STATE_FOLDER
from .locate import is_in_commands_folder


def recognise(files: Files, path: Path) -> Analysis | None:
    """The analysis of a config, a local file or a command, or None for any other file."""
    if files.is_named(path, CONFIG_NAME):
        from .analysis.json_config import JsonAnalysis

        return JsonAnalysis(files, path)
    if files.is_named(path, LOCAL_NAME) and files.is_named(path.parent, STATE_FOLDER):
        from .analysis.local_file import LocalAnalysis

        return LocalAnalysis(files, path)
    if path.name.endswith(".md") and is_in_commands_folder(files, path):
        from .analysis.command import CommandAnalysis

        return CommandAnalysis(files, path)
    return None
