"""The options of `check` that choose its rules, its input and what it prints, and `show --mask-secrets`."""

import json
import subprocess
from pathlib import Path

import pytest

from support.command_line import CLEAN_SPEC, COMMAND, SPEC_WITH_ERROR, TEAM
from support.git import git

MISTAKES = {"orx.yaml": f"version: 1.0\n{SPEC_WITH_ERROR}colour: red\nflavour: mint\n"}


def rules(cli, arguments):
    return sorted({finding["rule"] for finding in json.loads(cli(f"check --format json {arguments}").stdout)})


def check_input(content, *arguments):
    return subprocess.run([*COMMAND, "check", *arguments], input=content, capture_output=True, check=False)


def test_select_and_ignore_choose_what_is_reported_counted_and_fixed(cli, repository):
    repository(MISTAKES)
    assert rules(cli, "--select unknown-key,wrong-type") == ["unknown-key", "wrong-type"]
    assert rules(cli, "--select unknown-key --select wrong-type --ignore unknown-key") == ["wrong-type"]
    assert rules(cli, "--select ALL --ignore unknown-key") == ["unknown-agent", "wrong-type"]
    assert cli("check --fix --select unknown-key").status == 0
    assert Path("orx.yaml").read_text() == MISTAKES["orx.yaml"]


def test_selecting_a_rule_that_is_off_says_so(cli, repository):
    repository(MISTAKES | {"agent-config-ls.toml": 'severity.unknown-key = "off"\n'})
    assert "turns off `unknown-key`" in cli("check --select unknown-key").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--select unknown-key,unknwon-agent", "Did you mean `unknown-agent`?"),
        ("--ignore wrong_type", "Did you mean `wrong-type`?"),
        ("--select ,", "names no rule"),
        ("--select wrong-type --ignore wrong-type", "names no rule"),
        ("--write-baseline -", "Name a file"),
        ("--statistics --format sarif", "has no format `sarif`"),
        ("--write-baseline a --baseline b", "does not go with"),
        ("--baseline nothing.toml", "There is no baseline"),
        ("--stdin-filename orx.yaml orx.yaml", "standard input alone"),
        ("--stdin-filename .", "is a folder"),
        ("-", "--stdin-filename PATH"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(cli, arguments, message):
    result = cli(f"check {arguments}", MISTAKES)
    assert (result.status, result.stdout) == (2, "")
    assert message in result.stderr


def test_statistics_count_each_rule(cli, repository):
    repository(MISTAKES)
    rows = "2  warning  unknown-key\n1  error    unknown-agent\n1  error    wrong-type  (`--fix` can correct 1)\n"
    assert cli("check --statistics") == (1, rows, "")
    first, *_ = json.loads(cli("check --statistics --format json").stdout)
    assert first == {"rule": "unknown-key", "severity": "warning", "count": 2, "fixable": 0}


@pytest.mark.parametrize(
    "spec", ["version: 1.0\n{}", "\ufeff# é\u2028\x0a{}version: 1.0", "{}server:\r\n  version: 2.0\r\n"]
)
def test_diff_is_a_patch_that_does_what_fix_does(cli, repository, tmp_path, spec):
    root = repository({"a b/orx.yaml": spec.format(CLEAN_SPEC), "orx.yaml": CLEAN_SPEC})
    result = cli("check --diff --fix")
    assert result.status == 1
    assert "would correct 1 finding in 1 file" in result.stderr
    assert git(root, "status", "--short") == ""

    (tmp_path / "patch").write_bytes(result.stdout.encode())
    git(root, "apply", "--cached", tmp_path / "patch")
    cli("check --fix")
    assert git(root, "status", "--short") == 'M  "a b/orx.yaml"\n'
    assert cli("check --diff")[:2] == (0, "")


def test_json_has_each_fix_with_its_edits_and_whether_it_is_safe(cli, repository):
    repository(MISTAKES)
    quoting, renaming, *_ = (finding["fixes"] for finding in json.loads(cli("check --format json").stdout))
    edit = {"path": "orx.yaml", "line": 1, "column": 10, "end_line": 1, "end_column": 13, "text": '"1.0"'}
    assert [(fix["safe"], fix["edits"], fix["new_files"]) for fix in quoting] == [(True, [edit], [])]
    assert (renaming[0]["title"], renaming[0]["safe"]) == ("Change to `lead`", False)


def test_json_lists_no_fix_that_would_change_another_value(cli):
    agent = "  a:\n    description: &n 5\n    model: {provider: openai, name: gpt-99, seed: *n}\n"
    (finding,) = json.loads(cli("check --format json", {"orx.yaml": f"main_agent: a\nagents:\n{agent}"}).stdout)
    assert finding["fixes"] == []


@pytest.mark.parametrize("command", ["check --format json", "check --diff", "show orx.yaml --mask-secrets"])
def test_a_secret_is_in_no_output(cli, command):
    spec = f"version: 1.0\n{CLEAN_SPEC}identity:\n  signing_key: a\n  encryption_password: 88127731\n"
    assert "88127731" in cli("show orx.yaml", {"orx.yaml": spec}).stdout
    output = cli(command).stdout
    assert "1.0" in output
    assert "88127731" not in output


def test_show_masks_secrets_in_json_too(cli):
    spec = CLEAN_SPEC.replace("{}", "{model: {api_key: hunter2, max_tokens: 5, password: '${PASSWORD}'}}")
    model = json.loads(cli("show orx.yaml --agent lead --format json --mask-secrets", {"orx.yaml": spec}).stdout)[
        "model"
    ]
    assert (model["api_key"], model["max_tokens"], model["password"]) == ("********", 5, "${PASSWORD}")


def test_standard_input_is_checked_as_the_file_with_its_neighbours(repository):
    root = repository(TEAM)
    for name in ("configs/news.yaml", "configs/new/unsaved.yaml"):
        assert check_input(TEAM["configs/news.yaml"].encode(), "--stdin-filename", name, "-").returncode == 0
        result = check_input("\ufeffbase: bsae\r\n".encode(), "--stdin-filename", name)
        assert result.returncode == 1
        assert result.stdout.startswith(f"{name}:1:7: error[unknown-base]".encode())
    assert b"unreadable-file" in check_input(b"base: \xe9", "--stdin-filename", "configs/news.yaml").stdout
    assert git(root, "status", "--short") == ""


def test_with_fix_standard_input_comes_out_fixed_and_no_file_is_written(repository):
    root = repository({"orx.yaml": CLEAN_SPEC})
    spec = f"\ufeffversion: 1.0\r\n{SPEC_WITH_ERROR}".encode()
    result = check_input(spec, "--fix", "--stdin-filename", "orx.yaml")
    assert (result.returncode, result.stdout) == (1, spec.replace(b"1.0", b'"1.0"'))
    assert b"unknown-agent" in result.stderr
    assert check_input(spec[:8], "--fix", "--stdin-filename", "notes.txt").stdout == spec[:8]
    assert check_input(b"\xe9", "--fix", "--stdin-filename", "orx.yaml").returncode == 2
    assert git(root, "status", "--short") == ""


def test_show_files_lists_what_would_be_checked_and_as_what(cli, repository):
    others = {"compose.yaml": "a: 1", "drafts/orx.yaml": "", "agent-config-ls.toml": 'exclude = ["drafts"]\n'}
    repository(MISTAKES | others | {"lllm.toml": ""})
    assert cli("check --show-files") == (0, "lllm.toml: LLLM manifest\norx.yaml: orxhestra spec\n", "")
