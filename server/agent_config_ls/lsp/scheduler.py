"""Running long work on the event loop, in slices so short that no message waits for it."""

from __future__ import annotations

import asyncio
import logging
from dataclasses import dataclass
from enum import IntEnum, auto
from time import monotonic

from agent_config_ls.model.steps import Progress, Steps

from .garbage import GarbageCollector
from .progress import ProgressDisplay

logger = logging.getLogger(__name__)

_SLICE_SECONDS = 0.004
# A message that arrives during a slice takes this many turns of the event loop to reach its handler.
_TURNS_BETWEEN_SLICES = 3
_QUIET_SECONDS = 0.1
_SLICES_OF_A_LONG_JOB = 5
_SECONDS_BEFORE_FULL_COLLECTION = 2


class Priority(IntEnum):
    """What goes first. From `SHOWN_ANSWERS` on, a job also waits for a pause in the user's typing."""

    REPORTED_CHANGES = auto()
    OPEN_FILES = auto()
    REQUESTS = auto()
    SHOWN_ANSWERS = auto()
    UNREPORTED_CHANGES = auto()
    CLOSED_FILES = auto()


@dataclass(eq=False)
class Job:
    """Some steps, which wait for `delay` seconds. `slices` and `seconds` say how much time they have had so far."""

    priority: Priority
    steps: Steps[None]
    display: ProgressDisplay | None = None
    delay: float = 0
    starts_at: float = 0
    slices: int = 0
    seconds: float = 0


class Scheduler:
    """The jobs that are under way. Those of one priority take turns. With none, nothing is left on the event loop."""

    def __init__(self) -> None:
        self.garbage = GarbageCollector()
        self._jobs: list[Job] = []
        self._quiet_at = 0.0
        self._handle: asyncio.Handle | None = None
        self._is_shut_down = False

    @property
    def is_idle(self) -> bool:
        """Whether no job is under way or waiting."""
        return not self._jobs

    def has(self, job: Job | None) -> bool:
        """Whether a job has been started, and has neither ended nor been stopped."""
        return job in self._jobs

    def start(self, job: Job) -> None:
        """Add a job, which gets its first slice after its delay."""
        job.starts_at = monotonic() + job.delay
        self._jobs.append(job)
        self._schedule()

    def start_now(self, job: Job) -> None:
        """Add a job and give it a slice at once, so that a short one is done before the next message is read."""
        self._jobs.append(job)
        self._run_slice(job)
        self._schedule()

    def stop(self, job: Job | None) -> None:
        """Give a job no more slices."""
        if job is not None and job in self._jobs:
            self._jobs.remove(job)
            if job.display is not None:
                job.display.end()

    def wait_for_quiet(self) -> None:
        """Hold back the background jobs for a moment, since another keystroke is likely to follow."""
        self._quiet_at = monotonic() + _QUIET_SECONDS

    def shut_down(self) -> None:
        """Stop all jobs, and run no later ones."""
        self._is_shut_down = True
        for job in list(self._jobs):
            self.stop(job)
        self._schedule()

    def _schedule(self) -> None:
        if self._handle is not None:
            self._handle.cancel()
        if self._is_shut_down:
            return
        loop = asyncio.get_running_loop()
        if not self.is_idle:
            delay = min(self._ready_at(job) for job in self._jobs) - monotonic()
            if delay > 0:
                self._handle = loop.call_later(delay, self._run_next)
            else:
                self._wait_for_turns(_TURNS_BETWEEN_SLICES)
        elif self.garbage.has_piled_up():
            self._handle = loop.call_later(_SECONDS_BEFORE_FULL_COLLECTION, self.garbage.collect_all)

    def _wait_for_turns(self, turns: int) -> None:
        if turns == 0:
            self._run_next()
        else:
            self._handle = asyncio.get_running_loop().call_soon(self._wait_for_turns, turns - 1)

    def _ready_at(self, job: Job) -> float:
        if job.priority >= Priority.SHOWN_ANSWERS:
            return max(job.starts_at, self._quiet_at)
        return job.starts_at

    def _run_next(self) -> None:
        now = monotonic()
        ready = [job for job in self._jobs if self._ready_at(job) <= now]
        if ready:
            job = min(ready, key=lambda job: job.priority)
            self._jobs.remove(job)
            self._jobs.append(job)
            self._run_slice(job)
        self._schedule()

    def _run_slice(self, job: Job) -> None:
        start = monotonic()
        progress: Progress | None = None
        try:
            while True:
                progress = next(job.steps) or progress
                if monotonic() >= start + _SLICE_SECONDS:
                    break
        except StopIteration:
            self.stop(job)
            return
        except Exception:
            logger.exception("A job of the priority %s failed", job.priority.name)
            self.stop(job)
            return
        job.slices += 1
        job.seconds += monotonic() - start
        if job.display is not None:
            job.display.update(job.seconds, progress)
        if job.slices >= _SLICES_OF_A_LONG_JOB:
            self.garbage.set_survivors_aside()
