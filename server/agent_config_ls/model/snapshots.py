"""A repository as it was at a revision, or as it is without its untracked files. Neither writes a file.

Both keep what git ignores, such as a virtual environment, and all that lies outside the repository. So does a checkout.
"""

from __future__ import annotations

import os
import stat
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from .file_system import FileSystem, Listing
from .git import GitError, git_output, git_records, running_git
from .spellings import RepositoryPaths, disk_spelling
from .steps import Steps
from .walk import ENVIRONMENT_MARKS, SKIPPED_FOLDERS
from .wording import code

_SUBMODULE_MODE = 0o160000
# The tag of `git ls-files -t` for a file that a sparse checkout leaves out.
_SKIPPED_TAG = "S"
# Windows puts this before an absolute target of a link.
_LONG_PATH_PREFIX = "\\\\?\\"


class _StoredFile(NamedTuple):
    """A file or a symbolic link of a commit."""

    repository: Path
    mode: int
    object_id: str
    size: int


class Snapshot(FileSystem):
    """The disk without the `hidden` paths, and with the `stored` files from git. Call `close` after reading those."""

    def __init__(self, hidden: Iterable[Path], stored: dict[Path, _StoredFile]) -> None:
        super().__init__()
        self._stored = stored
        self._stored_names = _names_by_folder(stored)
        self._hidden = _with_emptied_folders(hidden)
        self._real_paths: dict[Path, Path] = {}
        self._readers: dict[Path, subprocess.Popen[bytes]] = {}
        self._running = ExitStack()

    def close(self) -> None:
        """End the git processes that read the stored files."""
        self._running.close()

    def status(self, path: Path) -> os.stat_result | None:
        path = self.real_path(path)
        if path in self._stored:
            return _stored_status(self._stored[path].mode, self._stored[path].size)
        if path in self._stored_names:
            return _stored_status(stat.S_IFDIR, 0)
        if self._is_hidden(path):
            return None
        return super().status(path)

    def read_bytes(self, path: Path) -> bytes:
        path = self.real_path(path)
        if path in self._stored:
            return self._stored_bytes(path)
        return super().read_bytes(path)

    def listing(self, folder: Path) -> Listing:
        folder = self.real_path(folder)
        names = set(self._stored_names.get(folder, ()))
        for names_on_disk in super().listing(folder):
            names.update(name for name in names_on_disk if not self._is_hidden(folder / name))
        files = []
        folders = []
        links = []
        for name in sorted(names):
            status = self.status(folder / name)
            if status is None or not stat.S_ISDIR(status.st_mode):
                files.append(name)
            elif self._link_text(folder / name) is None:
                folders.append(name)
            else:
                links.append(name)
        return Listing(tuple(files), tuple(folders), tuple(links))

    def real_path(self, path: Path) -> Path:
        if path not in self._real_paths:
            # A loop of links ends at this.
            self._real_paths[path] = path
            self._real_paths[path] = self._resolved(path.absolute())
        return self._real_paths[path]

    def _resolved(self, path: Path) -> Path:
        if path.parent == path:
            return path
        folder = self.real_path(path.parent)
        if path.name == "..":
            return folder.parent
        entry = disk_spelling(folder / path.name)
        target = self._link_text(entry)
        if target is None:
            return entry
        return self.real_path(folder / target)

    def _link_text(self, path: Path) -> str | None:
        """What a symbolic link holds, or None if the path is no link."""
        if path in self._stored and stat.S_ISLNK(self._stored[path].mode):
            return os.fsdecode(self._stored_bytes(path))
        is_on_disk = path not in self._stored and path not in self._stored_names
        if is_on_disk and os.path.islink(path) and not self._is_hidden(path):
            return os.readlink(path).removeprefix(_LONG_PATH_PREFIX)
        return None

    def _is_hidden(self, path: Path) -> bool:
        return bool(self._hidden) and (path in self._hidden or not self._hidden.isdisjoint(path.parents))

    def _stored_bytes(self, path: Path) -> bytes:
        file = self._stored[path]
        if file.repository not in self._readers:
            command = running_git(file.repository, "cat-file", "--batch")
            self._readers[file.repository] = self._running.enter_context(command)
        reader = self._readers[file.repository]
        assert reader.stdin is not None and reader.stdout is not None
        reader.stdin.write(f"{file.object_id}\n".encode())
        reader.stdin.flush()
        # git answers with `ID blob SIZE`, the content and a line end, or else with `ID missing`.
        if b" blob " not in reader.stdout.readline():
            raise GitError(f"This clone lacks the old content of {code(path.name)}. Fetch it first.")
        return reader.stdout.read(file.size + 1)[:-1]


