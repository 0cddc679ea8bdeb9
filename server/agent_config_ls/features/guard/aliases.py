"""Keeping an edit of an anchored YAML value from the aliases that it is not meant for."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.changes import Change, NewText, NewValue, changed_value
from agent_config_ls.model.editing import set_value
from agent_config_ls.model.findings import Edit
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.wording import code, dotted_path
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Alias, Anchor, Entry, KeyPath, Node, Sequence, descendants


class SharedText:
    """The parts of a file that its aliases repeat."""

    def __init__(self, document: Document) -> None:
        anchors = {alias.anchor for alias in document.aliases}
        # The broken part of a file may hold an alias of any anchor.
        if document.has_errors:
            anchors = set(document.anchors)
        self._outermost: list[Anchor] = []
        for anchor in sorted(anchors, key=lambda anchor: anchor.start):
            if not self._outermost or anchor.target.end > self._outermost[-1].target.end:
                self._outermost.append(anchor)

    def anchor_around(self, span: Span) -> Anchor | None:
        """The outermost anchor whose value holds a span, or None if the span is not shared."""
        following = bisect_right(self._outermost, span.start, key=lambda anchor: anchor.target.start)
        if following == 0 or span.end > self._outermost[following - 1].target.end:
            return None
        return self._outermost[following - 1]


class _Use(NamedTuple):
    """A key or value at one `path` of a file. `alias` is what is written there, if that is a `*name`."""

    path: KeyPath
    node: Node
    alias: Alias | None = None


class Uses:
    """Every use of each key and value of a document whose aliases are expanded."""

    def __init__(self, expanded: Document, schema: Schema | None) -> None:
        self._shared_text = SharedText(expanded)
        self._by_range: dict[tuple[int, int], list[_Use]] = defaultdict(list)
        anchored = {(anchor.target.start, anchor.target.end) for anchor in expanded.anchors}
        for entry in expanded.root.pairs():
            if not _only_holds_anchors(entry, anchored, schema):
                for use in _uses_in_entry(entry, ()):
                    self._by_range[use.node.start, use.node.end].append(use)

    def confined(self, edits: list[Edit]) -> list[Edit]:
        """Edits that change a shared value only for the uses that the given ones name. May raise `Unavailable`.

        If those uses are all aliases, the new value is written in their place and the anchor is left alone.
        """
        changes_by_range: dict[tuple[int, int], list[Change]] = defaultdict(list)
        for edit in edits:
            for change in edit.changes:
                changes_by_range[change.span.start, change.span.end].append(change)

        confined = []
        written_out = set()
        for text_range, changes in changes_by_range.items():
            alias_edits = self._edits_of_aliases(changes, self._by_range.get(text_range, []))
            if alias_edits is not None:
                confined += alias_edits
                written_out.add(text_range)
        for edit in edits:
            if not any((change.span.start, change.span.end) in written_out for change in edit.changes):
                confined.append(edit)
        return confined

    def _edits_of_aliases(self, changes: list[Change], uses: list[_Use]) -> list[Edit] | None:
        """Edits that write the changed value in place of aliases, or None if the changes are meant for every use."""
        meant_numbers = {change.span.source.alias_use for change in changes}
        meant = [use for use in uses if use.node.source.alias_use in meant_numbers]
        others = [use for use in uses if use.node.source.alias_use not in meant_numbers]
        if not others:
            return None
        aliases = [use.alias for use in meant if use.alias is not None]
        is_single_value = all(isinstance(change, NewValue | NewText) for change in changes)
        are_only_aliases = bool(meant) and len(aliases) == len(meant)
        if is_single_value and are_only_aliases and set(aliases).isdisjoint(use.alias for use in others):
            value = changed_value(meant[0].node.plain(), changes)
            return [set_value(alias, value) for alias in aliases]
        raise Unavailable(self._refusal(changes[0].span, others[0]))

    def _refusal(self, span: Span, other: _Use) -> str:
        anchor = self._shared_text.anchor_around(span)
        if other.alias is not None:
            anchor = other.alias.anchor
        name = anchor.name if anchor else ""
        return (
            f"This would also change {code(dotted_path(other.path))} in {code(span.path.name)}, which shares the "
            f"value through {code('&' + name)}. Write the value out in place of {code('*' + name)} first."
        )


def _only_holds_anchors(entry: Entry, anchored: set[tuple[int, int]], schema: Schema | None) -> bool:
    """Whether a top-level key that the framework does not know is there only to define anchors.

    So are `defaults: &defaults {...}`, `shared: [&a {...}, &b {...}]` and `x-model: &model gpt-5.5`.
    `topic: &topic sales` is not: it is the kind of setting that a user's own code reads.
    """
    if schema is None or entry.name in schema.properties:
        return False

    def is_anchored_here(node: Node) -> bool:
        return node.source.alias_use == 0 and (node.start, node.end) in anchored

    value = entry.value
    if str(entry.name).startswith("x-"):
        return is_anchored_here(value) or any(is_anchored_here(node) for _, _, node in descendants(value))
    children = value.elements() or [child.value for child in value.pairs()]
    return bool(children) and (is_anchored_here(value) or all(is_anchored_here(child) for child in children))


def _uses_in_entry(entry: Entry, parent_path: KeyPath) -> Iterator[_Use]:
    path = (*parent_path, entry.name)
    yield _Use(path, entry.key)
    yield from _uses_in_value(_Use(path, entry.value, entry.alias))


def _uses_in_value(use: _Use) -> Iterator[_Use]:
    yield use
    node = use.node
    for entry in node.pairs():
        yield from _uses_in_entry(entry, use.path)
    if isinstance(node, Sequence):
        for index, item in enumerate(node.items):
            yield from _uses_in_value(_Use((*use.path, index), item, node.aliases.get(index)))
