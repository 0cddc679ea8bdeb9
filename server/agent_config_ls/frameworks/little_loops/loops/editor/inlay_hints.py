"""Inlay hints that say how a state is evaluated and where it goes, when that is written elsewhere."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.analysis import InlayHint
from agent_config_ls.model.wording import format_value
from agent_config_ls.syntax.tree import Node

from ..resolve.loop import Loop
from ..resolve.state import State

# The values of a state that are worth a hint, by their label.
_HINTED_PATHS = {"evaluate": ("evaluate", "type"), "next": ("next",), "terminal": ("terminal",)}


def inherited_value_hints(loop: Loop, start: int, end: int) -> Iterator[InlayHint]:
    """A hint after the key of each state between two offsets that gets such values from a parent, flow or fragment."""
    source = loop.document.source
    for entry in loop.document.root.get(loop.states_section).pairs():
        if not start <= entry.key.start <= end or entry.name not in loop.states:
            continue
        inherited = _inherited_values(loop.states[entry.name], entry.value)
        if not inherited:
            continue
        colon = source.text.find(":", entry.key.end)
        span = source.span(entry.key.start, max(colon + 1, entry.key.end))
        yield InlayHint(span, f"inherits {', '.join(inherited)}")


def _inherited_values(state: State, written: Node) -> list[str]:
    """A text such as `next: done` for each hinted value that a state has, but that its own lines do not set."""
    inherited = []
    for label, path in _HINTED_PATHS.items():
        if written.entry_at(path) is not None:
            continue
        value = state.node.get(*path)
        if value:
            inherited.append(f"{label}: {format_value(value.plain())}")
    return inherited
