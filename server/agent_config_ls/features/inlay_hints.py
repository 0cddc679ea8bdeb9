"""Inlay hints: what an agent inherits, and the value that a key overrides."""

from __future__ import annotations

from agent_config_ls.model.analysis import Analysis, InlayHint
from agent_config_ls.model.masking import masked
from agent_config_ls.model.wording import format_value, printable
from agent_config_ls.syntax.document import LocatedScalar
from agent_config_ls.syntax.tree import Scalar

from .cursor import overrides_of
from .navigation import written_keys

_MAX_VALUE_LENGTH = 30
# Every file has its own title, so a hint that it overrides another would be clutter.
_TITLE_PATHS = (("name",), ("description",))


def inlay_hints(analysis: Analysis, start: int, end: int) -> list[InlayHint]:
    """The hints that stand between two offsets: the framework's own, and those for overrides."""
    hints = list(analysis.inlay_hints(start, end))
    for key in written_keys(analysis, start, end):
        if start <= key.scalar.start <= end:
            hint = _override_hint(analysis, key)
            if hint is not None:
                hints.append(hint)
    return [InlayHint(hint.span, printable(hint.label)) for hint in hints if start <= hint.span.end <= end]


def _override_hint(analysis: Analysis, key: LocatedScalar) -> InlayHint | None:
    """The hint for a value that overrides a short written one or is overridden by it. Defaults and prose get none."""
    if key.entry is None or key.path in _TITLE_PATHS:
        return None
    value = key.entry.value
    if not isinstance(value, Scalar) or value.is_block:
        return None
    # An empty value has no text to put a hint after, and that of an alias stands elsewhere.
    if not key.scalar.start < value.start < value.end:
        return None

    others = overrides_of(analysis, key)
    if others.overridden_by:
        relation = "overridden by"
        rivals = others.overridden_by
    else:
        relation = "overrides"
        rivals = others.overrides[:1]
    written_rivals = [entry for entry in rivals if entry.key.is_written]
    if not written_rivals:
        return None
    rival = written_rivals[0]
    if rival.value.plain() == value.value:
        return None
    text = format_value(masked(rival.value, rival.name))
    if len(text) > _MAX_VALUE_LENGTH:
        return None
    return InlayHint(value.span, f"{relation} {text}")
