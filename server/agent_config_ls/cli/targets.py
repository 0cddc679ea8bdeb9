"""The files and folders that a command is given, and the workspace in which they are read."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from agent_config_ls.frameworks import FRAMEWORKS
from agent_config_ls.model.file_system import FileSystem
from agent_config_ls.model.git import GitError
from agent_config_ls.model.inputs import decoded
from agent_config_ls.model.paths import canonical, real_path, working_folder
from agent_config_ls.model.project_roots import is_common_folder, marked_root, repository_of
from agent_config_ls.model.shares import allow_share_of
from agent_config_ls.model.steps import finish
from agent_config_ls.model.walk import project_files
from agent_config_ls.model.workspace import Workspace

from .arguments import UsageError

_STANDARD_INPUT = Path("-")


@dataclass
class Targets:
    """The `named_files` and the `folders` of a command line."""

    workspace: Workspace
    named_files: list[Path]
    folders: list[Path]

    @cached_property
    def paths(self) -> set[Path]:
        """The files that are named, even if git ignores them, and the possible configs in the folders."""
        in_folders = [path for folder in self.folders for path in project_files(self.workspace.files, folder)]
        return {*self.named_files, *in_folders}

    @cached_property
    def repositories(self) -> list[Path]:
        """The repositories that hold the folders and the named files."""
        folders = [*self.folders, *(path.parent for path in self.named_files)]
        found = (repository_of(self.workspace.files, folder) for folder in folders)
        return [repository for repository in dict.fromkeys(found) if repository is not None]

    def cover(self, path: Path) -> bool:
        """Whether a path is named or lies in one of the folders. No file need be there."""
        return path in self.named_files or any(path.is_relative_to(folder) for folder in self.folders)


def targets_of_check(arguments: Namespace) -> Targets:
    """What `check` is to look at. Raises `UsageError` if a path is not there."""
    if arguments.stdin_filename is None:
        targets = _targets_on_disk(arguments.paths or [Path()])
    else:
        targets = _targets([_path_for_input(arguments)], [])
    if arguments.tracked:
        targets = _only_tracked(targets)
    if arguments.stdin_filename is not None:
        content = sys.stdin.buffer.read() if sys.stdin else b""
        targets.workspace.edit(targets.named_files[0], *decoded(content))
    return targets


def workspace_for_file(path: Path) -> Workspace:
    """The workspace in which a file is read."""
    return _targets([path], []).workspace


def _targets_on_disk(arguments: list[Path]) -> Targets:
    files = Workspace(FRAMEWORKS).files
    named_files = []
    folders = []
    for path in arguments:
        allow_share_of(path)
        if files.is_dir(path):
            folders.append(real_path(path))
        elif files.is_file(path):
            named_files.append(canonical(path.absolute()))
        elif path == _STANDARD_INPUT:
            raise UsageError("To check standard input, say which file it is with `--stdin-filename PATH`.")
        else:
            _require_access(path)
            raise UsageError(f"There is no file or folder {path}.")
    return _targets(named_files, folders)


def _require_access(path: Path) -> None:
    """Raise `UsageError` if we may not even look whether a path is there."""
    try:
        path.exists()
    except PermissionError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}.") from None


def _path_for_input(arguments: Namespace) -> Path:
    if arguments.paths not in ([], [_STANDARD_INPUT]):
        raise UsageError("`--stdin-filename` checks standard input alone. Leave out the other paths.")
    path = canonical(arguments.stdin_filename.absolute())
    if Workspace(FRAMEWORKS).files.is_dir(path):
        raise UsageError(f"{arguments.stdin_filename} is a folder. `--stdin-filename` takes the path of a file.")
    return path


def _targets(named_files: list[Path], folders: list[Path], file_system: FileSystem | None = None) -> Targets:
    workspace = Workspace(FRAMEWORKS, file_system=file_system)
    # Where nothing marks the project's root, the working folder is the best guess, as an editor's folder is.
    places = [*folders, *(path.parent for path in named_files)]
    unmarked = [place for place in places if marked_root(workspace.files, place) is None]
    here = working_folder()
    roots = list(folders)
    if any(place.is_relative_to(here) for place in unmarked) and not is_common_folder(here):
        roots.append(here)
    workspace.set_roots(_outermost(roots))
    return Targets(workspace, named_files, folders)


def _outermost(folders: Iterable[Path]) -> list[Path]:
    distinct = set(folders)
    return sorted(folder for folder in distinct if distinct.isdisjoint(folder.parents))


def _only_tracked(targets: Targets) -> Targets:
    from agent_config_ls.model.snapshots import tracked_files

    if not targets.repositories:
        raise UsageError("`--tracked` needs a git repository, and there is none here.")
    try:
        snapshot = finish(tracked_files(targets.repositories))
    except GitError as error:
        raise UsageError(f"`--tracked` cannot tell which files are tracked. {error}") from None
    return _targets(targets.named_files, targets.folders, snapshot)
