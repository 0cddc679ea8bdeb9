"""The command line."""

import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from agent_config_ls.cli import check as check_command
from agent_config_ls.cli.arguments import parse_arguments
from agent_config_ls.cli.commands import run

CLEAN = "main_agent: lead\nagents:\n  lead: {}\n"
WARNED = CLEAN + "colour: red\n"
FAULTY = "main_agent: laed\nagents:\n  lead: {}\n"
COMMAND = [sys.executable, "-m", "agent_config_ls"]


@pytest.fixture
def cli(project, monkeypatch, capsys):
    """Runs a command in a project, made first if files are given. Gives the status, the output and the errors."""

    def call(words, files=None):
        if files is not None:
            monkeypatch.chdir(project(files).root)
        return run(parse_arguments(words.split())), *capsys.readouterr()

    return call


@pytest.mark.parametrize(
    ("words", "text", "status"),
    [
        ("check", CLEAN, 0),
        ("check", WARNED, 0),
        ("check --strict", WARNED, 1),
        ("check --strict", CLEAN + "  spare: {}\n", 0),
        ("check orx.yaml", FAULTY, 1),
        ("check absent.yaml", CLEAN, 2),
        ("show absent.yaml", CLEAN, 2),
        ("show other.yaml", CLEAN, 2),
        ("show orx.yaml --agent nobody", CLEAN, 1),
        ("show orx.yaml", "agents: [", 1),
        ("graph orx.yaml", CLEAN, 0),
        ("explain unknown-agnet", CLEAN, 2),
    ],
)
def test_exit_status(cli, words, text, status):
    found, output, errors = cli(words, {"orx.yaml": text, "other.yaml": "a: 1\n"})
    assert found == status
    assert (output if status == 0 or (words.startswith("check") and status == 1) else errors).strip()


def test_text_shows_the_line(cli):
    text = "agents: {lead: {}}\nx-note: 1\n" + "main_agent: 翻訳🎉\n"
    assert cli("check", {"a b/orx.yaml": text})[1].splitlines() == [
        "a b/orx.yaml:3:13: error[unknown-agent] There is no agent `翻訳🎉`. "
        "The composer raises a ComposerError. Known: `lead`.",
        "  3 | main_agent: 翻訳🎉",
        "    |             ^^^^^^",
        "",
        "1 error in 1 file.",
    ]


def test_json(cli):
    (found,) = json.loads(cli("check --format json", {"orx.yaml": FAULTY})[1])
    assert found | {"message": ""} == {
        "path": "orx.yaml",
        "line": 1,
        "column": 13,
        "end_line": 1,
        "end_column": 17,
        "severity": "error",
        "rule": "unknown-agent",
        "message": "",
        "related": [],
    }


def test_github(cli):
    output = cli("check --format github", {"a,b:c/orx.yaml": 'main_agent: "100%\\n::stop"\nagents: {}\n'})[1]
    assert output.startswith("::error file=a%2Cb%3Ac/orx.yaml,line=1,col=14,endColumn=26,title=unknown-agent::")
    assert "`100%25\\n::stop`" in output
    assert output.count("\n") == 1


def test_sarif(cli):
    log = json.loads(cli("check --format sarif", {"é b/orx.yaml": FAULTY + "  lead: {}\n"})[1])
    (run_,) = log["runs"]
    rules = run_["tool"]["driver"]["rules"]
    assert log["version"] == "2.1.0"
    assert [(rules[one["ruleIndex"]]["id"], one["level"]) for one in run_["results"]] == [
        ("unknown-agent", "error"),
        ("duplicate-key", "warning"),
    ]
    assert run_["results"][1]["relatedLocations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "%C3%A9%20b/orx.yaml"},
        "region": {"startLine": 3, "startColumn": 3, "endLine": 3, "endColumn": 7},
    }


def test_what_is_skipped(cli):
    skipped = ("out", "env/lib", "node_modules/a", "team/drafts", "vendored")
    files = {f"{folder}/orx.yaml": FAULTY for folder in (*skipped, "team/kept")}
    files |= {
        ".git/HEAD": "",
        ".gitignore": "out/\nkept\n[\n",
        "team/.gitignore": "drafts\n!kept\n",
        "env/pyvenv.cfg": "",
    }
    files["agent-config-ls.toml"] = 'exclude = ["vendored"]\n'

    def checked(paths, files=None):
        return [one["path"] for one in json.loads(cli(f"check --format json {paths}", files)[1])]

    assert checked("", files) == checked("team") == ["team/kept/orx.yaml"]
    assert checked("out team/drafts/orx.yaml vendored/orx.yaml") == ["out/orx.yaml", "team/drafts/orx.yaml"]