def tracked_files(repositories: Iterable[Path]) -> Steps[Snapshot]:
    """The working trees of some repositories, without the files that `git add` has yet to be given."""
    hidden: list[Path] = []
    for repository in repositories:
        names = yield from _untracked_names(repository)
        hidden += map(RepositoryPaths(repository).path, names)
    return Snapshot(hidden, {})


def commit_of(repository: Path, revision: str) -> Steps[str | None]:
    """The ID of the commit that a revision names, or None if it names none. Raises `GitError` if git cannot look."""
    yield from git_output(repository, "rev-parse", "--git-dir")
    try:
        # A suffix cannot be added to every form of a revision, such as `:/message`.
        found = yield from git_output(repository, "rev-parse", "--verify", "--end-of-options", revision)
        commit = yield from git_output(repository, "rev-parse", "--verify", f"{found.strip()}^{{commit}}")
    except (GitError, ValueError):
        return None
    return commit.strip()


def files_at(repository: Path, commit: str) -> Steps[Snapshot]:
    """The files of a repository and of its submodules as they were at a commit. Raises `GitError` if git fails."""
    hidden: list[Path] = []
    stored: dict[Path, _StoredFile] = {}
    yield from _add_commit(repository, commit, hidden, stored)
    return Snapshot(hidden, stored)


def _add_commit(repository: Path, commit: str, hidden: list[Path], stored: dict[Path, _StoredFile]) -> Steps[None]:
    """Add a commit's files to `stored`, and those of the working tree that it lacks to `hidden`."""
    index = yield from git_records(repository, "ls-files", "-t")
    tags = {name: tag for tag, _, name in (record.partition(" ") for record in index)}
    untracked = yield from _untracked_names(repository)
    # git lists a nested repository as a folder. It has a history of its own, so it stays as it is.
    new_names = {*tags, *(name for name in untracked if not name.endswith("/"))}

    records = yield from git_records(repository, "ls-tree", "-r", "--long", commit)
    paths = RepositoryPaths(repository)
    for name, file in _stored_files(repository, records):
        new_names.discard(name)
        path = paths.path(name)
        if file.mode == _SUBMODULE_MODE:
            yield from _add_submodule(path, file.object_id, hidden, stored)
        elif tags.get(name) != _SKIPPED_TAG or path.exists():
            stored[path] = file
        yield None
    hidden += map(paths.path, new_names)


def _add_submodule(folder: Path, commit: str, hidden: list[Path], stored: dict[Path, _StoredFile]) -> Steps[None]:
    if not (folder / ".git").exists():
        return
    if (yield from commit_of(folder, commit)) is None:
        raise GitError(f"The submodule {code(folder.name)} lacks its old commit {commit}. Fetch it first.")
    yield from _add_commit(folder, commit, hidden, stored)


def _stored_files(repository: Path, records: list[str]) -> Iterator[tuple[str, _StoredFile]]:
    """The name and the file of each record of `git ls-tree --long`."""
    for record in records:
        fields, _, name = record.partition("\t")
        mode, _, object_id, size = fields.split()
        # A submodule has no size, and nor has a file that a partial clone lacks.
        known_size = int(size) if size.isdigit() else 0
        yield name, _StoredFile(repository, int(mode, 8), object_id, known_size)


def _untracked_names(repository: Path) -> Steps[list[str]]:
    """The files that git neither tracks nor ignores. What makes an environment is left out, ignored or not."""
    patterns = [f"--exclude={name}" for name in (*SKIPPED_FOLDERS, *ENVIRONMENT_MARKS)]
    return git_records(repository, "ls-files", "--others", "--exclude-standard", *patterns)


def _names_by_folder(paths: Iterable[Path]) -> dict[Path, set[str]]:
    """For each folder above some of the paths, the names in it that lead to one."""
    names = defaultdict[Path, set[str]](set)
    for path in paths:
        while path.name and path.name not in names[path.parent]:
            names[path.parent].add(path.name)
            path = path.parent
    return dict(names)


def _with_emptied_folders(paths: Iterable[Path]) -> set[Path]:
    """Some paths, and the folders that hold nothing else."""
    hidden = set(paths)
    for folder in sorted(_names_by_folder(hidden), reverse=True):
        names = [name for names in FileSystem().listing(folder) for name in names]
        if all(folder / name in hidden for name in names):
            hidden.add(folder)
    return hidden


def _stored_status(mode: int, size: int) -> os.stat_result:
    """The status of something that never changes."""
    return os.stat_result((mode, 0, 0, 1, 0, 0, size, 0, 0, 0), {"st_mtime_ns": 0, "st_ctime_ns": 0})
