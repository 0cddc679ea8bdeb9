"""Saving a file that another program has open, which on Windows can keep others from changing it."""

import errno
import mmap
import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from agent_config_ls.cli.saving import save
from support.command_line import CLEAN_SPEC, SPEC_WITH_ERROR
from support.platforms import not_under_wine, only_on_windows

SPEC = CLEAN_SPEC + "version: 1.0\n"
REASON = "Another program has it open"
_FILE_SHARE_READ = 1


@contextmanager
def kept_from_writers(name):
    """Hold a file open as Office does: others may only read it."""
    import _winapi

    handle = _winapi.CreateFile(name, _winapi.GENERIC_READ, _FILE_SHARE_READ, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


def names():
    return sorted(path.name for path in Path().iterdir())


def test_a_file_that_is_open_for_reading_is_fixed(cli):
    cli("check", {"orx.yaml": SPEC})
    with Path("orx.yaml").open("rb"):
        assert cli("check --fix").status == 0
    assert Path("orx.yaml").read_bytes() == SPEC.replace("1.0", '"1.0"').encode()
    assert names() == ["orx.yaml"]


@only_on_windows
def test_a_file_that_is_kept_from_writers_stays_and_the_others_are_fixed(cli):
    cli("check", {"orx.yaml": SPEC, "orx.yml": SPEC})
    with kept_from_writers("orx.yaml"):
        result = cli("check --fix")
    assert result.status == 1
    assert f"orx.yaml was not fixed: {REASON}" in result.stderr
    assert Path("orx.yaml").read_bytes() == SPEC.encode()
    assert b'"1.0"' in Path("orx.yml").read_bytes()
    assert names() == ["orx.yaml", "orx.yml"]


@only_on_windows
def test_a_baseline_that_is_kept_from_writers_stays(cli):
    cli("check --write-baseline known.toml", {"orx.yaml": SPEC})
    baseline = Path("known.toml").read_bytes()
    Path("orx.yaml").write_bytes(SPEC_WITH_ERROR.encode())
    with kept_from_writers("known.toml"):
        result = cli("check --write-baseline known.toml")
    assert result.status == 2
    assert f"The baseline known.toml cannot be written: {REASON}" in result.stderr
    assert Path("known.toml").read_bytes() == baseline


@not_under_wine("Wine fails to shorten a mapped file, and reports success.")
def test_a_baseline_that_is_mapped_to_memory_is_written_whole_or_not_at_all(cli):
    """Windows lets such a file be written, but not shortened."""
    cli("check --write-baseline known.toml", {"orx.yaml": CLEAN_SPEC})
    new = Path("known.toml").read_bytes()
    cli("check --write-baseline known.toml", {"orx.yaml": SPEC})
    old = Path("known.toml").read_bytes()
    Path("orx.yaml").write_bytes(CLEAN_SPEC.encode())
    with Path("known.toml").open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ):
        result = cli("check --write-baseline known.toml")
    outcome = (result.status, REASON in result.stderr, Path("known.toml").read_bytes())
    assert outcome in [(0, False, new), (2, True, old)]


def test_a_file_that_cannot_be_shortened_gets_its_old_content_back(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EIO, "Input/output error")

    path = tmp_path / "known.toml"
    path.write_bytes(b"old and long")
    # A file with another name is written in place everywhere.
    os.link(path, tmp_path / "other.toml")
    monkeypatch.setattr(os, "truncate", refuse)
    with pytest.raises(OSError, match="Input/output"):
        save(path, b"new")
    assert path.read_bytes() == b"old and long"
