"""Which of the keys that completion offers have values that it can complete next."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.schema import Schema
from agent_config_ls.model.suggestions import SuggestingScope
from agent_config_ls.model.symbols import Scope
from agent_config_ls.model.workspace import Workspace
from agent_config_ls.syntax.document import LocatedScalar
from agent_config_ls.syntax.tree import Collection

from .insertion import Inserter
from .probe import DUMMY


class KeySlot(NamedTuple):
    """The `start` and `end` of the key that is being typed in a probe's text, and what stands between two entries.

    `ending` makes an entry of that word if it is so far a list item.
    """

    start: int
    end: int
    separator: str
    ending: str


def key_slot(inserter: Inserter, located: LocatedScalar) -> KeySlot:
    """The slot of the dummy word, where it is or may become a key."""
    scalar = located.scalar
    is_in_brackets = isinstance(located.parent, Collection) and located.parent.is_flow
    if inserter.language in ("json", "jsonc") or is_in_brackets:
        separator = ", "
    else:
        separator = inserter.source.newline + " " * scalar.source.column_of(scalar.start)
    return KeySlot(scalar.start, scalar.end, separator, "" if located.is_key else ":")


def keys_with_values(
    workspace: Workspace, path: Path, inserter: Inserter, slot: KeySlot, schemas: dict[str, Schema]
) -> set[str]:
    """Those of the keys that have choices, or whose value is a model or a name for which there are candidates.

    Only a framework knows where a name belongs. So the keys are all written into the slot at once, each with
    the dummy word as its value, and that text is analysed.
    """
    keys = {key for key, schema in schemas.items() if _value_schema(schema).choices}
    text = inserter.probe.text[: slot.start]
    key_by_offset = {}
    for key, schema in schemas.items():
        if key not in keys and _value_schema(schema).of_type("string") is not None:
            entry = _entry_text(inserter, key, is_list=_value_schema(schema) is not schema)
            key_by_offset[len(text) + entry.rindex(f'"{DUMMY}')] = key
            text += entry + slot.separator
    if not key_by_offset:
        return keys
    text += inserter.probe.text[slot.start : slot.end] + slot.ending + inserter.probe.text[slot.end :]

    with workspace.temporary_text(path, text):
        analysis = workspace.analysis(path)
        if analysis is None:
            return keys
        first_value = min(key_by_offset) + len('"')
        for reference in analysis.references_near(first_value):
            found = key_by_offset.get(reference.scalar.start)
            if found is None or found in keys or reference.is_secondary or reference.scalar.source.path != path:
                continue
            if _offers_any_name(reference.scope):
                keys.add(found)
        for use in analysis.model_uses_near(first_value):
            if use.name.start in key_by_offset and use.name.source.path == path:
                keys.add(key_by_offset[use.name.start])
    return keys


def _offers_any_name(scope: Scope) -> bool:
    if any(True for _ in scope.candidates("")):
        return True
    return isinstance(scope, SuggestingScope) and any(True for _ in scope.suggestions())


def _value_schema(schema: Schema) -> Schema:
    """The schema of what the user types next: that of a list's first item, or of the value itself."""
    if schema.types[:1] != ("array",):
        return schema
    return schema.at((0,)) or Schema({})


def _entry_text(inserter: Inserter, key: str, is_list: bool) -> str:
    value = f'["{DUMMY}"]' if is_list else f'"{DUMMY}"'
    if inserter.language == "toml":
        return f"{key} = {value}"
    return f'"{key}": {value}'
