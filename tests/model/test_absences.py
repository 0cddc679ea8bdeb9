"""An absent path is known to stay so by its folder's time stamp, and one that appears is still seen."""

import os

import pytest

from agent_config_ls.model import file_system
from support.platforms import needs_symlinks


@pytest.fixture
def sample(project, monkeypatch):
    """A project whose folders are old enough for their time stamps to be trusted."""
    monkeypatch.setattr(file_system, "_CLOCK_TICK_NS", -(10**9))
    sample = project({"a/old.txt": "", "b/old.txt": ""})
    for folder in (sample.root, sample.root / "a", sample.root / "b"):
        os.utime(folder, (1e9, 1e9))
    return sample


def text_at_next_request(sample, file):
    """A file's text as a request sees it, or None if there is no such file."""
    sample.workspace.store.update_inputs()
    files = sample.workspace.files
    path = sample.root / file
    assert files.is_file(path) == (files.source(path) is not None)
    return files.text(path) if files.is_file(path) else None


def wait_until_known_absent(sample, file):
    """Ask for a file until the cache takes the shortcut for it."""
    assert [text_at_next_request(sample, file) for _ in range(3)] == [None, None, None]


def test_one_look_at_a_folder_does_for_all_that_it_lacks(sample, monkeypatch):
    for file in ("a/x.yaml", "a/y.yaml", "a/deep/z.yaml"):
        wait_until_known_absent(sample, file)
    looked_at = []
    status = file_system.FileSystem.status
    monkeypatch.setattr(
        file_system.FileSystem, "status", lambda self, path: looked_at.append(path) or status(self, path)
    )
    sample.workspace.store.update_inputs()
    assert looked_at == [sample.root / "a"]


@pytest.mark.parametrize("file", ["new.yaml", "a/new.yaml", "a/deep/er/new.yaml"])
def test_a_new_file_is_seen_by_the_next_request(sample, file):
    wait_until_known_absent(sample, file)
    (sample.root / file).parent.mkdir(parents=True, exist_ok=True)
    (sample.root / file).write_text("new")
    assert text_at_next_request(sample, file) == "new"


def test_a_new_buffer_is_seen_at_once(sample):
    wait_until_known_absent(sample, "a/deep/new.yaml")
    sample.workspace.edit(sample.root / "a/deep/new.yaml", "new")
    assert text_at_next_request(sample, "a/deep/new.yaml") == "new"


@needs_symlinks
@pytest.mark.parametrize(
    ("link", "target", "file"), [("a/x.yaml", "b/c/x.yaml", "a/x.yaml"), ("a/c", "b/c", "a/c/x.yaml")]
)
def test_the_target_of_a_broken_link_is_seen_once_it_appears(sample, link, target, file):
    (sample.root / link).symlink_to(sample.root / target, target_is_directory=link != file)
    wait_until_known_absent(sample, file)
    (sample.root / "b/c").mkdir()
    (sample.root / "b/c/x.yaml").write_text("new")
    assert text_at_next_request(sample, file) == "new"


def test_a_sweep_sees_a_new_file_that_its_folders_time_stamp_does_not_show(sample, monkeypatch):
    wait_until_known_absent(sample, "a/new.yaml")
    stamp = file_system.FileSystem.stamp
    old = sample.workspace.store.file_system.stamp(sample.root / "a")
    monkeypatch.setattr(
        file_system.FileSystem, "stamp", lambda self, path: old if path.name == "a" else stamp(self, path)
    )
    (sample.root / "a/new.yaml").write_text("new")
    sample.workspace.refresh()
    assert text_at_next_request(sample, "a/new.yaml") == "new"
