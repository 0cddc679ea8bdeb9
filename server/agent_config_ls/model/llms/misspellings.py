"""Telling a misspelt model name from one that the catalogue does not have yet."""

from __future__ import annotations

import re
from functools import lru_cache

from .catalogue import Catalogue
from .naming import Naming

# Wrong separators may be several in one name, as in `claude_sonnet_4_5`.
_MOST_EDITS = 4
# One key too many or too few also shifts the end of the text that is compared with a prefix.
_MOST_EDITS_IN_PREFIX = 2
# Any change to a name as short as `o3` gives another name.
_SHORTEST_NAME = 4
_SEPARATOR = re.compile(r"[\W_]")
_DIGIT = re.compile(r"\d")
# `8b`, `1.7b` and `32k`
_SIZE = re.compile(r"\d+(?:[.p]\d+)?[bmkt](?![a-z])")
# The letter with which vendors mark an omni, a vision or a nano variant of a version.
_VARIANT_MARK = re.compile(r"(?<=\d)[ovn](?=-|$)")


@lru_cache(maxsize=4096)
def intended_name(catalogue: Catalogue, naming: Naming, written: str) -> str | None:
    """The listed name that an unlisted one is a slip of the keyboard for, or None. A current model wins a tie."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    spellings = _candidates(catalogue, naming, written)
    matches = process.extract(
        written, spellings, scorer=OSA.distance, processor=str.lower, score_cutoff=_MOST_EDITS, limit=None
    )
    if any(_could_be_newer(written, name) for name, _, _ in matches):
        return None
    slips = [(edits, name) for name, edits, _ in matches if _is_slip(written, name, edits)]
    if not slips:
        return None
    _, name = min(slips, key=lambda slip: (slip[0], _is_retired(catalogue, naming, slip[1])))
    return name


def _candidates(catalogue: Catalogue, naming: Naming, written: str) -> list[str]:
    """The names that may have been meant: those under a known prefix, or else bare ones and those of a near prefix."""
    from rapidfuzz.distance import OSA

    if not naming.takes_prefix:
        return catalogue.spellings(naming)
    prefix, slash, _ = written.partition("/")
    if slash and prefix in catalogue.providers:
        return [name for name in catalogue.spellings(naming, [prefix]) if name.startswith(prefix + slash)]
    providers = list(naming.bare)
    for known in (*catalogue.providers, *naming.other_prefixes):
        if OSA.distance(written[: len(known)].lower(), known) <= _MOST_EDITS_IN_PREFIX:
            providers.append(naming.other_prefixes.get(known, known))
    return catalogue.spellings(naming, providers)


def _is_retired(catalogue: Catalogue, naming: Naming, name: str) -> bool:
    model = catalogue.find(naming, name)
    return model is not None and catalogue.is_retired(model)


def _could_be_newer(written: str, known: str) -> bool:
    """Whether a name is a known one with higher numbers, as `gpt-5o` is `gpt-4o`, or a variant of it."""
    if _VARIANT_MARK.sub("", written) == known:
        return True
    return _DIGIT.sub("0", written) == _DIGIT.sub("0", known) and written > known


def _is_slip(written: str, known: str, edits: float) -> bool:
    """Whether a name differs from a known one in one key, or only in separators and case, and not in its numbers."""
    if len(known) < _SHORTEST_NAME:
        return False
    # Names with capitals are those of open weights, which hosts take in either case.
    if edits == 0:
        return known.islower()
    written = written.lower()
    known = known.lower()
    if edits == 1 and written.replace("0", "o") == known.replace("0", "o"):
        return True
    if _DIGIT.findall(written) != _DIGIT.findall(known) or _has_another_size(written, known):
        return False
    return edits == 1 or _SEPARATOR.sub("", written) == _SEPARATOR.sub("", known)


def _has_another_size(written: str, known: str) -> bool:
    sizes = _SIZE.findall(written)
    known_sizes = _SIZE.findall(known)
    return len(sizes) == len(known_sizes) and sizes != known_sizes
