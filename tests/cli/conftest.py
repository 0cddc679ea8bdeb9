"""The fixtures that run a command in this process, and give it a repository."""

from typing import NamedTuple

import pytest

from agent_config_ls.cli.arguments import parse_arguments
from agent_config_ls.cli.commands import run
from support.git import commit


class Result(NamedTuple):
    """A command's exit status, and what it printed."""

    status: int
    stdout: str
    stderr: str


@pytest.fixture
def cli(project, monkeypatch, capsys):
    """A function that runs a command and returns its `Result`.

    Given files, it first writes them as a new project and moves there. Later calls stay in that project.
    `words` are further arguments, which may hold spaces.
    """

    def run_command(command, files=None, words=()):
        if files is not None:
            monkeypatch.chdir(project(files).root)
        status = run(parse_arguments([*command.split(), *map(str, words)]))
        captured = capsys.readouterr()
        return Result(status, captured.out, captured.err)

    return run_command


@pytest.fixture
def repository(project, monkeypatch):
    """A function that commits files to a new repository, moves there, and returns its folder."""

    def make_repository(files):
        root = commit(project(files).root)
        monkeypatch.chdir(root)
        return root

    return make_repository
