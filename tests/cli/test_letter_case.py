"""Disks that ignore case. On one that does not, such as Linux's, the tests stand in for that of macOS."""

import json
import unicodedata
from pathlib import Path

import pytest

from agent_config_ls.model.paths import canonical
from support.command_line import SPEC_WITH_ERROR, TEAM, files_of_example, replace_in
from support.git import git
from support.ignoring_case import ignore_case, ignores_case
from support.in_process import InProcessClient
from support.marked import write_files
from support.platforms import not_on_windows
from support.project import assert_findings_match_marks

MANIFEST = '[package]\nname = "team"\n'
SKILL_SPEC = "main_agent: a\nagents: {a: {skills: [s]}}\nskills: {s: {name: s, directory: %s}}\n"
SKILL = "---\nname: s\ndescription: A skill.\n---\nBe kind.\n"


@pytest.fixture(autouse=True)
def any_case(tmp_path, monkeypatch):
    if not ignores_case(tmp_path):
        ignore_case(monkeypatch, tmp_path.resolve())


def respelt(files, old, new):
    """Files in whose names a text is replaced."""
    assert any(old in name for name in files)
    return {name.replace(old, new): text for name, text in files.items()}


def change_case(path, name):
    # Wine passes over a rename that changes nothing else.
    path.rename(path.with_name("moving")).rename(path.with_name(name))


def findings(cli, arguments="", files=None):
    report = json.loads(cli(f"check --format json {arguments}", files).stdout)
    return [(finding["path"], finding["line"], finding["rule"]) for finding in report]


def test_names_that_differ_in_case_are_two_files_where_the_disk_says_so(project, tmp_path, monkeypatch):
    monkeypatch.undo()
    sample = project({"orx.yaml": SPEC_WITH_ERROR, "Orx.yaml": "a: 1\n"})
    wanted = ["orx.yaml"] * 2 if ignores_case(tmp_path) else ["orx.yaml", "Orx.yaml"]
    assert [canonical(sample.root / name).name for name in sample.files] == wanted
    assert [analysis.path.name for analysis in sample.analyses()] == ["orx.yaml"]


@pytest.mark.parametrize("name", ["LLLM.toml", "Lllm.toml", "LLLM.TOML"])
def test_unsaved_edits_to_a_manifest_are_seen(project, name):
    config = {"configs/news.yaml": "base: team:base\nagent_configs: [{name: a}]\n"}
    sample = project(respelt(TEAM, "lllm.toml", name) | config)
    assert sample.rules("configs/news.yaml") == []
    with sample.temporary_text({name: MANIFEST.replace("team", "other")}):
        assert sample.rules("configs/news.yaml") != []
    assert sample.rules("configs/news.yaml") == []


def test_unsaved_edits_to_the_settings_are_seen(project):
    sample = project({"PyProject.toml": "", "orx.yaml": SPEC_WITH_ERROR})
    assert sample.rules() == ["unknown-agent"]
    with sample.temporary_text({"PyProject.toml": '[tool.agent-config-ls.severity]\nunknown-agent = "off"\n'}):
        assert sample.rules() == []


def test_a_file_whose_name_changes_only_in_case_is_followed(project):
    sample = project(TEAM)
    assert sample.rules() == []
    change_case(sample.root / "lllm.toml", "LLLM.toml")
    change_case(sample.root / "configs/base.yaml", "Base.yaml")
    sample.workspace.refresh()
    assert sample.rules() == ["unknown-base"] * 2
    with sample.temporary_text({"LLLM.toml": '[configs]\npaths = ["gone"]\n'}):
        assert sample.rules() == ["missing-path"]


@pytest.mark.parametrize(
    ("example", "old", "new"),
    [
        ("lllm-mistakes", "lllm.toml", "Lllm.toml"),
        ("lllm-mistakes", "configs/", "Configs/"),
        ("lllm-mistakes", "prompts/", "PROMPTS/"),
        ("orx-mistakes", "orx.yaml", "Orx.yaml"),
        ("little-loops-mistakes", ".ll/", ".LL/"),
        ("little-loops-mistakes", "ll-config.json", "LL-Config.json"),
        ("little-loops-mistakes", "ll.local.md", "LL.Local.md"),
        ("little-loops-mistakes", ".loops/", ".Loops/"),
        ("crewai-mistakes", "config/", "Config/"),
        ("crewai-mistakes", "agents.yaml", "Agents.yaml"),
        ("crewai-json-mistakes", "agents/", "Agents/"),
        ("crewai-json-mistakes", "crew.jsonc", "Crew.jsonc"),
        ("crewai-json-mistakes", "pyproject.toml", "PyProject.toml"),
    ],
)
def test_a_name_that_a_framework_opens_may_have_any_case(cli, example, old, new):
    files = files_of_example(example)
    wanted = [(path.replace(old, new), line, rule) for path, line, rule in findings(cli, files=files)]
    assert wanted
    assert sorted(findings(cli, files=respelt(files, old, new))) == sorted(wanted)


