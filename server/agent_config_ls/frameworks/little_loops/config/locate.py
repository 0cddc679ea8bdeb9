"""Finding the project that a config file belongs to, and the config that little-loops reads there."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.files import Files

from .catalog.constants import COMMANDS_FOLDER, CONFIG_FOLDERS, CONFIG_NAME, HOST_FOLDERS, STATE_FOLDER


def root_of_config(files: Files, path: Path) -> Path:
    """The root of the project that a JSON config or a local file belongs to."""
    folder = path.parent
    if files.is_named(folder, *CONFIG_FOLDERS):
        return folder.parent
    return folder


def is_in_commands_folder(files: Files, path: Path) -> bool:
    """Whether a file lies directly in `.claude/commands/ll`."""
    folder = path.parent
    for name in reversed(COMMANDS_FOLDER):
        if not files.is_named(folder, name):
            return False
        folder = folder.parent
    return True


def root_of_command(path: Path) -> Path:
    """The root of the project that a command in `.claude/commands/ll` belongs to."""
    return path.parents[len(COMMANDS_FOLDER)]


def config_in_use(files: Files, root: Path) -> Path | None:
    """The one JSON file that is read when no host is selected, or None if the project has none."""
    for path in (root / STATE_FOLDER / CONFIG_NAME, root / CONFIG_NAME):
        if files.is_file(path):
            return files.spelling(path)
    return None


def config_in_use_for(files: Files, path: Path) -> Path | None:
    """The JSON file that little-loops reads in the runs that the config at `path` is meant for, if there is one.

    A host's config is meant for the runs of that host, which read it.
    """
    if files.is_named(path.parent, *HOST_FOLDERS):
        return path
    return config_in_use(files, root_of_config(files, path))
