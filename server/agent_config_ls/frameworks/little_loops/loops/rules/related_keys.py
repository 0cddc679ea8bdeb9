"""What the rules about several keys share: whether a key is set, keys that conflict, and limits that must ascend."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from agent_config_ls.model.findings import ERROR, Finding, Related, Severity
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Entry, Node

from ..catalog.constants import REFUSED
from ..resolve.loop import Loop


class _Limit(NamedTuple):
    """A key whose value is a number, or can be read as one."""

    entry: Entry
    number: float


def non_null_entry(mapping: Node, key: str) -> Entry | None:
    """A key's entry, or None if it is absent or null."""
    entry = mapping.entry(key)
    if entry is None or entry.value.is_null:
        return None
    return entry


def truthy_entry(mapping: Node, key: str) -> Entry | None:
    """A key's entry, or None if it is absent or Python takes its value for false."""
    entry = mapping.entry(key)
    if entry is None or not entry.value:
        return None
    return entry


def number_in(entry: Entry) -> float | None:
    """An entry's value as Python's `float` reads it, or None if that raises."""
    try:
        return float(entry.value.plain())
    except (TypeError, ValueError, OverflowError):
        return None


def conflict_finding(loop: Loop, rule: str, severity: Severity, message: str, *entries: Entry) -> Finding:
    """A finding about keys that may be written in different files. It is on the nearest, and links to the others."""
    blamed = loop.nearest_entry(*entries)
    related = []
    for entry in entries:
        if entry is not blamed:
            related.append(Related(entry.key.span, f"{code(entry.name)} is set here."))
    return Finding(rule, severity, blamed.key.span, message, related=tuple(related))


def at_most_findings(loop: Loop, mapping: Node, keys: tuple[str, ...]) -> Iterator[Finding]:
    """An error for each of these limits that is more than the next one."""
    for lower, upper in _neighbouring_limits(mapping, keys):
        if lower.number > upper.number:
            yield _order_finding(loop, lower, "at most", upper)


def less_than_findings(loop: Loop, mapping: Node, keys: tuple[str, ...]) -> Iterator[Finding]:
    """An error for each of these limits that is not less than the next one."""
    for lower, upper in _neighbouring_limits(mapping, keys):
        if lower.number >= upper.number:
            yield _order_finding(loop, lower, "less than", upper)


def _neighbouring_limits(mapping: Node, keys: tuple[str, ...]) -> Iterator[tuple[_Limit, _Limit]]:
    """The pairs that little-loops compares: neighbours among the keys that are both written as numbers."""
    if not mapping:
        return
    limits = [_limit(mapping, key) for key in keys]
    for lower, upper in pairwise(limits):
        if lower is not None and upper is not None:
            yield lower, upper


def _limit(mapping: Node, key: str) -> _Limit | None:
    entry = mapping.entry(key)
    if entry is None:
        return None
    number = number_in(entry)
    if number is None:
        return None
    return _Limit(entry, number)


def _order_finding(loop: Loop, lower: _Limit, relation: str, upper: _Limit) -> Finding:
    message = (
        f"{code(lower.entry.name)} ({lower.number:g}) must be {relation} "
        f"{code(upper.entry.name)} ({upper.number:g}). {REFUSED}"
    )
    return conflict_finding(loop, "limits-out-of-order", ERROR, message, lower.entry, upper.entry)
