"""The strings of a Python file that an edit must keep: all but those in the code that it means to replace."""

from __future__ import annotations

from agent_config_ls.model.changes import NewCode
from agent_config_ls.model.findings import Edit
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import Sequence


def strings_outside_new_code(old: Document, new: Document, edits: list[Edit]) -> tuple[Sequence, Sequence]:
    """The strings of a file before and after some edits, without those that `NewCode` removes or writes."""
    old_ranges = []
    new_ranges = []
    growth = 0
    for edit in sorted(edits, key=lambda edit: (edit.span.start, edit.span.end)):
        _, start, end = edit.span
        if any(isinstance(change, NewCode) for change in edit.changes):
            old_ranges.append((start, end))
            new_ranges.append((start + growth, start + growth + len(edit.text)))
        growth += len(edit.text) - (end - start)
    return _strings_outside(old, old_ranges), _strings_outside(new, new_ranges)


def _strings_outside(document: Document, ranges: list[tuple[int, int]]) -> Sequence:
    strings = []
    for string in document.root.elements():
        if not any(start <= string.start and string.end <= end for start, end in ranges):
            strings.append(string)
    return Sequence(document.source, 0, len(document.source.text), strings)
