"""Backslashes, drives and line ends, and files that travel between operating systems."""

import os
import subprocess
import tempfile
from pathlib import Path

import pytest

from agent_config_ls.model.project_roots import is_common_folder
from support.command_line import CLEAN_SPEC, EXAMPLES, SPEC_WITH_ERROR, TEAM
from support.marked import write_files
from support.platforms import make_junction, needs_junctions, only_on_windows

NESTED = {"a/b/orx.yaml": SPEC_WITH_ERROR + "version: 1.0\n"}
SKILL_SPEC = "main_agent: a\nagents: {a: {skills: [s]}}\nskills: {s: {name: s, directory: '%s'}}\n"
SKILL = "---\nname: s\ndescription: A skill.\n---\nBe kind.\n"
# Where each format has the path.
SHOWN_PATHS = {
    "check": "\na/b/orx.yaml:4:",
    "check --format json": '"path": "a/b/orx.yaml"',
    "check --format github": "file=a/b/orx.yaml,",
    "check --format sarif": '"uri": "a/b/orx.yaml"',
    "check --show-files": "a/b/orx.yaml: ",
    "check --diff": "--- a/a/b/orx.yaml\n",
}


@pytest.fixture
def other_drive(tmp_path):
    """A folder that is not on the drive of the test's own."""
    if EXAMPLES.drive.lower() == tmp_path.drive.lower():
        pytest.skip("The checkout and the temporary folder are on one drive.")
    return EXAMPLES


@pytest.mark.parametrize("command", SHOWN_PATHS)
def test_output_has_forward_slashes_whichever_the_argument_has(cli, command):
    assert SHOWN_PATHS[command] in cli(command, NESTED, [os.path.join(".", "a", "b", "")]).stdout


@only_on_windows
@pytest.mark.parametrize("command", SHOWN_PATHS)
def test_the_working_folder_may_be_typed_in_another_case(cli, project, monkeypatch, command):
    monkeypatch.chdir(str(project(NESTED).root).swapcase())
    assert SHOWN_PATHS[command] in cli(command, words=["A\\B\\ORX.YAML"]).stdout


@needs_junctions
def test_the_working_folder_may_be_reached_by_a_junction(cli, project, monkeypatch, tmp_path):
    make_junction(tmp_path / "link", project(NESTED).root)
    monkeypatch.chdir(tmp_path / "link")
    assert SHOWN_PATHS["check"] in cli("check").stdout


@needs_junctions
def test_a_cycle_of_junctions_is_not_followed(project):
    sample = project({"orx.yaml": SPEC_WITH_ERROR})
    make_junction(sample.root / "again", sample.root)
    assert sample.rules() == ["unknown-agent"]


def test_a_baseline_has_forward_slashes_and_is_read_with_either_line_end(cli):
    cli("check --write-baseline known.toml", NESTED)
    baseline = Path("known.toml").read_bytes()
    assert baseline.count(b'path = "a/b/orx.yaml"') == 2
    assert b"\r" not in baseline

    # As git checks them out on Windows.
    files = NESTED | {"known.toml": baseline.decode()}
    with_crlf = {name: text.replace("\n", "\r\n") for name, text in files.items()}
    assert cli("check --baseline known.toml", with_crlf).status == 0
    cli("check --write-baseline known.toml")
    assert Path("known.toml").read_bytes() == baseline.replace(b"\n", b"\r\n")


def test_line_ends_that_git_has_converted_are_no_difference(cli, repository):
    files = TEAM | {"orx.yaml": "main_agent: a\nagents:\n  a:\n    instructions: |\n      One.\n      Two.\n    x: 1\n"}
    write_files(repository(files), {name: text.replace("\n", "\r\n") for name, text in files.items()})
    assert cli("diff --exit-code").status == 0


@only_on_windows
def test_a_baseline_may_lie_on_another_drive(cli, other_drive):
    configs = other_drive / "orx-mistakes"
    assert cli("check --write-baseline known.toml", {"a.txt": ""}, [configs]).status == 0
    assert f'path = "{configs.resolve().as_posix()}/orx.yaml"' in Path("known.toml").read_text(encoding="utf-8")
    assert cli("check --strict --baseline known.toml", words=[configs]).status == 0


