"""Inlay hints: what an agent inherits, and the value that a key overrides."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.analysis import Analysis, InlayHint
from agent_config_ls.model.wording import format_value, masked, printable
from agent_config_ls.syntax.tree import Scalar

from .cursor import layers_of
from .navigation import written_keys

_LONGEST_VALUE = 30
_ABOUT_THE_FILE = (("name",), ("description",))


def inlay_hints(analysis: Analysis, start: int, end: int) -> list[InlayHint]:
    hints = (*analysis.inlay_hints(start, end), *_overrides(analysis, start, end))
    return [InlayHint(hint.span, printable(hint.label)) for hint in hints if start <= hint.span.end <= end]


def _overrides(analysis: Analysis, start: int, end: int) -> Iterator[InlayHint]:
    """Only for a short value that replaces another written one: defaults, prose and titles would be clutter."""
    for spot in written_keys(analysis, start, end):
        value = spot.entry and spot.entry.value
        if not (
            start <= spot.scalar.start <= end
            and isinstance(value, Scalar)
            and spot.scalar.start < value.start < value.end
        ):
            continue
        winners, hidden = layers_of(analysis, spot)
        other = next((layer for layer in winners or hidden[:1] if layer.key.is_written), None)
        if other and spot.path not in _ABOUT_THE_FILE and not value.is_block and other.value.plain() != value.value:
            text = format_value(masked(other.value, other.name))
            if len(text) <= _LONGEST_VALUE:
                yield InlayHint(value.span, f"overridden by {text}" if winners else f"overrides {text}")
