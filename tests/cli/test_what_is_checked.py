"""A pass means the same from any folder, and `check` says what it has left out."""

import json
import os
from pathlib import Path

import pytest

from support.command_line import CLEAN_SPEC, EXAMPLES, SPEC_WITH_ERROR, TEAM, files_of_example
from support.git import commit, git
from support.marked import write_files
from support.platforms import set_home

# Each mistake shows only to a check that looks above the file's own folder, and the skill is found only by one.
SPREAD_OUT = {
    "shop.py": "def find(): ...\n",
    "skills/refunds/SKILL.md": "---\nname: refunds\ndescription: Refunds\n---\nPay back.\n",
    "deploy/specs/orx.yaml": CLEAN_SPEC.replace("{}", "{tools: [find], skills: [refunds]}")
    + "tools:\n  find: {function: shop.fnid}\nskills:\n  refunds: {name: refunds, directory: skills/refunds}\n",
    "app/lllm.toml": '[configs]\npaths = ["../deploy/shared"]\n',
    "deploy/shared/a.yaml": "base: nothing\n",
    "main.py": "from deploy.desk.crew import Desk\nDesk().crew().kickoff(inputs={'subject': 'a'})\n",
    "deploy/desk/crew.py": (EXAMPLES / "crewai/src/newsroom/crew.py").read_text("utf-8").replace("Newsroom", "Desk"),
    "deploy/desk/config/agents.yaml": (EXAMPLES / "crewai/src/newsroom/config/agents.yaml").read_text("utf-8"),
    "deploy/desk/config/tasks.yaml": (EXAMPLES / "crewai/src/newsroom/config/tasks.yaml").read_text("utf-8"),
}


def findings_of(cli, *paths):
    findings = json.loads(cli("check --format json", words=paths).stdout)
    return [(Path(each["path"]).absolute(), each["line"], each["rule"], each["message"]) for each in findings]


@pytest.mark.parametrize("mark", [".git", "pyproject.toml"])
def test_the_result_is_the_same_from_any_folder_and_as_in_an_editor(cli, project, monkeypatch, mark):
    sample = project(SPREAD_OUT)
    root = sample.root
    commit(root) if mark == ".git" else write_files(root, {mark: ""})
    write_files(root.parent, {"deploy.py": ""})
    in_editor = [each for each in sample.findings() if each.severity.name != "HINT"]
    expected = sorted((each.span.path, each.span.line, each.rule, each.message) for each in in_editor)
    expected = [finding for finding in expected if finding[0].is_relative_to(root / "deploy")]
    assert {rule for _, _, rule, _ in expected} == {"unknown-python-name", "unknown-base", "missing-input"}

    files = sorted({path for path, *_ in expected})
    for folder in (root, root / "deploy", root / "deploy/desk/config", root / "app", root.parent, Path("/")):
        monkeypatch.chdir(folder)
        assert sorted(findings_of(cli, root / "deploy")) == expected
        assert sorted(findings_of(cli, *files)) == expected
    sample.workspace.set_roots([root / "deploy"])
    assert sorted(
        each.message for file in files for each in sample.findings(file) if each.severity.name != "HINT"
    ) == sorted(message for *_, message in expected)


def test_with_no_mark_the_folders_that_hold_python_count(cli, monkeypatch):
    spec = CLEAN_SPEC.replace("{}", "{tools: [{function: shop.fnid}]}")
    assert cli("check", {"shop.py": "def find(): ...\n", "specs/orx.yaml": spec}).status == 1
    monkeypatch.chdir("specs")
    assert cli("check").status == 1


def test_a_home_folder_in_git_is_no_project(cli, tmp_path, monkeypatch):
    spec = CLEAN_SPEC.replace("{}", "{tools: [{function: shop.fnid}]}")
    home = commit(tmp_path.resolve() / "home", {"shop.py": "def find(): ...\n", "work/orx.yaml": spec})
    monkeypatch.chdir(home / "work")
    assert cli("check").status == 1
    set_home(monkeypatch, home)
    assert cli("check").status == 0


@pytest.mark.parametrize(("folder", "argument"), [("team", "."), ("other", "../team/orx.yaml"), ("..", "project0")])
def test_paths_for_github_start_at_the_repository(cli, repository, monkeypatch, folder, argument):
    repository({"team/orx.yaml": SPEC_WITH_ERROR, "other/a": ""})
    monkeypatch.chdir(folder)
    assert cli(f"check --format github {argument}").stdout.startswith("::error file=team/orx.yaml,")
    (result,) = json.loads(cli(f"check --format sarif {argument}").stdout)["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "team/orx.yaml"


def test_a_submodules_paths_start_at_the_repository_that_is_checked(cli, repository, tmp_path):
    library = commit(tmp_path / "library", {"orx.yaml": SPEC_WITH_ERROR})
    git(repository({"a": ""}), "submodule", "add", "--quiet", library, "library")
    assert cli("check --format github").stdout.startswith("::error file=library/orx.yaml,")


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        ("compose.yaml", "belongs to no known framework"),
        ("drafts/orx.yaml", "`exclude` setting"),
        ("{{name}}/orx.yaml", "project template"),
    ],
)
def test_a_named_file_that_is_skipped_is_named_with_the_reason(cli, repository, file, reason):
    repository({"orx.yaml": CLEAN_SPEC, file: "a: 1\n", "agent-config-ls.toml": 'exclude = ["drafts"]\n'})
    assert cli("check").stderr == ""
    (notice,) = cli(f"check orx.yaml {file}").stderr.splitlines()
    assert f"{file} was not checked." in notice
    assert reason in notice


