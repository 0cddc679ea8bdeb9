"""Finding the project whose loops a folder holds."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.included_files import included_folder
from agent_config_ls.model.project_roots import folders_up_to_root

from ...config.catalog.constants import CONFIG_FOLDERS, CONFIG_NAME, HOST_FOLDERS, STATE_FOLDER
from ...config.resolve.layers import layers_in_use
from .loop_files import may_hold_loops

_DEFAULT_LOOPS_FOLDER = ".loops"


class Project(NamedTuple):
    """A little-loops project. `root` is where `ll-loop` is run, and `loops_folder` is its `loops_dir`."""

    root: Path
    loops_folder: Path


def project_of_loop(files: Files, path: Path) -> Project | None:
    """The project that has a YAML file among its loops, or None if the file is no loop."""
    return files.memo(_find_project, path.parent) or _project_that_includes(files, path)


def is_project_root(files: Files, folder: Path) -> bool:
    """Whether a folder holds `.ll/` or a config. The folders that only house a project's config do not count."""
    if files.is_named(folder, *CONFIG_FOLDERS):
        return False
    if files.is_dir(folder / STATE_FOLDER):
        return True
    return any(files.is_file(folder / subfolder / CONFIG_NAME) for subfolder in ("", STATE_FOLDER, *HOST_FOLDERS))


def configured_loops_folder(files: Files, root: Path) -> Path:
    """The effective `loops.loops_dir` of the project at `root`."""
    return files.memo(_read_loops_folder, root)


def _find_project(files: Files, folder: Path) -> Project | None:
    for root in (folder, *folder.parents):
        if is_project_root(files, root):
            loops_folder = files.real_path(configured_loops_folder(files, root))
        else:
            loops_folder = files.spelling(root / _DEFAULT_LOOPS_FOLDER)
        if not folder.is_relative_to(loops_folder):
            continue
        subfolders = folder.relative_to(loops_folder).parts
        if all(may_hold_loops(name, depth) for depth, name in enumerate(subfolders)):
            return Project(root, loops_folder)
        return None
    return None


def _project_that_includes(files: Files, path: Path) -> Project | None:
    loops_folder = included_folder(files, path, "little-loops")
    if loops_folder is None:
        return None
    folders = folders_up_to_root(files, path)
    root = next((folder for folder in folders if is_project_root(files, folder)), folders[-1])
    return Project(root, loops_folder)


def _read_loops_folder(files: Files, root: Path) -> Path:
    name = layers_in_use(files, root).merged.get("loops", "loops_dir").string
    if name is None:
        name = _DEFAULT_LOOPS_FOLDER
    folder = root / name
    if ".." in folder.parts:
        return files.real_path(folder)
    return files.spelling(folder)