@pytest.mark.parametrize(("format_", "output"), [("text", ""), ("json", "[]\n")])
def test_it_says_when_there_is_nothing_to_check(cli, format_, output):
    found = cli(f"check --format {format_}", {"compose.yaml": "services: ["})
    assert found[:2] == (0, output)
    assert "Found no config" in found[2]


def test_fix_changes_only_what_is_safe(cli):
    before = "\ufeff# é\r\nversion: 1.0  # note\r\nmain_agent: laed\r\nagents:\r\n  lead: {}\r\nserver: {version: 2.10}"
    cli("check", {"real.txt": before})
    Path("real.txt").chmod(0o640)
    Path("orx.yaml").symlink_to("real.txt")
    status, output, _ = cli("check --fix")
    assert Path("real.txt").read_bytes().decode() == before.replace("1.0", '"1.0"').replace("2.10", '"2.10"')
    assert (status, output.splitlines()[-1]) == (1, "1 error in 1 file. Fixed 2.")
    assert (Path("orx.yaml").is_symlink(), Path("real.txt").stat().st_mode & 0o777) == (True, 0o640)
    assert sorted(os.listdir()) == ["orx.yaml", "real.txt"]


def test_a_fix_that_cannot_be_written_loses_nothing(cli, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "replace", refuse)
    status, _, errors = cli("check --fix", {"orx.yaml": CLEAN + "version: 1.0\n"})
    assert (status, "No space left" in errors, os.listdir()) == (1, True, ["orx.yaml"])
    assert Path("orx.yaml").read_text() == CLEAN + "version: 1.0\n"


def test_show_is_a_standalone_config(cli):
    files = {
        "lllm.toml": "",
        "configs/a.yaml": "global: &g\n  model_name: 'no'\n  model_args: {tiny: 1.0e-7, day: 2024-01-31}\ncopy: *g\n",
        "configs/b.yaml": "base: a\nglobal:\n  system_prompt: |\n    One.\n    # Two.\n  tools: []\n",
    }
    output = cli("show configs/b.yaml", files)[1]
    assert [" ".join(line.split()) for line in output.splitlines()[:9]] == [
        "global:",
        'model_name: "no" # configs/a.yaml:2',
        "model_args:",
        "tiny: 1.0e-07 # configs/a.yaml:3",
        "day: 2024-01-31 # configs/a.yaml:3",
        "system_prompt: | # configs/b.yaml:3",
        "One.",
        "# Two.",
        "tools: [] # configs/b.yaml:6",
    ]
    as_json = json.loads(cli("show configs/b.yaml --format json")[1])
    assert json.loads(json.dumps(yaml.safe_load(output), default=str)) == as_json


def test_explain(cli):
    assert "main_agent: asistant" in cli("explain unknown-agent", {"a": ""})[1]
    assert any(line.startswith("unknown-agent ") for line in cli("explain")[1].splitlines())


def test_a_long_run_shows_progress_on_a_terminal(cli, monkeypatch):
    monkeypatch.setattr(check_command, "_SECONDS_BEFORE_PROGRESS", -1)
    monkeypatch.setenv("TERM", "xterm")
    assert "Checking" not in cli("check", {"orx.yaml": CLEAN})[2]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Checking" in cli("check")[2]


def test_colour_on_a_terminal_and_hostile_text_stays_text(project):
    root = project({"orx.yaml": 'main_agent: "\\e[2J[bold]x"\nagents: {}\n'}).root
    reader, writer = pty.openpty()
    subprocess.run([*COMMAND, "check"], cwd=root, stdout=writer, env={"TERM": "xterm", "HOME": str(root)}, check=False)
    output = os.read(reader, 10_000).decode()
    os.close(reader), os.close(writer)
    assert "\x1b[1;31merror[unknown-agent]" in output
    assert "`\\u001b[2J[bold]x`" in output


def test_check_does_not_import_the_protocol(project):
    root = project({"orx.yaml": CLEAN}).root
    done = subprocess.run(
        [sys.executable, "-v", *COMMAND[1:], "check"], cwd=root, capture_output=True, text=True, check=True
    )
    assert "agent_config_ls.cli.check" in done.stderr
    assert "import 'lsprotocol" not in done.stderr


def test_a_wrong_flag_exits_with_2():
    assert subprocess.run([*COMMAND, "check", "--format", "xml"], capture_output=True, check=False).returncode == 2
