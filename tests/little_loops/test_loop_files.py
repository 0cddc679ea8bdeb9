"""Which files are loops, and which of those must be able to run."""

import shutil
from pathlib import Path

import pytest

from agent_config_ls.frameworks.little_loops.loops.locate.project import configured_loops_folder, is_project_root
from support.little_loops import CONFIG, LOCAL, loop_file
from support.project import Project


@pytest.mark.parametrize(
    ("files", "folder"),
    [
        ({".ll/notes.txt": ""}, ".loops"),
        ({"ll-config.json": '{"loops": {"loops_dir": "./flows/"}}'}, "flows"),
        ({CONFIG: '{"loops": {"loops_dir": "flows"}}', LOCAL: "---\nloops: {loops_dir: mine}\n---\n"}, "mine"),
        ({CONFIG: '{"loops": {"loops_dir": 3}}'}, ".loops"),
    ],
)
def test_loops_folder(project, files, folder):
    sample = project(files)
    file_view = sample.workspace.files
    assert configured_loops_folder(file_view, sample.root) == sample.root / folder
    assert is_project_root(file_view, sample.root) is True
    assert is_project_root(file_view, sample.root / ".ll") is False


def test_only_the_loops_folder_is_ours(project):
    broken = "name: a\ninitial: nowhere\nstates: {done: {terminal: true}}\n"
    names = ("flows/a.yaml", "flows/a.yml", "flows/runs/a.yaml", "flows/.history/a.yaml", ".loops/a.yaml", "a.yaml")
    files = dict.fromkeys(names, broken)
    files[CONFIG] = '{"loops": {"loops_dir": "flows"}}'
    sample = project(files)
    assert [name for name in names if sample.analysis(name)] == ["flows/a.yaml"]
    assert sample.rules() == ["unknown-state"]


def test_data_in_the_loops_folder_gets_nothing(check):
    check(loop_file() + "-- .loops/cases.yaml --\nname: cases\nexamples: [a, b]\n")


def test_a_child_that_has_lost_its_from(check):
    check("-- .loops/a.yaml --\n⟨error/missing-key:name: a⟩\nmax_steps: 5\n")


def test_a_file_with_no_initial_that_nothing_extends(check):
    states = "states: {done: {terminal: true}}\n"
    check(f"-- .loops/a.yaml --\n⟨error/missing-key:name: a⟩\n{states}-- .loops/lib/b.yaml --\n{states}")
    check(f"-- .loops/a.yaml --\nname: a\n⟨error/unknown-key:inital⟩: done\n{states}")
    check(f"-- .loops/lib/a.yaml --\n⟨error/missing-key:initial: done⟩\n{states}")


def test_examples(tmp_path):
    def rules_in_example(name):
        root = tmp_path.resolve() / name
        shutil.copytree(Path(__file__).parents[2] / "examples" / name / ".loops", root / ".loops")
        return set(Project(root, {}).rules())

    assert rules_in_example("little-loops") == set()
    assert {"route-never-fires", "bad-interpolation", "unknown-state"} <= rules_in_example("little-loops-mistakes")
