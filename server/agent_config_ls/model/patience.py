"""Turning ordinary code, which may start a long search anywhere, into steps."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from .cells import Search, Unfinished
from .steps import Steps
from .store import Store

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Each pause costs a new start, which must not go on for ever in a file that needs a search for each of its lines.
_MAX_PAUSES = 8


def patiently(store: Store, compute: Callable[[*Arguments], T], *arguments: *Arguments) -> Steps[T]:
    """The result of `compute(*arguments)`, which is called again after each search that it has to wait for."""
    finished: list[Search] = []
    while len(finished) < _MAX_PAUSES:
        try:
            with store.pausing():
                return compute(*arguments)
        except Unfinished as pause:
            search = pause.search
        # Completion edits the file for a moment, so a search that depends on that text would pause each time.
        if search in finished:
            break
        yield from _finish_search(search)
        finished.append(search)
    return compute(*arguments)


def _finish_search(search: Search) -> Steps[None]:
    yield None
    while not search.is_settled:
        waits_for = search
        try:
            with search.store.pausing():
                search.update()
        except Unfinished as pause:
            waits_for = pause.search
        if waits_for is not search:
            yield from _finish_search(waits_for)
        yield None
