"""The `diff` command."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from pathlib import Path

from agent_config_ls.features.diff.comparison import compare
from agent_config_ls.features.diff.formats import as_markdown, as_text
from agent_config_ls.frameworks import FRAMEWORKS
from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.git import GitError, git_records
from agent_config_ls.model.paths import canonical, real_path, working_folder
from agent_config_ls.model.project_roots import repository_of
from agent_config_ls.model.snapshots import commit_of
from agent_config_ls.model.steps import finish
from agent_config_ls.model.workspace import Workspace

from .arguments import UsageError
from .diff_json import as_json
from .output import reader_may_leave


def diff(arguments: Namespace) -> int:
    """Print how the effective configs differ from those of a revision, and return the exit code."""
    revision, words = _revision_and_paths(arguments)
    paths = [real_path(word) if word.is_dir() else canonical(word.absolute()) for word in words]
    repository = _repository_for(paths)
    try:
        report = finish(compare(Workspace(FRAMEWORKS, [repository]), repository, revision, paths))
    except Unavailable as reason:
        raise UsageError(str(reason)) from None
    formats = {"text": as_text, "markdown": as_markdown, "json": as_json}
    with reader_may_leave():
        sys.stdout.write(formats[arguments.format](report))
    if arguments.exit_code and report.has_differences:
        return 1
    return 0


def _revision_and_paths(arguments: Namespace) -> tuple[str, list[Path]]:
    """The revision, and the paths. The first word is one of those if such a file is there and no such revision."""
    first = arguments.revision
    if first is None:
        return "HEAD", arguments.paths
    if os.path.lexists(first) and not _is_revision(first):
        return "HEAD", [Path(first), *arguments.paths]
    return first, arguments.paths


def _is_revision(word: str) -> bool:
    repository = repository_of(Workspace(()).files, working_folder())
    try:
        return repository is not None and finish(commit_of(repository, word)) is not None
    except GitError:
        return False


def _repository_for(paths: list[Path]) -> Path:
    """The repository that holds the paths, or else the working folder. Raises `UsageError` if no one does."""
    files = Workspace(()).files
    places = paths or [working_folder()]
    repository = min(filter(None, (repository_of(files, place) for place in places)), default=None)
    if repository is None:
        raise UsageError(f"{places[0]} is in no git repository, so there is nothing to compare it with.")
    for place in places:
        if not place.is_relative_to(repository):
            raise UsageError(f"{place} lies outside the repository {repository}. Compare one repository at a time.")
    # A submodule is compared as a part of the repository that the command is run in.
    outer = repository_of(files, working_folder())
    if outer is not None and outer in repository.parents and _is_tracked(outer, repository):
        return outer
    return repository


def _is_tracked(repository: Path, path: Path) -> bool:
    name = path.relative_to(repository).as_posix()
    try:
        return bool(finish(git_records(repository, "ls-files", "--", f":(literal){name}")))
    except GitError:
        return False
