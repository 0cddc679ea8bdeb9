"""Files that are missing, broken, unreadable or replaced, as users of other config servers have met them."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from support.platforms import needs_symlinks, not_on_windows

BASE_AND_LEAF = {
    "lllm.toml": "",
    "configs/base.yaml": "global: {model_name: a, system_prompt: b}\n",
    "configs/leaf.yaml": "base: base\nagent_configs: [{name: c}]\n",
}


def test_one_unusable_base_gives_one_finding_however_many_configs_inherit_it(project):
    children = {f"configs/child{number}.yaml": "base: leaf\n" for number in range(5)}
    files = BASE_AND_LEAF | children
    assert project(files | {"configs/base.yaml": "base: gone\n"}).rules() == ["unknown-base"]
    assert project(files | {"configs/base.yaml": "global: {model_name: [\n"}).rules() == ["syntax-error"]


def test_other_tools_files_are_not_analysed(project):
    files = {
        "configs/config.yaml": "defaults:\n  - db: mysql\n  - _self_\nbase: ${oc.env:HOME}\n",
        "configs/db/broken.yaml": "global: [\n",
        "compose.yaml": "services:\n  main_agent: {image: a}\n\tagents: [",
        "pyproject.toml": "[project\n",
        "package.json": "{,}",
        "README.md": "{{config.nothing}}",
    }
    assert project(files).analyses() == []


def test_a_file_that_goes_away_while_in_use_is_reported(project, monkeypatch):
    sample = project(BASE_AND_LEAF)
    base = sample.root / "configs/base.yaml"
    read_bytes = Path.read_bytes

    def rules_after_refresh():
        sample.workspace.refresh()
        return sample.rules()

    def refuse_to_read_base(path):
        if path == base:
            raise PermissionError(errno.EACCES, "Permission denied")
        return read_bytes(path)

    assert sample.rules() == []

    base.unlink()
    assert rules_after_refresh() == ["unknown-base"]

    base.mkdir()
    assert rules_after_refresh() == ["unknown-base"]

    base.rmdir()
    sample.write(BASE_AND_LEAF)
    assert rules_after_refresh() == []

    # The superuser can read a file whatever its mode, so the refusal is patched in too.
    monkeypatch.setattr(Path, "read_bytes", refuse_to_read_base)
    base.chmod(0)
    assert rules_after_refresh() == ["unreadable-file"]
    assert "Permission denied" in sample.message()


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(lambda path: path.symlink_to(path.name), id="link to itself", marks=needs_symlinks),
        pytest.param(lambda path: os.mkfifo(path), id="pipe", marks=not_on_windows("pipes among its files")),
    ],
)
def test_a_file_that_something_else_replaces_is_reported(project, make):
    sample = project(BASE_AND_LEAF)
    assert sample.rules() == []
    base = sample.root / "configs/base.yaml"
    base.unlink()
    make(base)
    sample.workspace.refresh()
    assert sample.rules() == ["unknown-base"]


@needs_symlinks
def test_a_cycle_of_folder_links_is_not_followed(project):
    sample = project(BASE_AND_LEAF | {"lllm.toml": '[prompts]\npaths = ["loop"]\n'})
    (sample.root / "configs/again").symlink_to(sample.root)
    (sample.root / "loop").symlink_to("loop")
    assert sample.rules() == ["missing-path"]


def test_a_branch_switch_that_changes_every_file_is_seen(project):
    def branch(model_key):
        numbers = range(200)
        bases = {f"configs/b{n}.yaml": f"global: {{{model_key}: a, system_prompt: b}}\n" for n in numbers}
        leaves = {f"configs/l{n}.yaml": f"base: b{n}\nagent_configs: [{{name: c}}]\n" for n in numbers}
        return bases | leaves

    sample = project({"lllm.toml": ""} | branch("model_name"))
    assert sample.rules() == []

    # The files keep their size, and are written within one tick of a coarse clock.
    sample.write(branch("model_nmae"))
    assert sample.rules().count("missing-model") == 200

    shutil.rmtree(sample.root / "configs")
    sample.write(BASE_AND_LEAF)
    assert sample.rules() == []


def test_python_that_does_not_parse_may_define_any_name(project):
    sample = project(BASE_AND_LEAF | {"configs/base.yaml": "global: {model_name: a, system_prompt_path: roles/b}\n"})
    for broken_python in ("def (", "x = 1\0", "x = '<byte E9>'"):
        sample.write({"prompts/roles.py": broken_python})
        assert sample.rules() == sample.rules("prompts/roles.py")
    sample.write({"prompts/roles.py": "x = 1"})
    assert sample.rules() == ["unknown-prompt"]


@pytest.mark.parametrize("name", ["\\0", "\\ud800", "a" * 5000, "../" * 50, "/", "a/./b", "*"])
def test_a_name_that_no_file_can_have_is_reported_as_missing(project, name):
    spec = f'main_agent: a\nagents: {{a: {{skills: [s], output_schema: "{name}.b"}}}}\n'
    spec += f'skills: {{s: {{name: s, directory: "x{name}"}}}}'
    sample = project(BASE_AND_LEAF | {"configs/base.yaml": f'base: "{name}"\n', "orx.yaml": spec})
    assert {"unknown-base", "missing-skill-folder"} <= set(sample.rules())
