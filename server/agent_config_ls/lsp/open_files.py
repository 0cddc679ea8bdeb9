"""Keeping the diagnostics of the open files up to date, between requests and never for a superseded text."""

from __future__ import annotations

from agent_config_ls.model.files import Files
from agent_config_ls.model.steps import Steps

from .documents import is_old_version
from .progress import ProgressDisplay
from .publisher import CheckedFile, Publisher
from .scheduler import Job, Priority, Scheduler
from .watch_list import WatchList

# Just long enough to read a message that was sent right behind the edit, such as a completion request.
_DELAY_SECONDS = 0.0015


class OpenFiles(WatchList[str, CheckedFile]):
    """Checks the open documents by URI: the edited one first, and then those that depend on it."""

    def __init__(self, publisher: Publisher, scheduler: Scheduler) -> None:
        super().__init__(publisher.documents, scheduler)
        self._publisher = publisher

    def after_edit(self, uri: str) -> None:
        """Check a document that was opened or changed. One that waits for a search has to wait some more."""
        self.scheduler.stop(self.job)
        self.retry_failures()
        if not is_old_version(uri):
            self.add(uri)
        self.wake()

    def new_job(self) -> Job:
        display = ProgressDisplay(self._publisher.server, "Reading the project")
        return Job(Priority.OPEN_FILES, self._check_pending(), display, _DELAY_SECONDS)

    def compute(self, key: str, files: Files) -> CheckedFile | None:
        file = self.documents.open[key]
        # This makes the file pending again when the text of its other URI is dropped.
        files.source(file.path)
        if not self.documents.is_in_workspace(file):
            return None
        return self._publisher.check(self._publisher.workspace.analysis(file.path, files))

    def use(self, key: str, result: CheckedFile | None) -> None:
        file = self.documents.open[key]
        if not self.documents.is_in_workspace(file):
            return
        if result is None:
            self._publisher.clear(key, file.version)
        else:
            self._publisher.show_settings_errors(result.settings)
            self._publisher.publish(key, result.findings, file.version)

    def _check_pending(self) -> Steps[None]:
        while self.pending:
            yield from self.update_next()
            if self.pending:
                yield None
        self.scheduler.garbage.after_edit()
