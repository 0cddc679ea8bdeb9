"""Finding the name that an unknown one is a typo for."""

from __future__ import annotations

from collections.abc import Iterable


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


def _edits_allowed(name: str) -> int:
    if len(name) < 6:
        return 1
    if len(name) < 14:
        return 2
    return 3


def _normalised(name: str) -> str:
    return name.lower().replace("-", "_")
