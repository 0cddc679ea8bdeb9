"""The formats in which `check` reports findings."""

import json
import os
import subprocess

import pytest

from support.command_line import COMMAND, SPEC_WITH_ERROR
from support.platforms import needs_any_file_name, not_on_windows


def test_text_shows_the_line_and_underlines_wide_characters(cli):
    text = "agents: {lead: {}}\nx-note: 1\nmain_agent: 翻訳🎉\n"
    result = cli("check", {"a b/orx.yaml": text})
    assert result.stdout.splitlines() == [
        "a b/orx.yaml:3:13: error[unknown-agent] There is no agent `翻訳🎉`. "
        "Loading the spec fails with a ComposerError. Known: `lead`.",
        "  3 | main_agent: 翻訳🎉",
        "    |             ^^^^^^",
        "",
        "1 error in 1 file.",
    ]


@not_on_windows("pty")
def test_text_on_a_terminal_has_colour_but_no_escapes_from_the_config(project):
    root = project({"orx.yaml": 'main_agent: "\\e[2J[bold]x"\nagents: {}\n'}).root
    reader, writer = os.openpty()
    environment = {"TERM": "xterm", "HOME": str(root)}
    subprocess.run([*COMMAND, "check"], cwd=root, stdout=writer, env=environment, check=False)
    output = os.read(reader, 10_000).decode()
    os.close(reader)
    os.close(writer)
    assert "\x1b[1;31merror[unknown-agent]" in output
    assert "`\\u001b[2J[bold]x`" in output


def test_json_has_exactly_these_fields(cli):
    result = cli("check --format json", {"orx.yaml": SPEC_WITH_ERROR})
    (finding,) = json.loads(result.stdout)
    del finding["message"], finding["fixes"]
    assert finding == {
        "path": "orx.yaml",
        "line": 1,
        "column": 13,
        "end_line": 1,
        "end_column": 17,
        "severity": "error",
        "rule": "unknown-agent",
        "related": [],
    }


@needs_any_file_name
def test_a_github_annotation_escapes_the_path_and_the_message(cli):
    output = cli("check --format github", {"a,b:c/orx.yaml": 'main_agent: "100%\\n::stop"\nagents: {}\n'}).stdout
    assert output.startswith("::error file=a%2Cb%3Ac/orx.yaml,line=1,col=14,endColumn=26,title=unknown-agent::")
    assert "`100%25\\n::stop`" in output
    assert output.count("\n") == 1


def test_sarif_has_rules_levels_and_related_locations(cli):
    output = cli("check --format sarif", {"é b/orx.yaml": SPEC_WITH_ERROR + "  lead: {}\n"}).stdout
    log = json.loads(output)
    (run,) = log["runs"]
    rules = run["tool"]["driver"]["rules"]
    assert log["version"] == "2.1.0"
    assert [(rules[result["ruleIndex"]]["id"], result["level"]) for result in run["results"]] == [
        ("unknown-agent", "error"),
        ("duplicate-key", "warning"),
    ]
    assert run["results"][1]["relatedLocations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "%C3%A9%20b/orx.yaml"},
        "region": {"startLine": 3, "startColumn": 3, "endLine": 3, "endColumn": 7},
    }


def test_sarif_doubles_the_braces_in_every_message_string(cli):
    files = {"lllm.toml": "", "configs/a.yaml": "agent_configs: [{name: a, model_name: m, system_prompt: 'a { b'}]\n"}
    (run,) = json.loads(cli("check --format sarif", files).stdout)["runs"]
    (rule,) = run["tool"]["driver"]["rules"]
    (result,) = run["results"]
    assert "{{" in result["message"]["text"]
    assert "{{" in rule["fullDescription"]["text"]
    for message in (result["message"], rule["shortDescription"], rule["fullDescription"]):
        assert not set("{}") & set(message["text"].replace("{{", "").replace("}}", ""))


@pytest.mark.parametrize("format_name", ["text", "json", "github", "sarif"])
def test_no_report_repeats_a_secret(cli, format_name):
    spec = "main_agent: a\nagents:\n  a:\n    model:\n      name: m\n      api_key:\n        Zx8cVb4nMq1wEr6t\n"
    report = cli(f"check --format {format_name}", {"orx.yaml": spec}).stdout
    assert "literal-secret" in report
    assert "Zx8c" not in report