def test_a_named_base_says_which_configs_it_may_break(cli, repository):
    repository(TEAM | {"configs/deep.yaml": "base: news\n", "configs/alone.yaml": "# No base.\n"})
    (notice,) = cli("check configs/base.yaml configs/sales.yaml").stderr.splitlines()
    assert "2 other configs may break with what you named" in notice
    assert "`configs/deep.yaml` and `configs/news.yaml`" in notice
    assert cli("check configs/deep.yaml").stderr == ""
    assert cli("check configs/base.yaml configs").stderr == ""


@pytest.mark.parametrize(
    ("named", "dependent"),
    [
        ("lllm/lllm.toml", "cheap.yaml"),
        ("lllm/packages/house_style/configs/defaults.yaml", "cheap.yaml"),
        ("lllm/packages/house_style", "cheap.yaml"),
        ("little-loops/.loops/lib", "green-typed.yaml"),
        ("orx/shop.py", "orx.yaml"),
        ("little-loops/.loops/lib/gates.yaml", "green-typed.yaml"),
        ("little-loops/.ll/ll-config.json", "check-code.md"),
        ("crewai/src/newsroom/config/agents.yaml", "tasks.yaml"),
        ("crewai-json/agents/writer.jsonc", "crew.jsonc"),
    ],
)
def test_each_framework_names_what_depends_on_a_file(cli, repository, named, dependent):
    example, _, file = named.partition("/")
    repository(files_of_example(example))
    assert f"{dependent}`" in cli(f"check {file}").stderr.partition("went unchecked")[2]


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("agent-config-ls.toml", 'exlude = ["a"]', "`exlude` is not a setting"),
        ("agent-config-ls.toml", 'severity.unknwon-key = "error"', "did you mean `unknown-key`?"),
        ("agent-config-ls.toml", 'exclude = ["*"]\nbaseline = 1', "`baseline` must be"),
        ("agent-config-ls.toml", 'include = ["a"]', "`include` must be a table"),
        ("agent-config-ls.toml", 'include.orxestra = ["a"]', "`orxestra` is not a framework"),
        ("agent-config-ls.toml", "exclude = [", "No setting is read"),
        ("pyproject.toml", '[tool.agent_config_ls]\nexclude = ["a"]', "Name it `[tool.agent-config-ls]`"),
        ("pyproject.toml", '[tools.agent-config-ls]\nexclude = ["a"]', "Name it `[tool.agent-config-ls]`"),
        ("pyproject.toml", '[agent-config]\nexclude = ["a"]', "Name it `[tool.agent-config-ls]`"),
        ("empty/agent-config-ls.toml", 'inclde.lllm = ["a"]', "`inclde` is not a setting"),
    ],
)
def test_a_bad_setting_fails_a_strict_check(cli, repository, file, text, message):
    repository({"orx.yaml": CLEAN_SPEC, file: text})
    assert cli("check").status == 0
    result = cli("check --strict")
    assert result.status == 1
    assert message in result.stderr


def test_a_folder_that_may_not_be_read_is_named(cli, repository, monkeypatch):
    root = repository({"orx.yaml": CLEAN_SPEC, "closed/orx.yaml": SPEC_WITH_ERROR})
    list_folder = os.scandir

    # Permissions do not bind the superuser, who may be running this.
    def refuse_closed(folder):
        if folder == root / "closed":
            raise PermissionError
        return list_folder(folder)

    monkeypatch.setattr(os, "scandir", refuse_closed)
    assert "closed was not checked. There is no permission" in cli("check").stderr


def test_an_environment_that_merely_lies_beside_the_project_is_not_its_own(cli, project, monkeypatch):
    files = files_of_example("crewai")
    del files["pyproject.toml"]
    root = project(files).root
    installed = "lib/python3.11/site-packages"
    names = ("pyvenv.cfg", f"{installed}/crewai/__init__.py", f"{installed}/crewai-0.102.0.dist-info/METADATA")
    write_files(root.parent / "other", dict.fromkeys(names, ""))
    monkeypatch.chdir(root)
    assert "0.102.0" not in cli("show src/newsroom/crew.py").stdout
    write_files(root / "own", dict.fromkeys(names, ""))
    assert "0.102.0" in cli("show src/newsroom/crew.py").stdout
