"""The hover of a setting that a placeholder names."""

from __future__ import annotations

from agent_config_ls.model.description import Description, Links, Note, Quote, Values
from agent_config_ls.model.masking import masked
from agent_config_ls.model.merging import mapping_of
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.wording import format_value
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Entry, Mapping

from ..catalog.keywords import has_foreign_description


def describe_setting(schema: Schema | None, entry: Entry | None) -> Description:
    """A setting's docs, the value in effect, and the values that it overrode."""
    blocks: Description = []
    if schema is not None and schema.description:
        if has_foreign_description(schema):
            blocks.append(Quote(schema.description))
        else:
            blocks.append(Note(schema.description))
    if entry is not None and isinstance(entry.value, Mapping):
        blocks.append(Values(mapping_of([entry])))
        return blocks
    if entry is None or entry.value.is_null:
        blocks.append(Note("It is not set, so the placeholder is replaced with nothing."))
    else:
        blocks.append(Links("In effect", [_value_link(entry)]))
    if entry is not None and entry.overridden:
        blocks.append(Links("Overrides", [_value_link(overridden) for overridden in entry.overridden]))
    return blocks


def _value_link(entry: Entry) -> tuple[str, Span]:
    """An entry's value, with secrets masked, as a link to its key."""
    return format_value(masked(entry.value, entry.name)), entry.key.span
