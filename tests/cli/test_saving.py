"""`--fix` leaves a file's permissions, owner and other names as they are."""

import errno
import os
import subprocess
from pathlib import Path

import pytest

from support.command_line import CLEAN_SPEC, COMMAND
from support.git import git
from support.platforms import needs_superuser, not_on_windows

SPEC = CLEAN_SPEC + "version: 1.0\n"
FIXED = SPEC.replace("1.0", '"1.0"')


@pytest.fixture
def spec(repository):
    return repository({"orx.yaml": SPEC}) / "orx.yaml"


def test_a_read_only_file_is_left_alone(cli, spec):
    spec.chmod(0o444)
    assert cli("check --diff").stdout == ""
    result = cli("check --fix")
    assert result.status == 1
    assert "orx.yaml was not fixed: It is read-only." in result.stderr
    assert git(spec.parent, "status", "--short") == ""


def test_a_hard_link_still_names_the_same_file(cli, spec):
    os.link(spec, "other.txt")
    assert cli("check --fix").status == 0
    assert spec.samefile("other.txt")
    assert spec.read_text() == FIXED


@not_on_windows("limit on the size of a process's files")
def test_a_file_with_a_hard_link_loses_nothing_if_it_cannot_grow(spec):
    import resource

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(SPEC) + 1, len(SPEC) + 1))

    os.link(spec, "other.txt")
    command = [*COMMAND, "check", "--fix"]
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    result = subprocess.run(command, preexec_fn=limit_file_size, env=environment, capture_output=True, check=False)
    assert b"was not fixed: File too large" in result.stderr
    assert spec.read_text() == SPEC


@needs_superuser
def test_the_owner_stays(cli, spec):
    os.chown(spec, 1234, 5678)
    os.utime(spec, (0, 0))
    assert cli("check --fix").status == 0
    assert (spec.stat().st_uid, spec.stat().st_gid) == (1234, 5678)
    assert spec.stat().st_mtime > 0


def test_a_file_whose_owner_we_may_not_set_is_written_in_place(cli, spec, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "chown", refuse, raising=False)
    inode = spec.stat().st_ino
    assert cli("check --fix").status == 0
    assert (spec.read_text(), spec.stat().st_ino) == (FIXED, inode)
    assert sorted(path.name for path in Path().iterdir()) == [".git", "orx.yaml"]
