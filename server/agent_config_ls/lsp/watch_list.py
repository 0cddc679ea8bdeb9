"""Keeping many results up to date, by computing again just those that a change concerns."""

from __future__ import annotations

import logging
from collections import OrderedDict
from collections.abc import Hashable
from functools import partial
from typing import Generic, TypeVar

from agent_config_ls.model.cells import Watch
from agent_config_ls.model.files import Files
from agent_config_ls.model.patience import patiently
from agent_config_ls.model.steps import Steps

from .documents import Documents
from .scheduler import Job, Scheduler

Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")

logger = logging.getLogger(__name__)


class WatchList(Generic[Key, Result]):
    """Watches what the result for each key has read. A key is `pending` once any of that may have changed.

    A subclass says how to `compute` a result and how to `use` it, and makes the job that calls `update_next`.
    """

    def __init__(self, documents: Documents, scheduler: Scheduler) -> None:
        self.documents = documents
        self.scheduler = scheduler
        self.store = documents.workspace.store
        self.job: Job | None = None
        # An ordered set. The last is the next.
        self.pending: OrderedDict[Key, None] = OrderedDict()
        self._watches: dict[Key, Watch] = {}
        self._failed: set[Key] = set()

    def compute(self, key: Key, files: Files) -> Result | None:
        """The result for a key, read through a view. It may be paused and called again, so it must send nothing."""
        raise NotImplementedError

    def use(self, key: Key, result: Result | None) -> None:
        """Act on a new result. It is also None if `compute` failed."""
        raise NotImplementedError

    def new_job(self) -> Job:
        """A job that updates the pending keys."""
        raise NotImplementedError

    def wake(self) -> None:
        """Start a job, unless one is under way."""
        if not self.scheduler.has(self.job):
            self.job = self.new_job()
            self.scheduler.start(self.job)

    def add(self, key: Key) -> None:
        """Have a key's result computed before all others, whether or not it has been before."""
        self.remove(key)
        self._mark_pending(key)

    def remove(self, key: Key) -> None:
        """Stop watching for a key."""
        self._discard_watch(key)
        self.pending.pop(key, None)
        self._failed.discard(key)

    def watch(self, key: Key) -> Files:
        """A view whose reads are watched for a key, in place of those that were."""
        self._discard_watch(key)
        self._watches[key] = Watch(self.store, partial(self._mark_pending, key))
        return Files(self.store, self._watches[key])

    def retry_failures(self) -> None:
        """Add the keys again whose results failed, since what those depend on is not known."""
        for key in list(self._failed):
            self.add(key)

    def update_next(self) -> Steps[None]:
        """Bring the result of one pending key up to date."""
        key = next(reversed(self.pending))
        try:
            yield from patiently(self.store, self._update, key)
        except Exception:
            logger.exception("Checking %s failed", key)
            if key in self.pending:
                self.remove(key)
                self._failed.add(key)
                self.use(key, None)

    def _update(self, key: Key) -> None:
        # The key may have been removed during a pause.
        if key not in self.pending:
            return
        if key in self._watches and self._watches[key].is_current():
            if self._watches[key].is_settled:
                del self.pending[key]
            return
        result = self.compute(key, self.watch(key))
        if self._watches[key].is_settled:
            self.use(key, result)
            self.pending.pop(key, None)
        else:
            # A change on disk came to light on the way, so the result may mix old and new.
            self._discard_watch(key)

    def _mark_pending(self, key: Key) -> None:
        self.pending[key] = None
        self.wake()

    def _discard_watch(self, key: Key) -> None:
        watch = self._watches.pop(key, None)
        if watch is not None:
            watch.discard()
