"""Loading the schema of a loop."""

from __future__ import annotations

from agent_config_ls.model.schema import Schema, load_schema


def loop_schema() -> Schema:
    """The schema of a loop file."""
    return load_schema("ll-loop")


def state_schema() -> Schema:
    """The schema of one state."""
    return loop_schema().definition("state")
