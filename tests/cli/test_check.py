"""Which files `check` reads, what `--fix` writes, and how a run starts and shows progress."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from agent_config_ls.cli import output, saving
from support.command_line import CLEAN_SPEC, SPEC_WITH_ERROR
from support.platforms import needs_symlinks


def test_ignored_files_are_skipped_unless_named_and_excluded_ones_always(cli):
    folders = ("out", "env/lib", "node_modules/a", "team/drafts", "vendored", "team/kept")
    files = {f"{folder}/orx.yaml": SPEC_WITH_ERROR for folder in folders}
    files |= {
        ".git/HEAD": "",
        ".gitignore": "out/\nkept\n[\n",
        "team/.gitignore": "drafts\n!kept\n",
        "env/pyvenv.cfg": "",
        "agent-config-ls.toml": 'exclude = ["vendored"]\n',
    }

    def checked_paths(arguments, files=None):
        result = cli(f"check --format json {arguments}", files)
        return [finding["path"] for finding in json.loads(result.stdout)]

    assert checked_paths("", files) == ["team/kept/orx.yaml"]
    assert checked_paths("team") == ["team/kept/orx.yaml"]
    assert checked_paths("out team/drafts/orx.yaml vendored/orx.yaml") == ["out/orx.yaml", "team/drafts/orx.yaml"]


@pytest.mark.parametrize(("format_name", "report"), [("text", ""), ("json", "[]\n")])
def test_it_says_when_there_is_nothing_to_check(cli, format_name, report):
    result = cli(f"check --format {format_name}", {"compose.yaml": "services: ["})
    assert result.status == 0
    assert result.stdout == report
    assert "Found no config" in result.stderr


def test_fix_changes_only_what_is_safe(cli):
    before = "\ufeff# é\r\nversion: 1.0  # note\r\nmain_agent: laed\r\nagents:\r\n  lead: {}\r\nserver: {version: 2.10}"
    result = cli("check --fix", {"orx.yaml": before})
    assert Path("orx.yaml").read_bytes().decode() == before.replace("1.0", '"1.0"').replace("2.10", '"2.10"')
    assert result.status == 1
    assert result.stdout.splitlines()[-1] == "1 error in 1 file. Fixed 2."


@needs_symlinks
def test_fix_keeps_a_link_and_the_mode_of_its_file(cli):
    cli("check", {"real.txt": "version: 1.0\nmain_agent: lead\nagents: {lead: {}}\n"})
    real_file = Path("real.txt")
    real_file.chmod(0o640)
    mode = real_file.stat().st_mode
    link = Path("orx.yaml")
    link.symlink_to(real_file)

    assert cli("check --fix").status == 0
    assert b'"1.0"' in real_file.read_bytes()
    assert link.is_symlink()
    assert real_file.stat().st_mode == mode
    assert sorted(os.listdir()) == ["orx.yaml", "real.txt"]


def test_fix_leaves_a_value_that_an_alias_shares_and_says_why(cli):
    agent = "  a:\n    description: &n 5\n    model: {provider: openai, name: gpt-99, seed: *n}\n"
    before = f"version: !!float 1.0\nmain_agent: a\nagents:\n{agent}"
    assert cli("check", {"orx.yaml": before}).stdout.endswith("2 errors in 1 file. `--fix` can correct 1.\n")

    result = cli("check --fix")
    assert Path("orx.yaml").read_text() == before.replace("!!float 1.0", '"1.0"')
    assert result.status == 1
    assert result.stdout.endswith("1 error in 1 file. Fixed 1.\n")
    assert "orx.yaml:5 was not fixed. This would also change `agents.a.model.seed`" in result.stderr


def test_fix_applies_the_fixes_around_one_that_would_not_work(cli):
    before = f"version: 1.0\n{CLEAN_SPEC}server:\n  version: !!float # note\n    2.0\n  app_name: 3\n"
    result = cli("check --fix", {"orx.yaml": before})
    assert Path("orx.yaml").read_text() == before.replace("1.0", '"1.0"').replace("3", '"3"')
    assert "orx.yaml:7 was not fixed" in result.stderr


def test_a_fix_that_cannot_be_written_loses_nothing(cli, monkeypatch):
    def fail_on_full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    # On Windows the file itself is written to, and the first step is to make it longer.
    monkeypatch.setattr(saving, "_write_at", fail_on_full_disk)
    monkeypatch.setattr(os, "replace", fail_on_full_disk)
    text = CLEAN_SPEC + "version: 1.0\n"
    result = cli("check --fix", {"orx.yaml": text})
    assert result.status == 1
    assert "No space left" in result.stderr
    assert os.listdir() == ["orx.yaml"]
    assert Path("orx.yaml").read_text() == text


def test_a_long_run_shows_progress_only_on_a_terminal(cli, monkeypatch):
    monkeypatch.setattr(output, "_SECONDS_BEFORE_PROGRESS", -1)
    monkeypatch.setenv("TERM", "xterm")
    assert "Checking" not in cli("check", {"orx.yaml": CLEAN_SPEC}).stderr
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Checking" in cli("check").stderr


def test_check_does_not_import_the_protocol(project):
    root = project({"orx.yaml": CLEAN_SPEC}).root
    # With `-v`, Python lists every import on stderr.
    command = [sys.executable, "-v", "-m", "agent_config_ls", "check"]
    process = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True)
    assert "agent_config_ls.cli.check" in process.stderr
    assert "import 'lsprotocol" not in process.stderr
