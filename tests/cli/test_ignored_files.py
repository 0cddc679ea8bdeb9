"""Which files count in a repository, held against real git, and that asking git runs nothing else."""

import json
import os
from pathlib import Path
from random import Random

import pytest

from support.command_line import CLEAN_SPEC, SPEC_WITH_ERROR, replace_in
from support.git import commit, git
from support.marked import write_files
from support.platforms import needs_sh
from support.random_text import seeds

FOLDERS = ("", "a/", "a/b/", "a/b/c/", "b/", "b/a/", "c d/", "é/")
PATTERNS = (
    *("*", "*/", "/*", "**", "a", "a/", "/a", "a/*", "a/**", "a/b", "**/b", "a/**/c", "b/", "c\\ d", "é", "[ab]", "["),
    *("orx.yaml", "/orx.yaml", "*.yaml", "*.yml", "a/orx.yaml", "**/a/orx.*", "orx.y?ml", "orx.yaml ", "ORX.yaml"),
)


def checked(cli, arguments=""):
    return sorted(file["path"] for file in json.loads(cli(f"check --show-files --format json {arguments}").stdout))


def ignore_file(random):
    return "".join(f"{random.choice(['', '!'])}{random.choice(PATTERNS)}\n" for _ in range(random.randint(1, 4)))


@pytest.mark.parametrize("seed", seeds(60))
def test_a_folder_has_the_files_that_git_lists(cli, repository, seed):
    random = Random(seed)
    root = repository({"README": ""})
    specs = [f"{folder}{name}" for folder in FOLDERS for name in ("orx.yaml", "orx.yml") if random.random() < 0.7]
    write_files(root, dict.fromkeys(specs, CLEAN_SPEC))
    for name in random.sample([".git/info/exclude", ".gitignore", "a/.gitignore", "a/b/.gitignore"], 2):
        write_files(root, {name: ignore_file(random)})
    git(root, "add", "--force", *random.sample(specs, 2))
    listed = git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")
    assert checked(cli) == sorted(name for name in listed if name in specs)


@pytest.mark.parametrize("patterns", ["*\n!*/\n!orx.yaml\n", "a/**\n!a/orx.yaml\n"])
def test_a_file_that_a_later_pattern_brings_back_fails_the_check(cli, repository, patterns):
    write_files(repository({".gitignore": patterns}), {"a/orx.yaml": SPEC_WITH_ERROR})
    assert cli("check").status == 1
    assert cli("check a").status == 1


def test_a_nested_repository_has_its_own_patterns(cli, repository):
    root = repository({".gitignore": "*.yml\n/hidden\n"})
    for name in ("nested", "hidden"):
        commit(root / name, {".gitignore": "*.yaml\n"})
        write_files(root / name, {"orx.yaml": CLEAN_SPEC, "orx.yml": CLEAN_SPEC})
    assert checked(cli) == ["nested/orx.yml"]
    assert checked(cli, "hidden") == ["hidden/orx.yml"]


def test_an_ignored_folder_is_checked_if_it_is_named(cli, repository):
    root = repository({".gitignore": "out\n"})
    write_files(root, {"out/deep/orx.yaml": CLEAN_SPEC})
    assert checked(cli) == []
    assert checked(cli, "out") == checked(cli, "out/deep") == ["out/deep/orx.yaml"]


def test_without_git_the_gitignore_files_are_read_and_it_says_so(cli, repository, monkeypatch):
    write_files(repository({".gitignore": "out\n", "orx.yaml": CLEAN_SPEC}), {"out/orx.yaml": CLEAN_SPEC})
    monkeypatch.setenv("PATH", "")
    assert checked(cli) == ["orx.yaml"]
    assert "git is not installed" in cli("check").stderr


def test_the_variables_of_a_hook_do_not_lead_to_another_repository(cli, repository, monkeypatch, tmp_path):
    other = commit(tmp_path / "other")
    root = repository({"orx.yaml": CLEAN_SPEC})
    commit(root, {".gitignore": "*.yaml\n"})
    monkeypatch.setenv("GIT_DIR", str(other / ".git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(other / ".git/index"))
    assert checked(cli) == ["orx.yaml"]


@pytest.mark.parametrize("command", ["check", "check --tracked", "diff"])
@needs_sh
def test_nothing_runs_that_the_repository_names(cli, repository, monkeypatch, tmp_path, command):
    root = repository({"orx.yaml": CLEAN_SPEC, ".gitattributes": "* filter=own diff=own\n"})
    trace = tmp_path / "trace"
    for name in ("bin/git", ".git/hooks/post-index-change", ".git/hooks/reference-transaction"):
        write_files(root, {name: f"#!/bin/sh\necho $0 >> {trace}\nexit 1\n"})
        (root / name).chmod(0o755)
    for key in ("core.fsmonitor", "core.pager", "filter.own.clean", "filter.own.smudge", "diff.own.textconv"):
        git(root, "config", key, root / "bin/git")
    replace_in("orx.yaml", "{}", "{description: New}")

    with monkeypatch.context() as patch:
        (tmp_path / "link").symlink_to(root / "bin")
        patch.setenv("PATH", f"{root / 'bin'}:bin:{tmp_path / 'link'}", prepend=":")
        result = cli(command)
    assert (result.status, result.stderr) == (0, "")
    assert not trace.exists()
    # git by itself does run them.
    git(root, "status")
    assert trace.exists()


def test_a_git_that_the_repository_brings_along_is_not_started(cli, repository, monkeypatch):
    root = repository({"orx.yaml": CLEAN_SPEC, "git": "", "git.exe": ""})
    (root / "git").chmod(0o755)
    monkeypatch.setenv("PATH", str(root), prepend=os.pathsep)
    assert cli("check --tracked") == (0, "No problems in 1 file.\n", "")


def test_tracked_takes_untracked_files_to_be_gone(cli, repository):
    root = repository({"lllm.toml": ""})
    child = "base: base\nagent_configs: [{name: a, system_prompt: Hi}]\n"
    write_files(root, {"draft/orx.yaml": SPEC_WITH_ERROR, "configs/base.yaml": "global: {model_name: o9}\n"})
    assert cli("check").status == 1
    assert cli("check --tracked") == (0, "No problems in 1 file.\n", "")
    assert "git does not track it" in cli("check --tracked draft/orx.yaml").stderr

    write_files(root, {"configs/child.yaml": child})
    git(root, "add", "configs/child.yaml")
    assert "unknown-base" in cli("check --tracked").stdout
    git(root, "add", "configs/base.yaml")
    assert cli("check --tracked").status == 0


def test_tracked_needs_a_repository(cli):
    result = cli("check --tracked", {"orx.yaml": CLEAN_SPEC})
    assert result.status == 2
    assert "needs a git repository" in result.stderr
    assert not Path(".git").exists()
