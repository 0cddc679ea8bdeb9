"""The reasons for which any framework refuses a rename that could miss a use."""

from __future__ import annotations

import re
from pathlib import Path

from agent_config_ls.syntax.source import Span

from .files import Files
from .python_imports import modules_mentioning
from .wording import code


def does_not_parse(path: Path, name: str) -> str:
    """The reason for a file with a syntax error that holds the name."""
    return f"{code(path.name)} does not parse, so a use of {code(name)} there could be missed. Fix its syntax first."


def may_also_use(span: Span, name: str) -> str:
    """The reason for code at a span that may or may not use the name."""
    location = code(span.file_and_line(span.path.name))
    return f"{location} may also use {code(name)}, in a way that only running the code would tell. Rename it by hand."


def python_string_refusal(files: Files, folder: Path, name: str, context: re.Pattern[str]) -> str | None:
    """The reason for a Python file that has the name as a string, and code that matches `context`. None if none has."""
    string = re.compile(rf"""(["']){re.escape(name)}\1""")
    for module in modules_mentioning(files, folder, f'"{name}"', f"'{name}'"):
        source = module.source
        match = string.search(source.text)
        if match is not None and context.search(source.text):
            return may_also_use(source.span(*match.span()), name)
    return None
