"""Ctrl-C, and output that nobody reads."""

import shlex
import signal
import subprocess

import pytest

from support.command_line import CLEAN_SPEC, COMMAND, SPEC_WITH_ERROR
from support.platforms import needs_full_device, needs_sh, not_on_windows

# Their report is larger than a pipe holds, so the command waits for its reader.
MANY_WARNINGS = "".join(f"colour{number}: red\n" for number in range(3000))


def start_check(root, *arguments):
    """A run of `check` that has written some of its report, and waits to write the rest."""
    command = [*COMMAND, "check", *arguments]
    process = subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert process.stdout.read(1)
    return process


@pytest.fixture
def ctrl_c_is_heard():
    """A shell's background job ignores SIGINT, and the commands that it starts would inherit that."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.mark.usefixtures("ctrl_c_is_heard")
@not_on_windows("SIGINT for one process")
def test_ctrl_c_ends_a_run_quietly(project):
    with start_check(project({"orx.yaml": CLEAN_SPEC + MANY_WARNINGS}).root) as process:
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert errors == b""
    assert process.returncode == 130


@pytest.mark.parametrize("output_format", ["text", "json"])
@pytest.mark.parametrize(("spec", "status"), [(CLEAN_SPEC, 0), (SPEC_WITH_ERROR, 1)])
def test_a_reader_that_leaves_early_does_not_change_the_status(project, spec, status, output_format):
    with start_check(project({"orx.yaml": spec + MANY_WARNINGS}).root, "--format", output_format) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == status


@pytest.mark.parametrize(
    ("arguments", "status"),
    [("check >&-", 1), ("check --format json >&-", 1), ("check >&- 2>&-", 1), ("show orx.yaml >&-", 0)],
)
@needs_sh
def test_a_closed_output_does_not_change_the_status(project, arguments, status):
    result = run_in_shell(project({"orx.yaml": SPEC_WITH_ERROR}).root, arguments)
    assert result.stderr == ""
    assert result.returncode == status


@needs_full_device
def test_output_that_cannot_be_written_is_reported(project):
    result = run_in_shell(project({"orx.yaml": CLEAN_SPEC}).root, "check >/dev/full")
    assert result.stderr == "agent-config-ls: [Errno 28] No space left on device\n"
    assert result.returncode == 2


def run_in_shell(root, arguments):
    command = ["sh", "-c", f"{shlex.join(COMMAND)} {arguments}"]
    return subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
