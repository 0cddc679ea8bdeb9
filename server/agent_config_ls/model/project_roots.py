"""The folder that a file's project starts at. The file's own place decides, so that every front end agrees."""

from __future__ import annotations

import os
from pathlib import Path

from .files import Files
from .paths import real_path

_PROJECT_FILES = ("agent-config-ls.toml", "pyproject.toml", "requirements.txt", "setup.py")
_TEMPORARY_FOLDER_VARIABLES = ("TMPDIR", "TEMP", "TMP")


def project_root(files: Files, path: Path) -> Path:
    """A file's `marked_root`. With none, its workspace folder, or one further up if each on the way holds Python."""
    return files.fact(_project_root, path.parent)


def marked_root(files: Files, folder: Path) -> Path | None:
    """A folder's repository, or else the nearest with a file such as `pyproject.toml`. None if there is neither."""
    return files.fact(_marked_root, folder)


def is_marked(files: Files, folder: Path) -> bool:
    """Whether a folder is the top of a repository, or has a file such as `pyproject.toml`."""
    return files.exists(folder / ".git") or any(files.is_file(folder / name) for name in _PROJECT_FILES)


def folders_up_to_root(files: Files, path: Path) -> tuple[Path, ...]:
    """A file's folder and each above it, up to its project's root."""
    return files.fact(_folders_up_to_root, path)


def workspace_folder(files: Files, path: Path) -> Path:
    """The innermost workspace folder that holds a file, or else its project's root. Users see paths from there."""
    return files.fact(_workspace_folder, path)


def repository_of(files: Files, folder: Path) -> Path | None:
    """The top of the git repository that a folder is in, or None if it is in none."""
    for candidate in (folder, *folder.parents):
        if files.exists(candidate / ".git"):
            return candidate
    return None


def is_common_folder(folder: Path) -> bool:
    """Whether a folder holds all sorts of things, and so is no project: the root, home or temporary folder."""
    names = [os.path.expanduser("~"), "/tmp"]
    names += filter(None, map(os.environ.get, _TEMPORARY_FOLDER_VARIABLES))
    return folder.parent == folder or any(folder == real_path(Path(name)) for name in names)


def _folders_up_to_root(files: Files, path: Path) -> tuple[Path, ...]:
    root = project_root(files, path)
    return tuple(folder for folder in path.parents if folder.is_relative_to(root))


def _workspace_folders_around(files: Files, path: Path) -> list[Path]:
    """The workspace folders that hold a path, innermost first."""
    return sorted((root for root in files.roots if path.is_relative_to(root)), reverse=True)


def _workspace_folder(files: Files, path: Path) -> Path:
    folders = _workspace_folders_around(files, path)
    if folders:
        return folders[0]
    return project_root(files, path)


def _project_root(files: Files, folder: Path) -> Path:
    marked = marked_root(files, folder)
    if marked is not None:
        return marked
    return min([_top_of_python(files, folder), *_workspace_folders_around(files, folder)[:1]])


def _marked_root(files: Files, start: Path) -> Path | None:
    repository = repository_of(files, start)
    # Some people keep their home folder in git.
    if repository is not None and not is_common_folder(repository):
        return repository
    for folder in (start, *start.parents):
        if is_marked(files, folder) and not is_common_folder(folder):
            return folder
    return None


def _top_of_python(files: Files, folder: Path) -> Path:
    for above in folder.parents:
        if is_common_folder(above) or not any(name.endswith(".py") for name in files.listing(above).files):
            break
        folder = above
    return folder
