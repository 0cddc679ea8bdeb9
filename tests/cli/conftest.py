"""The fixture that runs a command in this process."""

from typing import NamedTuple

import pytest

from agent_config_ls.cli.arguments import parse_arguments
from agent_config_ls.cli.commands import run


class Result(NamedTuple):
    """A command's exit status, and what it printed."""

    status: int
    stdout: str
    stderr: str


@pytest.fixture
def cli(project, monkeypatch, capsys):
    """A function that runs a command and returns its `Result`.

    Given files, it first writes them as a new project and moves there. Later calls stay in that project.
    """

    def run_command(command, files=None):
        if files is not None:
            monkeypatch.chdir(project(files).root)
        status = run(parse_arguments(command.split()))
        captured = capsys.readouterr()
        return Result(status, captured.out, captured.err)

    return run_command