@only_on_windows
def test_a_file_on_another_drive_is_shown_by_its_whole_path(cli, project, other_drive, monkeypatch):
    path = project(NESTED).root / "a/b/orx.yaml"
    monkeypatch.chdir(other_drive)
    assert f"+++ b/{path.as_posix()}\n" in cli("check --diff", words=[path]).stdout
    assert f'"uri": "{path.as_uri()}"' in cli("check --format sarif", words=[path]).stdout
    assert cli("show", words=[path]).status == 0


def test_patterns_have_forward_slashes_everywhere(cli):
    assert cli("check", NESTED | {"agent-config-ls.toml": "exclude = ['a/b/*.yaml']\n"}).status == 0


@pytest.mark.parametrize("setting", [r"exclude = ['a\b']", r"exclude = ['a\*.yaml']", r"include.lllm = ['a\**']"])
def test_a_backslash_between_the_folders_of_a_pattern_is_reported(cli, setting):
    assert "needs `/` between folders" in cli("check", NESTED | {"agent-config-ls.toml": setting}).stderr


def test_a_backslash_still_escapes_in_a_pattern(cli):
    files = {"[a]/orx.yaml": SPEC_WITH_ERROR, "orx.yaml": CLEAN_SPEC, "agent-config-ls.toml": r"exclude = ['\[a\]']"}
    assert cli("check --strict", files) == (0, "No problems in 1 file.\n", "")


@only_on_windows
def test_a_path_in_a_config_may_have_backslashes(project):
    spec = SKILL_SPEC % "⟨:skills\\tone⟩"
    sample = project(f"-- orx.yaml --\n{spec}-- skills/tone/SKILL.md --\n{SKILL}")
    assert sample.rules() == []
    assert sample.definition() == ["skills/tone/SKILL.md:1"]
    assert sample.accept("skills\\tone") == SKILL_SPEC % "skills\\tone"
    assert sample.move("skills/tone", "more/voice") == {"orx.yaml": SKILL_SPEC % "more/voice"}


def test_completions_and_fixes_write_forward_slashes(project):
    sample = project(f"-- orx.yaml --\n{SKILL_SPEC % '⟨:skills/own/ton⟩'}-- skills/own/tone/SKILL.md --\n{SKILL}")
    assert sample.accept("skills/own/tone") == SKILL_SPEC % "skills/own/tone"
    assert sample.fix("skills/own/tone") == {"orx.yaml": SKILL_SPEC % "skills/own/tone"}


@pytest.mark.parametrize("directory", ["/elsewhere/skills/tone", r"C:\elsewhere\skills\tone"])
def test_an_absolute_path_may_be_meant_for_another_machine(project, directory):
    assert project({"orx.yaml": SKILL_SPEC % directory}).rules() == []


def test_the_temporary_folder_is_no_project():
    assert is_common_folder(Path(tempfile.gettempdir()).resolve())


def test_a_stored_name_that_is_not_utf_8_does_not_stop_diff(cli, repository):
    root = repository(TEAM)
    blob = subprocess.check_output(["git", "rev-parse", "HEAD:lllm.toml"], cwd=root).strip()
    entry = b"100644 " + blob + b"\tcaf\xe9.txt\n"
    subprocess.run(["git", "update-index", "--index-info"], input=entry, cwd=root, check=True)
    assert cli("diff --exit-code").status == 0


@only_on_windows
def test_a_config_cannot_make_us_look_at_a_network_share(cli, monkeypatch):
    looked_at = []

    def stopped_at_the_share(look):
        def look_elsewhere(path, *arguments, **keywords):
            if "share.invalid" in str(path):
                looked_at.append(path)
                raise FileNotFoundError(path)
            return look(path, *arguments, **keywords)

        return look_elsewhere

    for module, name in [(os, "stat"), (os, "lstat"), (os, "access"), (os, "scandir"), (os.path, "realpath")]:
        monkeypatch.setattr(module, name, stopped_at_the_share(getattr(module, name)))
    files = {
        "orx.yaml": CLEAN_SPEC + "skills: {a: {name: a, directory: //share.invalid/a/b}}\n",
        "lllm.toml": '[dependencies]\npackages = ["//share.invalid/a/b"]\n[prompts]\npaths = ["//share.invalid/a"]\n',
        "agent-config-ls.toml": 'baseline = "//share.invalid/a/known.toml"\n',
    }
    assert "share.invalid" in cli("check", files).stdout
    assert looked_at == []
