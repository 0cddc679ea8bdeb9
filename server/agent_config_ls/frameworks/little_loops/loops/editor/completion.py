"""Which of the keys that the schema allows are worth offering."""

from __future__ import annotations

from agent_config_ls.syntax.tree import KeyPath

from ..catalog.constants import EVALUATOR_FIELDS
from ..resolve.loop import Loop


def is_key_useful(loop: Loop, path: KeyPath) -> bool:
    """Whether to offer the last key of a path: not a section that is ignored, nor a field of another evaluator."""
    match path:
        case (section, name, "evaluate", field) if field != "type":
            fields = EVALUATOR_FIELDS.get(_evaluator_type(loop, section, name) or "")
            return fields is None or field in fields
    return path != (loop.ignored_section,)


def _evaluator_type(loop: Loop, section: object, name: object) -> str | None:
    """The `type` of a state's or a fragment's evaluator, which may come from a parent or a fragment."""
    if section == loop.states_section and name in loop.states:
        return loop.states[name].facts.evaluator_type
    return loop.merged.get(section, name, "evaluate", "type").string
