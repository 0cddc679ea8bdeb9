"""Noticing changes on disk, whether or not the editor reports them."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from time import monotonic

from agent_config_ls.model.steps import Steps
from agent_config_ls.model.workspace import Workspace

from .scheduler import Job, Priority, Scheduler

# Looking at this many takes about a millisecond.
_FEW_INPUTS = 300
_MIN_SECONDS_BETWEEN_SWEEPS = 0.05
# So sweeps take at most a tenth of the time, however large the project is.
_REST_PER_SECOND_OF_SWEEP = 10


class Disk:
    """Looks at the paths that the editor reports, and sweeps over all others a little after any message.

    Some editors watch no files. Others report nothing outside the workspace, and a moved folder by its name alone.
    """

    def __init__(self, workspace: Workspace, scheduler: Scheduler) -> None:
        self._workspace = workspace
        self._scheduler = scheduler
        self._sweep_job: Job | None = None
        self._is_sweep_due = False
        self._rested_at = 0.0

    def after_report(self, paths: Iterable[Path]) -> None:
        """Look at paths that the editor says have changed."""
        self._scheduler.start_now(Job(Priority.REPORTED_CHANGES, self._workspace.look_at_paths(paths)))
        self.sweep_soon()

    def before_request(self) -> None:
        """Have a request see the files that it reads as they are now. In a small project, its searches do too."""
        if len(self._workspace.store.inputs) <= _FEW_INPUTS:
            self._workspace.store.update_inputs()
        else:
            self._workspace.store.start_revision()
        self.sweep_soon()

    def sweep_soon(self) -> None:
        """Have a sweep start some time after now."""
        self._is_sweep_due = True
        if not self._scheduler.has(self._sweep_job):
            self._start_sweep()

    def _start_sweep(self) -> None:
        delay = max(self._rested_at - monotonic(), _MIN_SECONDS_BETWEEN_SWEEPS)
        self._sweep_job = Job(Priority.UNREPORTED_CHANGES, self._sweep(), delay=delay)
        self._scheduler.start(self._sweep_job)

    def _sweep(self) -> Steps[None]:
        self._is_sweep_due = False
        yield from self._workspace.store.look_at_inputs()
        yield from self._workspace.store.drop_unused()
        assert self._sweep_job is not None
        self._rested_at = monotonic() + _REST_PER_SECOND_OF_SWEEP * self._sweep_job.seconds
        if self._is_sweep_due:
            self._start_sweep()
