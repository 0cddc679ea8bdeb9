"""What a hover says of the values of an agent or a task."""

from __future__ import annotations

from agent_config_ls.model.description import Description, Note, Values
from agent_config_ls.model.merging import mapping_of
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Node

from ..catalog.constants import ClassName
from ..catalog.release import Release


def describe_values(class_name: ClassName, release: Release, schema: Schema, effective: Node) -> Description:
    """The values, without the defaults that are null or deprecated."""
    entries = []
    for entry in effective.pairs():
        is_default = not entry.key.is_written
        if not is_default or not (entry.value.is_null or "deprecationMessage" in schema.properties[entry.name].raw):
            entries.append(entry)
    blocks: Description = [Values(mapping_of(entries))]
    if class_name == "Agent" and not effective.get("llm") and release.default_model:
        variables = "`$MODEL`, `$MODEL_NAME` or `$OPENAI_MODEL_NAME`"
        blocks.append(Note(f"With no `llm`, the model is that of {variables}, or else {code(release.default_model)}."))
    return blocks
