"""Asking git about a repository, without writing to it, using the network or running what its settings name."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

from .paths import real_path
from .steps import Steps

_PROGRAM_NAME = "git.exe" if os.name == "nt" else "git"
# The commands that we use run no filter, pager or hook. They would run a file system monitor.
_OPTIONS = ("-c", "core.fsmonitor=")
_VARIABLES = {
    "GIT_OPTIONAL_LOCKS": "0",
    # A partial clone fetches what it lacks, through programs that its settings name. Older gits lack the first switch.
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "",
}
# git sets these for a hook. They would lead away from the repository that we ask about, such as a nested one.
_VARIABLES_OF_HOOKS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
_SECONDS_PER_STEP = 0.002
_MAX_SECONDS = 60


class GitError(Exception):
    """git could not answer. The message gives the user the reason."""


def git_output(repository: Path, *arguments: str) -> Steps[str]:
    """What a git command prints. Raises `GitError` if it fails."""
    with running_git(repository, *arguments) as process:
        seconds_waited = 0.0
        while seconds_waited < _MAX_SECONDS:
            started_at = monotonic()
            try:
                output, errors = process.communicate(timeout=_SECONDS_PER_STEP)
            except subprocess.TimeoutExpired:
                # The clock of Windows makes a step several times as long as was asked.
                seconds_waited += monotonic() - started_at
                yield None
                continue
            if process.returncode != 0:
                raise GitError(_complaint(errors))
            return _decoded(output)
    raise GitError(f"git gave no answer in {_MAX_SECONDS} seconds.")


def git_records(repository: Path, command: str, *arguments: str) -> Steps[list[str]]:
    """The records, such as file names, that a git command lists. Raises `GitError` if it fails."""
    output = yield from git_output(repository, command, "-z", *arguments)
    return output.split("\0")[:-1]


@contextmanager
def running_git(repository: Path, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
    """A git command with a pipe for each stream, which ends with the `with` block. Raises `GitError` if none starts."""
    environment = {name: value for name, value in os.environ.items() if name not in _VARIABLES_OF_HOOKS}
    environment.update(_VARIABLES, GIT_CEILING_DIRECTORIES=str(repository.parent))
    command = [str(_program(repository)), *_OPTIONS, *arguments]
    pipe = subprocess.PIPE
    try:
        process = subprocess.Popen(command, cwd=repository, env=environment, stdin=pipe, stdout=pipe, stderr=pipe)
    except OSError as error:
        raise GitError(f"git does not start: {error.strerror}.") from None
    with process:
        try:
            yield process
        finally:
            process.kill()


def _program(repository: Path) -> Path:
    """The first git on PATH that the repository does not bring along itself."""
    for folder in filter(os.path.isabs, os.get_exec_path()):
        program = Path(folder, _PROGRAM_NAME)
        is_own = program.is_relative_to(repository) or real_path(program).is_relative_to(repository)
        if not is_own and os.access(program, os.X_OK):
            return program
    raise GitError("git is not installed.")


def _decoded(output: bytes) -> str:
    """The same as `os.fsdecode`, which on Windows raises for a name that is not UTF-8, as a commit may hold."""
    return output.decode(sys.getfilesystemencoding(), "surrogateescape")


def _complaint(errors: bytes) -> str:
    """A sentence with what git gave as its reason to stop."""
    lines = _decoded(errors).splitlines()
    reasons = [line.removeprefix("fatal: ") for line in lines if line.startswith("fatal: ")] or lines
    if not reasons:
        return "git gives no reason."
    return f"git says: {reasons[-1].rstrip('.')}."
