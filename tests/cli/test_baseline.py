"""Recording today's findings, and reporting only new ones."""

import json
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from agent_config_ls.cli import checker
from support.command_line import CLEAN_SPEC, EXAMPLES, SPEC_WITH_ERROR, TEAM, files_of_example, replace_in
from support.git import commit, git
from support.marked import write_files
from support.platforms import IS_WINDOWS

SPEC = "main_agent: lead\nagents:\n  lead:\n    tools: [serch]\n    colour: red\n"
LOOP = "name: a\ninitial: a\nstates:\n  a: {action: make, %s}\n  b: {terminal: true}\n"
AGENT = "agent_configs:\n  - name: a\n    model_name: o9\n    system_prompt: %s\n"
CREW = '{"agents": ["a"], "tasks": [%s, %s]}'
# As the first release with baselines wrote it.
VERSION_1 = """\
# The findings that agent-config-ls does not report. `check --write-baseline` writes this file.
version = 1
findings = [
  { path = "orx.yaml", rule = "unknown-key", place = "agents.lead.colour" },
  { path = "orx.yaml", rule = "unknown-tool", place = "agents.lead.tools[]", text = "serch" },
]
"""


def new_findings(cli, arguments="--baseline known.toml"):
    findings = json.loads(cli(f"check --format json {arguments}").stdout)
    return [(finding["path"], finding["line"], finding["rule"]) for finding in findings]


def entries():
    return tomllib.loads(Path("known.toml").read_text(encoding="utf-8"))["findings"]


def test_only_new_findings_are_reported_and_entries_that_no_longer_apply_are_counted(cli, repository):
    repository({"orx.yaml": SPEC})
    assert cli("check --write-baseline known.toml") == (0, "known.toml now lists 2 findings.\n", "")
    assert Path("known.toml").read_text() == VERSION_1
    passed = cli("check --baseline known.toml --strict")
    assert passed == (0, "No problems in 1 file. The baseline holds back 2 findings.\n", "")

    replace_in("orx.yaml", "[serch]", "[fetsh, serch]")
    replace_in("orx.yaml", "    colour: red\n", "")
    result = cli("check --baseline known.toml")
    assert result.status == 1
    assert "`fetsh`" in result.stdout
    assert "1 error in 1 file. The baseline holds back 1 finding. 1 baseline entry no longer applies" in result.stdout
    assert "1 baseline entry no longer applies" in cli("check --baseline known.toml --format sarif").stderr
    Path("orx.yaml").unlink()
    assert "2 baseline entries no longer apply" in cli("check --baseline known.toml").stderr


@pytest.mark.parametrize("example", sorted(path.name for path in EXAMPLES.glob("*-mistakes")))
def test_entries_survive_moved_lines_other_line_ends_and_reworded_messages(cli, repository, monkeypatch, example):
    files = files_of_example(example)
    root = repository(files)
    cli("check --write-baseline known.toml")
    assert len(entries()) == len(new_findings(cli, "")) > 1

    for name, text in files.items():
        moved = text if text.startswith("---") else "\n\n" + text
        write_files(root, {name: moved.replace("\n", "\r\n")})
    Path("known.toml").write_bytes(b"\xef\xbb\xbf" + Path("known.toml").read_bytes().replace(b"\n", b"\r\n"))
    find = checker.findings_before_baseline

    def reworded(*arguments):
        return [replace(finding, message="Other words.") for finding in find(*arguments)]

    monkeypatch.setattr(checker, "findings_before_baseline", reworded)
    result = cli("check --baseline known.toml --strict")
    assert result.status == 0
    assert "no longer" not in result.stdout


def test_an_entry_follows_its_agent_and_covers_no_other(cli, repository):
    agent = "  - name: {}\n    max_llm_recall: many\n"
    repository(TEAM | {"configs/news.yaml": "base: base\nagent_configs:\n" + agent.format("writer")})
    cli("check --write-baseline known.toml")
    Path("configs/news.yaml").write_text(
        "base: base\nagent_configs:\n" + agent.format("critic") + agent.format("writer")
    )
    assert new_findings(cli) == [("configs/news.yaml", 4, "wrong-type")]


