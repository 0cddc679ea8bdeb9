"""Names that are no tool of `crewai_tools`. One that is like no known tool may belong to a newer release."""

from __future__ import annotations

import re

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.python_imports import python_module
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, sentences
from agent_config_ls.syntax.tree import Scalar

from ..catalog.constants import CUSTOM_PREFIX, DOES_NOT_LOAD
from ..catalog.tools import PACKAGE, shipped_tools
from ..resolve.folder import CrewFolder

_REMOVED_TOOLS = ("CodeInterpreterTool",)
_MOST_EDITS = 2
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")


def bare_name_finding(folder: CrewFolder, item: Scalar) -> Finding:
    """The finding for an item of `tools` that has no prefix, and leads to no tool class."""
    name: str = item.value
    stem = _own_stem(folder, name)
    if stem is not None:
        problem = (
            f"{code(name)} is the project's own tool, and a name without `custom:` is looked up in {code(PACKAGE)}."
        )
        return _error(item, None, problem, CUSTOM_PREFIX + stem)
    if "." in name and all(part.isidentifier() for part in name.split(".")):
        module, _, class_name = name.rpartition(".")
        return _error(item, None, "A tool's path has a colon before its class.", f"{module}:{class_name}")
    return unknown_export_finding(folder, item, None)


def unknown_export_finding(folder: CrewFolder, text: Scalar, part: tuple[int, int] | None) -> Finding:
    """The finding for a name that is no tool class of `crewai_tools`. It is all of a text, or the `part` of it."""
    shipped = shipped_tools()
    name: str = text.value if part is None else text.value[part[0] : part[1]]
    export = shipped.export_for(name) if part is None else name
    suggestion = _nearest_tool(name)
    if export in shipped.modules:
        return _error(text, part, f"{code(name)} is a module of {code(PACKAGE)}, not a tool class.", suggestion)
    if export in shipped.other_exports:
        return _error(text, part, f"{code(name)} is not a tool class.", suggestion)
    if name in _REMOVED_TOOLS:
        return _error(text, part, f"{code(name)} has been removed from {code(PACKAGE)}.", None)

    problem = f"{code(PACKAGE)} has no tool {code(name)}."
    pin = folder.release.pin
    is_table_complete = pin is not None and pin.exact is not None and pin.exact <= shipped.release
    if suggestion is not None or is_table_complete or not name.isidentifier():
        return _error(text, part, problem, suggestion)
    problem = f"{code(PACKAGE)} {shipped.release} has no tool {code(name)}."
    message = f"{problem} Unless a later release does, the crew fails to load. A tool of your own needs `custom:`."
    span = text.inner_span if part is None else text.span_of(*part)
    return Finding("unknown-tool", WARNING, span, message, unknown_name=name)


def _own_stem(folder: CrewFolder, name: str) -> str | None:
    """The file in `tools/` that has a name, or defines it. None if there is none."""
    if name in folder.tool_stems:
        return name
    for stem in folder.tool_stems:
        binding = python_module(folder.files, folder.tools_path / f"{stem}.py").binding(name)
        if binding is not None and binding.module is None:
            return stem
    return None


def _nearest_tool(name: str) -> str | None:
    """The class that a name is near to, in any of the spellings that CrewAI takes, or differs from only in case."""
    by_spelling = {}
    for tool in shipped_tools().tools:
        short = tool.removesuffix("Tool")
        in_snake_case = _WORD_START.sub("_", short)
        for spelling in (tool, short, in_snake_case, f"{in_snake_case}_tool"):
            by_spelling[spelling.lower()] = tool
    # Two edits make another word of a short name.
    most_edits = _MOST_EDITS if len(name) > 5 else 1
    closest = name.lower() if name.lower() in by_spelling else nearest(name, by_spelling, most_edits)
    return by_spelling.get(closest or "")


def _error(text: Scalar, part: tuple[int, int] | None, problem: str, suggestion: str | None) -> Finding:
    name = text.value if part is None else text.value[part[0] : part[1]]
    span = text.inner_span if part is None else text.span_of(*part)
    if suggestion is None:
        message = sentences(problem, DOES_NOT_LOAD, "Name another tool.")
        return Finding("unknown-tool", ERROR, span, message, unknown_name=name)
    message = sentences(problem, DOES_NOT_LOAD, f"Did you mean {code(suggestion)}?")
    return Finding("unknown-tool", ERROR, span, message, (change_to(text, suggestion, part),), unknown_name=name)
