"""What the cache keeps, and what a change outdates."""

import shutil
from functools import partial

import pytest

from agent_config_ls.features.diagnostics import diagnose, shown_findings
from agent_config_ls.frameworks import FRAMEWORKS
from agent_config_ls.model import cells
from agent_config_ls.model.files import Files
from agent_config_ls.model.inputs import SourceCell
from agent_config_ls.model.patience import patiently
from agent_config_ls.model.steps import finish
from agent_config_ls.model.walk import project_files
from agent_config_ls.model.workspace import Workspace
from support.random_user import EXAMPLES


def watch_on(workspace, read):
    """A watch on what a function reads through a view."""
    watch = cells.Watch(workspace.store, lambda: None)
    read(Files(workspace.store, watch))
    return watch


def line_count(files, path):
    """A fact about a file."""
    return files.text(path).count("\n")


def test_a_fact_that_stays_the_same_outdates_nothing(project):
    sample = project({"a.py": "one\n"})
    path = sample.root / "a.py"
    watch = watch_on(sample.workspace, lambda files: files.fact(line_count, path))

    sample.workspace.edit(path, "two\n")
    assert not watch.is_settled
    assert watch.is_current()
    sample.workspace.edit(path, "two\nlines\n")
    assert not watch.is_current()


def test_a_buffer_is_a_file_of_its_folder(project):
    sample = project({"a.yaml": ""})
    unsaved = sample.root / "new/b.yaml"
    sample.workspace.edit(unsaved, "")
    assert project_files(sample.workspace.files, sample.root) == [sample.root / "a.yaml", unsaved]
    assert sample.workspace.files.is_dir(unsaved.parent)

    sample.workspace.close(unsaved)
    assert project_files(sample.workspace.files, sample.root) == [sample.root / "a.yaml"]
    assert not sample.workspace.files.exists(unsaved.parent)


@pytest.mark.parametrize("is_seen_by_reading", [False, True])
def test_the_text_of_another_tools_file_is_not_kept_and_a_change_to_it_is_seen(project, is_seen_by_reading):
    sample = project({"data.json": "[1]"})
    workspace = sample.workspace
    path = sample.root / "data.json"
    watch = watch_on(workspace, lambda files: workspace.uncached_analysis(path, files))
    assert workspace.store.inputs[SourceCell, path].value is None
    workspace.refresh()
    assert watch.is_settled

    path.write_text("[2]")
    if is_seen_by_reading:
        assert workspace.files.text(path) == "[2]"
    else:
        workspace.refresh()
    assert watch.is_outdated


@pytest.mark.parametrize("root", sorted(EXAMPLES.glob("*-mistakes")), ids=lambda root: root.name)
def test_pausing_in_every_search_changes_no_finding(root, monkeypatch):
    monkeypatch.setattr(cells, "_SECONDS_BEFORE_PAUSE", 0)
    unpaused = Workspace(FRAMEWORKS, [root])
    for path in project_files(unpaused.files, root):
        paused = Workspace(FRAMEWORKS, [root])
        findings = finish(patiently(paused.store, diagnose, paused, path)) or []
        expected = diagnose(unpaused, path) or []
        assert [(each.span.identity, each.message) for each in findings] == [
            (each.span.identity, each.message) for each in expected
        ]


def outdated_by(change, tmp_path):
    """The files, among all examples in one workspace, that must be checked again after a function has changed it."""
    root = tmp_path.resolve() / "examples"
    shutil.copytree(EXAMPLES, root)
    workspace = Workspace(FRAMEWORKS, [root])

    def check(path, files):
        analysis = workspace.uncached_analysis(path, files)
        if analysis is not None:
            shown_findings(workspace, analysis)

    watches = {path: watch_on(workspace, partial(check, path)) for path in project_files(workspace.files, root)}
    change(root)
    workspace.refresh()
    return {path.relative_to(root).as_posix() for path, watch in watches.items() if not watch.is_current()}


def test_new_files_of_other_tools_outdate_no_config(tmp_path):
    def add_files(root):
        for name in ("../notes.md", "data.json", "script.py", "crewai/README.md", "orx/compose.yaml"):
            (root / name).write_text("")

    assert outdated_by(add_files, tmp_path) == set()


def test_a_new_crew_and_a_new_tactic_outdate_no_other_config(tmp_path):
    def add_files(root):
        shutil.copytree(root / "crewai", root / "second")
        (root / "lllm/tactics/other.py").write_text("from lllm import Tactic\nclass Other(Tactic):\n    name = 'x'\n")

    assert outdated_by(add_files, tmp_path) == set()