def test_a_mistake_that_is_made_once_more_is_new(cli, repository):
    repository({"orx.yaml": SPEC})
    cli("check --write-baseline known.toml")
    replace_in("orx.yaml", "[serch]", "[serch, serch]")
    assert ("orx.yaml", 4, "unknown-tool") in new_findings(cli)


@pytest.mark.parametrize(
    ("example", "file", "listed", "new"),
    [
        ("crewai", "src/newsroom/config/agents.yaml", ("  goal: Turn", "  #oal: Turn"), ("role: Editor", "goal: Edit")),
        ("crewai-json", "agents/editor.jsonc", ('"goal"', '"system_template"'), ('"role"', '"goal"')),
        ("lllm", "tactics/article.py", ('"editor")', '"editor", "one")'), ('"one"', '"other"')),
    ],
)
def test_something_else_that_is_missing_at_the_same_place_is_new(cli, repository, example, file, listed, new):
    repository(files_of_example(example))
    replace_in(file, *listed)
    cli("check --write-baseline known.toml")
    assert entries()
    replace_in(file, *new)
    assert any(rule.startswith("missing-") for *_, rule in new_findings(cli))


@pytest.mark.parametrize(
    ("file", "before", "after"),
    [
        (".loops/a.yaml", LOOP % "next: b, on_yes: b, on_no: b", LOOP % "on_no: b, on_yes: b, next: b"),
        ("configs/a.yaml", AGENT % """'Say {"reply": "x"}'""", AGENT % '"Say {\\"reply\\":\n      \\"x\\"}"'),
        (
            "crew.jsonc",
            CREW % ('{"description": "a", "expected_output": "b"}', '{"description": "c"}'),
            CREW % ('{"description": "c"}', '{"expected_output": "b", "description": "a"}'),
        ),
    ],
)
def test_an_entry_survives_another_order_and_layout(cli, repository, file, before, after):
    repository({file: before})
    cli("check --write-baseline known.toml")
    assert entries()
    Path(file).write_bytes(after.encode())
    assert new_findings(cli) == []


def test_the_setting_is_followed_from_any_folder_and_the_flag_wins(cli, repository, monkeypatch):
    repository(
        {"team/orx.yaml": SPEC, "pyproject.toml": '[tool.agent-config-ls]\nbaseline = "ci/known.toml"\n', "ci/a": ""}
    )
    missing = cli("check --strict --ignore unknown-key,unknown-tool")
    assert missing.status == 1
    assert "There is no baseline" in missing.stderr
    assert cli("check --write-baseline ci/known.toml").stderr == ""
    # Writing again must not lose what the setting holds back.
    assert cli("check --write-baseline ci/known.toml").stdout == f"{Path('ci/known.toml')} now lists 2 findings.\n"
    monkeypatch.chdir("team")
    assert cli("check --strict").status == 0
    Path("empty.toml").write_text("version = 1\nfindings = []\n")
    assert len(new_findings(cli, "--baseline empty.toml")) == 2


def test_a_run_over_some_files_or_rules_leaves_the_other_entries_alone(cli, repository):
    repository({"a/orx.yaml": SPEC, "b/orx.yaml": SPEC})
    cli("check --write-baseline known.toml")
    Path("a/orx.yaml").write_text(CLEAN_SPEC)
    assert "no longer" not in cli("check --baseline known.toml b").stdout
    assert "1 baseline entry" in cli("check --baseline known.toml --select unknown-key").stdout
    cli("check --write-baseline known.toml --select unknown-key a")
    assert [entry["path"] for entry in entries()] == ["a/orx.yaml", "b/orx.yaml", "b/orx.yaml"]


def test_a_run_over_some_files_keeps_the_entries_of_a_baseline_in_conflict(cli, repository):
    repository({"orx.yaml": SPEC, "b/orx.yaml": CLEAN_SPEC, "known.toml": VERSION_1.replace("},\n", "},\n=======\n")})
    cli("check --write-baseline known.toml b")
    assert Path("known.toml").read_text() == VERSION_1


