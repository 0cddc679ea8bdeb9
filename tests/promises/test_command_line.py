"""What scripts, settings and comments that were written for the first release, a2958a6, rely on.

These tests use the command alone, so they pass on that release too. Add to them; never loosen them.
"""

import json
import subprocess
from pathlib import Path

import pytest

from support.command_line import CLEAN_SPEC, COMMAND, SPEC_WITH_ERROR, SPEC_WITH_WARNING

RULE_NAMES = Path(__file__).with_name("rule_names.txt").read_text(encoding="utf-8").split()
WITH_DUPLICATE = CLEAN_SPEC + "  lead: {}\n"
COMMAND_FILE = ".claude/commands/ll/a.md"
PLACE = {"path": "orx.yaml", "line": 4, "column": 3, "end_line": 4, "end_column": 7}


@pytest.fixture
def run(tmp_path):
    """A function that writes some files, runs the command in their folder, and returns the ended process."""

    def run_command(arguments, files=None):
        for name, text in (files or {}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode())
        command = [*COMMAND, *arguments.split()]
        return subprocess.run(command, cwd=tmp_path, input="", capture_output=True, encoding="utf-8", check=False)

    return run_command


def reported(run, files):
    """The severity and the rule of each finding. No setting may be refused."""
    result = run("check --format json", files)
    assert result.stderr == ""
    return [(finding["severity"], finding["rule"]) for finding in json.loads(result.stdout)]


@pytest.mark.parametrize(
    ("arguments", "spec", "exit_code", "output"),
    [
        ("--version", "", 0, "agent-config-ls "),
        ("check", CLEAN_SPEC, 0, ""),
        ("check", SPEC_WITH_WARNING, 0, "unknown-key"),
        ("check --strict", SPEC_WITH_WARNING, 1, "unknown-key"),
        ("check . orx.yaml --format text", SPEC_WITH_ERROR, 1, "orx.yaml:1:13"),
        ("check missing.yaml", "", 2, ""),
        ("check --no-such-flag", "", 2, ""),
        ("show orx.yaml", CLEAN_SPEC, 0, "main_agent: lead"),
        ("show orx.yaml --agent lead --format yaml", CLEAN_SPEC, 0, "type: llm"),
        ("show orx.yaml --format json", CLEAN_SPEC, 0, '"main_agent": "lead"'),
        ("show orx.yaml", "agents: [", 1, ""),
        ("graph orx.yaml", CLEAN_SPEC, 0, "flowchart"),
        ("explain unknown-key", "", 0, "unknown-key"),
    ],
)
def test_commands_flags_and_exit_codes(run, arguments, spec, exit_code, output):
    result = run(arguments, {"orx.yaml": spec})
    assert result.returncode == exit_code
    assert output in result.stdout


def test_a_folder_with_no_config_passes(run):
    assert run("check").returncode == 0


def test_fix_writes_the_file(run, tmp_path):
    assert run("check --fix", {"orx.yaml": "version: 1.0\n" + CLEAN_SPEC}).returncode == 0
    assert (tmp_path / "orx.yaml").read_text().startswith(('version: "1.0"\n', "version: '1.0'\n"))


def test_the_fields_of_json(run):
    (finding,) = json.loads(run("check --format json", {"orx.yaml": WITH_DUPLICATE}).stdout)
    assert finding.items() >= (PLACE | {"severity": "warning", "rule": "duplicate-key"}).items()
    (related,) = finding["related"]
    assert related.items() >= (PLACE | {"line": 3, "end_line": 3}).items()
    assert "twice" in finding["message"]
    assert "lost" in related["message"]


def test_the_fields_of_github_annotations(run):
    output = run("check --format github", {"orx.yaml": WITH_DUPLICATE}).stdout
    assert output.startswith("::warning file=orx.yaml,line=4,col=3,endColumn=7,title=duplicate-key::")


def test_the_fields_of_sarif(run):
    log = json.loads(run("check --format sarif", {"orx.yaml": WITH_DUPLICATE}).stdout)
    (result,) = log["runs"][0]["results"]
    assert (log["version"], result["ruleId"], result["level"]) == ("2.1.0", "duplicate-key", "warning")
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "orx.yaml"},
        "region": {"startLine": 4, "startColumn": 3, "endLine": 4, "endColumn": 7},
    }


def test_every_rule_is_still_listed_and_may_be_set(run):
    listed = {line.split()[0] for line in run("explain").stdout.splitlines() if line}
    assert set(RULE_NAMES) - listed == set()
    settings = "[severity]\n" + "".join(f'{name} = "off"\n' for name in RULE_NAMES)
    assert reported(run, {"orx.yaml": SPEC_WITH_ERROR, "agent-config-ls.toml": settings}) == []


@pytest.mark.parametrize(
    ("file", "header"), [("agent-config-ls.toml", ""), ("pyproject.toml", "[tool.agent-config-ls]\n")]
)
@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("", [("warning", "unknown-key")]),
        ('exclude = ["*.yaml"]', []),
        ('known-names = ["colour"]', []),
        ('severity = { unknown-key = "error" }', [("error", "unknown-key")]),
        ('severity = { unknown-key = "warning" }', [("warning", "unknown-key")]),
        ('severity = { unknown-key = "info" }', [("info", "unknown-key")]),
        ('severity = { unknown-key = "hint" }', []),
        ('severity = { unknown-key = "off" }', []),
    ],
)
def test_settings(run, file, header, setting, expected):
    files = {"orx.yaml": SPEC_WITH_WARNING, "other/orx.yml": CLEAN_SPEC, file: header + setting}
    assert reported(run, files) == expected


@pytest.mark.parametrize(
    ("file", "text", "comment"),
    [
        ("orx.yaml", CLEAN_SPEC + "colour: red  HERE\n", "# agent-config-ls: ignore[unknown-key]"),
        ("orx.yaml", CLEAN_SPEC + "HERE\n# why\ncolour: red\n", "# agent-config-ls: ignore[unknown-tool, unknown-key]"),
        ("orx.yaml", "HERE\n" + SPEC_WITH_WARNING, "# agent-config-ls: ignore-file[unknown-key]"),
        ("lllm.toml", '[package]\nname = "a"\nnmae = "a"  HERE\n', "# agent-config-ls: ignore[unknown-key]"),
        (COMMAND_FILE, "HERE\n{{config.nothing}}\n", "<!-- agent-config-ls: ignore[unknown-placeholder] -->"),
    ],
)
def test_suppression_comments(run, file, text, comment):
    assert len(reported(run, {".ll/ll-config.json": "{}", file: text.replace("HERE", "")})) == 1
    assert reported(run, {file: text.replace("HERE", comment)}) == []
