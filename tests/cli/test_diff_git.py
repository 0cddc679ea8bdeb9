"""How `diff` gets the old files from real git."""

import json
import shutil
from pathlib import Path

import pytest

from support.command_line import CLEAN_SPEC, TEAM, replace_in
from support.git import commit, git
from support.marked import write_files
from support.platforms import needs_symlinks


def models(cli, arguments=""):
    """The old and the new value of each change."""
    result = cli(f"diff --format json {arguments}")
    assert result.stderr == ""
    changes = json.loads(result.stdout)["changes"]
    return [(change["old"]["value"], change["new"]["value"]) for change in changes if change["status"] == "changed"]


def state_of(root):
    return {path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes()) for path in root.rglob("*")}


def test_it_compares_the_working_tree_with_any_revision_and_writes_nothing(cli, repository):
    root = repository(TEAM)
    git(root, "tag", "--annotate", "--message=First", "v1")
    git(root, "branch", "configs")
    replace_in("configs/base.yaml", "gpt-99", "second")
    commit(root)
    replace_in("configs/base.yaml", "second", "staged")
    git(root, "add", ".")
    replace_in("configs/base.yaml", "staged", "unstaged")
    # git would write the index again for a file whose time alone has changed.
    Path("lllm.toml").touch()
    before = state_of(root)
    assert models(cli) == [("second", "unstaged")]
    for revision in ("HEAD~1", "v1", "configs", git(root, "rev-parse", "--short", "v1")):
        assert models(cli, revision) == [("gpt-99", "unstaged")]
    assert state_of(root) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("mian", "git knows no revision `mian`"),
        ("HEAD:lllm.toml", "git knows no revision"),
        ("-- --output=x", "git knows no revision"),
        ("main...HEAD", "is a range"),
        ("HEAD nothing.yaml", "nothing.yaml, neither now nor at `HEAD`"),
        ("HEAD . ..", "lies outside the repository"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(cli, repository, arguments, message):
    repository(TEAM)
    result = cli(f"diff {arguments}")
    assert (result.status, result.stdout) == (2, "")
    assert message in result.stderr


def test_no_repository_no_commit_and_no_git_are_wrong_calls(cli, monkeypatch):
    results = [cli("diff", TEAM)]
    git(Path.cwd(), "init", "--quiet")
    results.append(cli("diff"))
    monkeypatch.setenv("PATH", "")
    results.append(cli("diff"))
    for result, message in zip(results, ["in no git repository", "no commit yet", "git is not installed"], strict=True):
        assert result.status == 2
        assert message in result.stderr


def test_a_deleted_file_may_be_named(cli, repository):
    repository(TEAM)
    shutil.rmtree("configs")
    assert cli("diff HEAD configs/news.yaml").stdout.startswith(
        "configs/news.yaml: This config is removed.\n\n1 change"
    )


def test_what_git_ignores_and_what_lies_outside_is_the_same_on_both_sides(cli, repository):
    manifest = '[dependencies]\npackages = ["../outside", "vendor"]\n'
    config = "base: outside:base\nagent_configs: [{name: a, system_prompt: Hi}]\n"
    root = repository({"lllm.toml": manifest, "configs/a.yaml": config, ".gitignore": "vendor\n*.local.yaml\n"})
    write_files(root.parent / "outside", {"lllm.toml": "", "configs/base.yaml": "base: vendor:base\n"})
    write_files(root, {"vendor/lllm.toml": "", "vendor/configs/base.yaml": "global: {model_name: gpt-99}\n"})
    write_files(root, {"configs/b.local.yaml": config, "env/pyvenv.cfg": "", "env/orx.yaml": CLEAN_SPEC})
    Path("prompts").mkdir()
    assert cli("diff --exit-code").status == 0
    replace_in("configs/a.yaml", "name: a,", "name: a, model_name: o9,")
    assert models(cli) == [("gpt-99", "o9")]


def test_a_folder_that_holds_only_new_files_is_new(cli, repository):
    root = repository(TEAM)
    write_files(root, {"prompts/deep/roles.py": ""})
    assert "`prompts` is now set" in cli("diff").stdout


@pytest.mark.parametrize("link", ["configs/base.yaml", "configs"])
@needs_symlinks
def test_a_link_leads_where_it_led_at_the_revision(cli, repository, link):
    files = {"lllm.toml": '[configs]\npaths = ["configs", "own"]\n', "own/news.yaml": TEAM["configs/news.yaml"]}
    for version in ("one", "two"):
        files[f"{version}/base.yaml"] = TEAM["configs/base.yaml"].replace("gpt-99", version)
    root = repository(files)
    path = root / link
    path.parent.mkdir(exist_ok=True)
    target = "{}" if link == "configs" else "../{}/base.yaml"
    path.symlink_to(Path(target.format("one")))
    Path("loop").symlink_to("loop")
    commit(root)
    path.unlink()
    path.symlink_to(Path(target.format("two")))
    assert models(cli) == [("one", "two")]


def test_a_submodule_is_read_at_its_old_commit(cli, repository, tmp_path):
    library = commit(tmp_path / "library", {"lllm.toml": "", "configs/base.yaml": TEAM["configs/base.yaml"]})
    config = TEAM["configs/news.yaml"].replace("base: base", "base: library:base")
    root = repository({"lllm.toml": '[dependencies]\npackages = ["library"]\n', "configs/news.yaml": config})
    git(root, "submodule", "add", "--quiet", library, "library")
    commit(root)
    assert cli("diff --exit-code").status == 0
    replace_in("library/configs/base.yaml", "gpt-99", "gpt-98")
    commit(root / "library")
    commit(root)
    assert models(cli, "HEAD~") == [("gpt-99", "gpt-98")]
    assert "configs/news.yaml" in cli("diff HEAD~ library").stdout


def test_a_nested_repository_is_not_new(cli, repository):
    root = repository(TEAM)
    commit(root / "clone", {"orx.yaml": CLEAN_SPEC})
    replace_in("clone/orx.yaml", "{}", "{description: New}")
    assert cli("diff --exit-code").status == 0
    assert cli("diff --exit-code clone").status == 1


def test_a_linked_worktree_a_sparse_checkout_and_converted_line_ends_change_nothing(cli, repository, monkeypatch):
    spec = CLEAN_SPEC.replace("{}", "\n    instructions: |\n      Ünï\n      日本語")
    root = repository({"kept/日本 語/orx.yaml": spec, "sparse/orx.yaml": spec, ".gitattributes": "* text eol=crlf\n"})
    worktree = root.parent / "worktree"
    git(root, "worktree", "add", "--quiet", worktree)
    git(worktree, "sparse-checkout", "set", "kept")
    monkeypatch.chdir(worktree)
    assert b"\r\n" in Path("kept/日本 語/orx.yaml").read_bytes()
    assert not Path("sparse").exists()
    assert cli("diff --exit-code").status == 0
    replace_in("kept/日本 語/orx.yaml", "Ünï", "Uni")
    assert models(cli) == [("Ünï\n日本語\n", "Uni\n日本語\n")]


def test_a_partial_clone_that_lacks_the_old_files_says_so_and_fetches_nothing(cli, repository, monkeypatch):
    root = repository(TEAM)
    replace_in("configs/base.yaml", "gpt-99", "gpt-98")
    commit(root)
    git(root, "config", "uploadpack.allowFilter", "true")
    clone = root.parent / "clone"
    git(root, "clone", "--quiet", "--filter=blob:none", root.as_uri(), clone)
    monkeypatch.chdir(clone)
    before = state_of(clone)
    result = cli("diff HEAD~")
    assert result.status == 2
    assert "The files at `HEAD~` cannot be read." in result.stderr
    assert state_of(clone) == before