def test_an_entry_for_an_ignored_file_is_not_stale_in_a_run_that_skips_it(cli, repository):
    repository({"out/orx.yaml": SPEC, "orx.yaml": CLEAN_SPEC, ".gitignore": "out\n"})
    cli("check --write-baseline known.toml out")
    assert cli("check --baseline known.toml").stdout == "No problems in 1 file.\n"


def test_two_branches_that_each_change_the_baseline_merge(cli, repository):
    root = repository({f"{name}/orx.yaml": SPEC for name in "bdf"})

    def record(files):
        write_files(root, files)
        cli("check --write-baseline known.toml")
        commit(root)

    record({})
    git(root, "switch", "--quiet", "--create", "other")
    record({"b/orx.yaml": CLEAN_SPEC, "g/orx.yaml": SPEC})
    git(root, "switch", "--quiet", "main")
    record({"e/orx.yaml": SPEC_WITH_ERROR})
    git(root, "merge", "--quiet", "--no-edit", "other")
    merged = Path("known.toml").read_text()
    record({})
    assert Path("known.toml").read_text() == merged


def test_it_holds_no_secret_and_any_name(cli, repository):
    model = "{api_key: sk-Zq81hunter2Zq81Zq81, password: 8812hunter2, temperature: 'https://me:hunter2@example.com'}"
    name = '"é\\"\\\\\\x7f\\n😀"'
    folder = "日本 '語" if IS_WINDOWS else '日本 "語'
    repository({f"{folder}/orx.yaml": f"main_agent: {name}\nagents:\n  {name}:\n    model: {model}\n"})
    cli("check --write-baseline known.toml")
    assert len(entries()) == 4
    assert "hunter2" not in Path("known.toml").read_text(encoding="utf-8")
    assert new_findings(cli) == []


def test_a_baseline_that_is_named_like_json_is_no_crew(cli, repository):
    repository(files_of_example("crewai-json"))
    replace_in("crew.jsonc", '"expected_output"', '"output_file"')
    assert "It is TOML" in cli("check --write-baseline crew-baseline.json").stdout
    assert "expected_output" in Path("crew-baseline.json").read_text()
    assert new_findings(cli, "--baseline crew-baseline.json") == []


def test_fix_leaves_what_the_baseline_holds_back(cli, repository):
    repository({"orx.yaml": f"version: 1.0\n{CLEAN_SPEC}"})
    cli("check --write-baseline known.toml")
    replace_in("orx.yaml", "agents:", "server: {version: 2.0}\nagents:")
    cli("check --fix --baseline known.toml")
    assert Path("orx.yaml").read_text().startswith('version: 1.0\nmain_agent: lead\nserver: {version: "2.0"}')


@pytest.mark.parametrize(
    ("text", "message", "is_replaced"),
    [
        (VERSION_1.replace("version = 1", "version = 2"), "format version 2", False),
        (VERSION_1.replace("]\n", "<<<<<<< HEAD\n]\n"), "line 6", True),
        (VERSION_1.replace('rule = "unknown-key", ', ""), "finding 1 needs", True),
        ("[project]\nname = 'mine'\n", "needs `version = 1`", False),
        ("<byte E9>", "not UTF-8", False),
        ("", "needs `version = 1`", True),
    ],
)
def test_a_file_that_cannot_be_used_is_a_wrong_call_and_only_a_baseline_is_replaced(
    cli, repository, text, message, is_replaced
):
    repository({"orx.yaml": SPEC, "known.toml": text})
    before = Path("known.toml").read_bytes()
    result = cli("check --baseline known.toml")
    assert result.status == 2
    assert message in result.stderr
    assert cli("check --write-baseline known.toml").status == (0 if is_replaced else 2)
    assert Path("known.toml").read_bytes() == (VERSION_1.encode() if is_replaced else before)


@pytest.mark.parametrize("path", ["no/such/folder.toml", "."])
def test_a_baseline_that_cannot_be_written_is_a_wrong_call(cli, path):
    result = cli(f"check --write-baseline {path}", {"orx.yaml": SPEC})
    assert result.status == 2
    assert f"The baseline {Path(path)} cannot be written" in result.stderr
