"""What the loops need to know of the project that they are in."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.paths import real_path

from ...config.catalog.constants import CONFIG_NAME, HOST_FOLDERS, STATE_FOLDER
from ...config.locate import config_in_use
from ...config.resolve.layers import Layers

_DEFAULT_LOOPS_FOLDER = ".loops"


def is_project(files: Files, folder: Path) -> bool:
    """Whether a folder holds `.ll/` or a config. The folders that only house a project's config are none."""
    if folder.name in (STATE_FOLDER, ".claude", *HOST_FOLDERS):
        return False
    return files.is_dir(folder / STATE_FOLDER) or any(
        files.is_file(folder / holder / CONFIG_NAME) for holder in ("", STATE_FOLDER, *HOST_FOLDERS)
    )


def loops_folder(files: Files, root: Path) -> Path:
    """The effective `loops.loops_dir`."""
    return files.memo(_loops_folder, root)


def _loops_folder(files: Files, root: Path) -> Path:
    name = Layers(files, root, config_in_use(files, root)).merged.get("loops", "loops_dir").string
    folder = root / (_DEFAULT_LOOPS_FOLDER if name is None else name)
    return real_path(folder) if ".." in folder.parts else folder
