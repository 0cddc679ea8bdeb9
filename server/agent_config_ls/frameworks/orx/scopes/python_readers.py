"""Refusing to rename an agent or an `output_key` that the project's Python may read by its name."""

from __future__ import annotations

import re
from functools import partial

from agent_config_ls.model.rename_refusals import python_string_refusal
from agent_config_ls.model.symbols import Symbol

from ..locate import Project

# How a tool, a callback or a `should_continue` function gets at each kind of name.
_READING_CODE_BY_KIND = {
    "agent": re.compile(r"\b(?:agent_name|author|find_agent|transfer_to_agent)\b|agent\.name\b"),
    "output key": re.compile(r"\b(?:state|state_delta)\b"),
}


def guard_against_python_readers(project: Project, symbols: list[Symbol]) -> None:
    """Make the symbols that Python can read refuse a rename while it may."""
    for symbol in symbols:
        if symbol.kind in _READING_CODE_BY_KIND:
            symbol.new_name_refusal = partial(_refusal, project, symbol.kind, symbol.name)


def _refusal(project: Project, kind: str, name: str, new_name: str) -> str | None:
    return python_string_refusal(project.files, project.root, name, _READING_CODE_BY_KIND[kind])
