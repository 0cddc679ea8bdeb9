"""Long work, written as a generator that yields wherever other work may take a turn."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from typing import NamedTuple, TypeVar, cast

T = TypeVar("T")
Item = TypeVar("Item")


class Progress(NamedTuple):
    """How many files of a `total` are `done`."""

    done: int
    total: int


Steps = Generator[Progress | None, None, T]


def in_one_step(compute: Callable[[], T]) -> Steps[T]:
    """What a function gives, as steps that never pause."""
    yield from ()
    return compute()


def any_in_steps(conditions: Iterable[bool]) -> Steps[bool]:
    """The same as `any`, with a step for each condition."""
    for condition in conditions:
        if condition:
            return True
        yield None
    return False


def map_in_steps(function: Callable[[Item], T], items: Iterable[Item]) -> Steps[list[T]]:
    """What a function gives for each item, with a step for each."""
    results = []
    for item in items:
        results.append(function(item))
        yield None
    return results


def finish(steps: Steps[T]) -> T:
    """The result of some steps, taken with no pause."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return cast(T, end.value)