def test_a_reference_leads_to_the_file_as_the_disk_spells_it(project):
    sample = project(f"-- orx.yaml --\n{SKILL_SPEC % '⟨:skills/tone⟩'}-- Skills/Tone/Skill.md --\n{SKILL}")
    assert sample.rules() == []
    assert sample.definition() == ["Skills/Tone/Skill.md:1"]


@not_on_windows("names that are the same but for the composition of accents")
def test_accents_may_be_composed_in_a_reference_and_apart_on_disk(project):
    on_disk = unicodedata.normalize("NFD", "données")
    sample = project({"lllm.toml": '[configs]\npaths = ["données"]\n', f"{on_disk}/a.yaml": "base: gone\n"})
    assert sample.rules() == ["unknown-base"]


def test_keys_and_imports_mind_case_all_the_same(project):
    package = project("""
        -- lllm.toml --
        -- configs/base.yaml --
        global: {}
        -- configs/a.yaml --
        base: ⟨error/unknown-base:Base⟩
        -- configs/b.yaml --
        agent_configs: [{name: a, model_name: gpt-99, system_prompt_path: ⟨error/unknown-prompt:Roles/a⟩}]
        -- prompts/roles.py --
        from lllm.runtimes.native import Prompt
        a = Prompt(path="a", prompt="Hi")
        """)
    assert_findings_match_marks(package)
    sample = project("""
        -- orx.yaml --
        main_agent: a
        agents:
          a: {output_schema: ⟨right:shapes.Box⟩}
          b: {output_schema: ⟨wrong:Shapes.Box⟩}
        -- shapes.py --
        from pydantic import BaseModel
        class Box(BaseModel): ...
        """)
    assert (sample.definition("right"), sample.definition("wrong")) == (["shapes.py:1"], [])


def test_a_report_spells_paths_as_the_disk_does(cli):
    wanted = findings(cli, files={"Shop/orx.yaml": SPEC_WITH_ERROR})
    assert wanted == [("Shop/orx.yaml", 1, "unknown-agent")]
    assert findings(cli, "shop") == findings(cli, "SHOP/ORX.YAML Shop") == wanted
    cli("check shop/Orx.yaml --write-baseline known.toml")
    assert '"Shop/orx.yaml"' in Path("known.toml").read_text(encoding="utf-8")


def test_diff_reads_the_old_text_of_a_file_under_any_spelling(cli, repository):
    repository(respelt(TEAM, "lllm.toml", "Lllm.toml"))
    assert cli("diff --exit-code").status == 0
    replace_in("Lllm.toml", "team", "crew")
    assert cli("diff --exit-code").status == 1


def test_git_may_know_a_file_under_another_spelling(cli, repository):
    root = repository(respelt(TEAM, "configs/", "Configs/"))
    git(root, "config", "core.ignoreCase", "true")
    change_case(root / "Configs", "configs")
    assert cli("diff --exit-code").status == 0
    replace_in("configs/base.yaml", "gpt-99", "gpt-98")
    assert "gpt-99" in cli("diff").stdout


async def test_the_server_answers_in_the_spelling_of_the_client(tmp_path):
    write_files(tmp_path / "Team", respelt(TEAM, "lllm.toml", "LLLM.toml"))
    client = InProcessClient(tmp_path.resolve() / "TEAM")
    client.open("Configs/NEWS.yaml", TEAM["configs/news.yaml"])

    async def base_uri():
        response = await client.response(client.request_at("definition", "Configs/NEWS.yaml", 0, 7))
        return response["result"][0]["uri"]

    assert await base_uri() == client.uri("configs/base.yaml")
    client.open("CONFIGS/base.yaml", "global: {system_prompt: Hi}\n")
    assert await base_uri() == client.uri("CONFIGS/base.yaml")
    await client.wait_until_idle()
    latest = {params["uri"]: params["diagnostics"] for params in client.params_of("textDocument/publishDiagnostics")}
    assert {diagnostic["code"] for diagnostic in latest[client.uri("Configs/NEWS.yaml")]} == {"missing-model"}
