"""Finding the name that an unknown one is a typo for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from .letter_index import LetterIndex
from .wording import MOST_LISTED, code_list

# An index costs about as much to build as this many comparisons with every name.
_SEARCHES_BEFORE_INDEX = 10


def nearest(name: str, known: Iterable[str], most_edits: int | None = None) -> str | None:
    """The known name that `name` is most likely a typo for, or None if none is close."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if most_edits is None:
        most_edits = _edits_allowed(name)
    others = [other for other in known if other != name]
    best = process.extractOne(name, others, scorer=OSA.distance, processor=_normalised, score_cutoff=most_edits)
    if best is None:
        return None
    suggestion, distance, _ = best
    # A name of which every letter changes is another name.
    if distance >= len(name):
        return None
    return suggestion


class KnownNames:
    """Names to hold many unknown ones against, without comparing each with all of them."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)
        self._suggestions: dict[tuple[str, tuple[str, ...]], str | None] = {}

    def nearest(self, name: str, left_out: tuple[str, ...] = ()) -> str | None:
        """The same as the function `nearest`, for all names but those that are `left_out`."""
        question = (name, left_out)
        if question not in self._suggestions:
            if len(self._suggestions) < _SEARCHES_BEFORE_INDEX:
                self._suggestions[question] = nearest(name, self._without(left_out))
            else:
                self._suggestions[question] = self._nearest_in_index(name, left_out)
        return self._suggestions[question]

    def sentence(self, left_out: tuple[str, ...] = ()) -> str:
        """A sentence that lists the names, or nothing if there are none. Each that is `left_out` must be one."""
        first_names = list(islice(self._without(left_out), MOST_LISTED))
        if not first_names:
            return ""
        return f"Known: {code_list(first_names, count=len(self.names) - len(left_out))}."

    def _without(self, left_out: tuple[str, ...]) -> Iterator[str]:
        return (name for name in self.names if name not in left_out)

    @cached_property
    def _index(self) -> LetterIndex:
        return LetterIndex([_normalised(name) for name in self.names])

    def _nearest_in_index(self, name: str, left_out: tuple[str, ...]) -> str | None:
        # A name of which every letter changes is another name.
        most_edits = min(_edits_allowed(name), len(name) - 1)
        for number in self._index.matches(_normalised(name), most_edits):
            other = self.names[number]
            if other != name and other not in left_out:
                return other
        return None


def _edits_allowed(name: str) -> int:
    if len(name) < 6:
        return 1
    if len(name) < 14:
        return 2
    return 3


def _normalised(name: str) -> str:
    return name.lower().replace("-", "_")
