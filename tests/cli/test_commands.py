"""The exit status of every command, and the output of `show` and `explain`."""

import json
import subprocess

import pytest
import yaml

from support.command_line import CLEAN_SPEC, COMMAND, SPEC_WITH_ERROR, SPEC_WITH_WARNING


@pytest.mark.parametrize(
    ("command", "text", "status"),
    [
        ("check", CLEAN_SPEC, 0),
        ("check", SPEC_WITH_WARNING, 0),
        ("check --strict", SPEC_WITH_WARNING, 1),
        ("check --strict", CLEAN_SPEC + "  spare: {}\n", 0),
        ("check orx.yaml", SPEC_WITH_ERROR, 1),
        ("check absent.yaml", CLEAN_SPEC, 2),
        ("show absent.yaml", CLEAN_SPEC, 2),
        ("show other.yaml", CLEAN_SPEC, 2),
        ("show orx.yaml --agent nobody", CLEAN_SPEC, 1),
        ("show orx.yaml", "agents: [", 1),
        ("graph orx.yaml", CLEAN_SPEC, 0),
        ("explain unknown-agnet", CLEAN_SPEC, 2),
    ],
)
def test_the_exit_status_comes_with_output_or_an_error(cli, command, text, status):
    result = cli(command, {"orx.yaml": text, "other.yaml": "a: 1\n"})
    assert result.status == status
    has_reported_findings = command.startswith("check") and status == 1
    if status == 0 or has_reported_findings:
        assert result.stdout.strip()
    else:
        assert result.stderr.strip()


def test_a_wrong_flag_exits_with_2():
    process = subprocess.run([*COMMAND, "check", "--format", "xml"], capture_output=True, check=False)
    assert process.returncode == 2


def test_show_prints_a_standalone_config_with_origins(cli):
    files = {
        "lllm.toml": "",
        "configs/a.yaml": "global: &g\n  model_name: 'no'\n  model_args: {tiny: 1.0e-7, day: 2024-01-31}\ncopy: *g\n",
        "configs/b.yaml": "base: a\nglobal:\n  system_prompt: |\n    One.\n    # Two.\n  tools: []\n",
    }
    output = cli("show configs/b.yaml", files).stdout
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

    json_output = cli("show configs/b.yaml --format json").stdout
    # JSON has no dates, so the YAML's date is compared as text.
    yaml_as_json = json.dumps(yaml.safe_load(output), default=str)
    assert json.loads(yaml_as_json) == json.loads(json_output)


def test_explain_shows_one_rule_or_lists_them_all(cli):
    assert "main_agent: asistant" in cli("explain unknown-agent", {"a": ""}).stdout
    listing = cli("explain").stdout
    assert any(line.startswith("unknown-agent ") for line in listing.splitlines())
