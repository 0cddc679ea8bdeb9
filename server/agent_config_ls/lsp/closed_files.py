"""Keeping the diagnostics of the workspace's closed files equal to what `check` would report."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.cells import Watch
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import INFO
from agent_config_ls.model.steps import Progress, Steps
from agent_config_ls.model.walk import NamesByFolder, walk_project

from .documents import OpenFile
from .progress import ProgressDisplay
from .publisher import CheckedFile, Publisher
from .scheduler import Job, Priority, Scheduler
from .watch_list import WatchList


class ClosedFiles(WatchList[Path, CheckedFile]):
    """Checks, in the background, each file of the workspace folders that may be a config and is not open."""

    def __init__(self, publisher: Publisher, scheduler: Scheduler) -> None:
        super().__init__(publisher.documents, scheduler)
        self._publisher = publisher
        self._is_on = False
        self._names_by_folder: NamesByFolder = {}
        self._listing_watch = Watch(self.store, self.wake)
        # The URI of each closed file that has diagnostics.
        self._uris: dict[Path, str] = {}

    def turn(self, is_on: bool) -> None:
        """Start checking closed files, or stop and take back their diagnostics."""
        if is_on != self._is_on:
            self._is_on = is_on
            self._listing_watch.discard()
            self.wake()

    def after_open(self, file: OpenFile) -> None:
        """Leave a file to `OpenFiles`. Its diagnostics stay until those replace them."""
        self.remove(file.path)
        uri = self._uris.pop(file.path, None)
        if uri is not None and uri != file.uri:
            self._publisher.clear(uri)

    def after_close(self, file: OpenFile) -> None:
        """Take a file over from `OpenFiles`, or take back its diagnostics if it is not the workspace's."""
        is_listed = file.path.name in self._names_by_folder.get(file.path.parent, ())
        if is_listed:
            self.add(file.path)
        if is_listed and self.documents.uri(file.path) == file.uri:
            self._uris[file.path] = file.uri
        else:
            self._publisher.clear(file.uri)

    def new_job(self) -> Job:
        display = ProgressDisplay(self._publisher.server, "Checking configs")
        return Job(Priority.CLOSED_FILES, self._check_pending(), display)

    def compute(self, key: Path, files: Files) -> CheckedFile | None:
        if self.documents.is_open(key):
            return None
        return self._publisher.check(self._publisher.workspace.uncached_analysis(key, files))

    def use(self, key: Path, result: CheckedFile | None) -> None:
        if result is None:
            self._clear(key)
            return
        # A settings file is broken for most of the time that it is typed in.
        if result.settings.path is not None and not self.documents.is_open(result.settings.path):
            self._publisher.show_settings_errors(result.settings)
        # As in `check`, hints are left out.
        findings = [finding for finding in result.findings if finding.severity <= INFO]
        if findings:
            uri = self._uris.setdefault(key, self.documents.uri(key))
            self._publisher.publish(uri, findings)
        else:
            self._clear(key)

    def _clear(self, path: Path) -> None:
        uri = self._uris.pop(path, None)
        if uri is not None:
            self._publisher.clear(uri)

    def _check_pending(self) -> Steps[None]:
        done = 0
        while self.pending or not self._listing_watch.is_settled:
            if self._listing_watch.is_settled:
                yield from self.update_next()
                done += 1
                yield Progress(done, done + len(self.pending))
            else:
                yield from self._follow_listing()

    def _follow_listing(self) -> Steps[None]:
        """Add the files that have appeared in the workspace, and remove those that have gone."""
        old = self._names_by_folder
        self._names_by_folder = new = yield from self._list_files()
        added = []
        for folder in old | new:
            old_names = old.get(folder, ())
            new_names = new.get(folder, ())
            if old_names != new_names:
                for name in set(old_names).difference(new_names):
                    self.remove(folder / name)
                    self._clear(folder / name)
                    yield None
                added += [(folder, name) for name in sorted(set(new_names).difference(old_names))]
            yield None
        # The last to be added is checked first. Few Python files are configs, so they wait for the others.
        added.sort(key=lambda place: place[1].endswith(".py"))
        for folder, name in reversed(added):
            self.add(folder / name)
            yield None

    def _list_files(self) -> Steps[NamesByFolder]:
        self._listing_watch.discard()
        self._listing_watch = Watch(self.store, self.wake)
        files = Files(self.store, self._listing_watch)
        names_by_folder: NamesByFolder = {}
        if not self._is_on:
            return names_by_folder
        for root in files.roots:
            names_under_root = yield from files.search_in_steps(walk_project, root)
            for folder, names in names_under_root.items():
                # One workspace folder may lie inside another.
                names_by_folder[folder] = names_by_folder.get(folder, ()) + names
        return names_by_folder
