"""Findings for `[tool.crewai]` in `pyproject.toml`. The path in `definition` is checked by its scope."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.wording import describe_value
from agent_config_ls.syntax.tree import Entry, Node, string_scalars

from ..scopes.definition import STOPS


def definition_findings(table: Node, definition: Entry) -> Iterator[Finding]:
    """The findings for a `definition` that is never read, or is no text."""
    written_type = table.get("type")
    if written_type.string != "crew":
        problem = '`definition` is read only beside `type = "crew"`, so `crewai run` starts a classic crew.'
        fixes = tuple(change_to(text, "crew") for text in string_scalars([written_type]))
        yield Finding("bad-definition", WARNING, definition.key.span, f"{problem} Write that in this table.", fixes)
    elif definition.value.string is None:
        problem = f"`definition` must be the path of the crew file, but this is {describe_value(definition.value)}."
        yield Finding("bad-definition", ERROR, definition.value_span, f"{problem} {STOPS}")
