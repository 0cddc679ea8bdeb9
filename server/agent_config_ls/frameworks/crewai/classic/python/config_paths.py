"""Which YAML files a crew class reads."""

from __future__ import annotations

import ast
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.python_values import Code
from agent_config_ls.syntax.python_nodes import PythonString
from agent_config_ls.syntax.source import Span

from ...catalog.constants import Section
from .classes import PythonClass


class ConfigPath(NamedTuple):
    """Where a class's `agents_config` or `tasks_config` leads. `path` is None if that is computed or no path at all.

    `span` is the attribute's value, or the class's name if it has none. `other_type` names a value that is no `str`.
    """

    path: Path | None
    span: Span
    string: PythonString | None = None
    other_type: str | None = None


def config_path(python_class: PythonClass, section: Section) -> ConfigPath:
    """The file that a class reads for a section. A path starts at the folder of the class's own file."""
    class_name = python_class.document.identifier(python_class.node).span
    # CrewAI keeps the path in these, and reads them only after `__init__`.
    if python_class.assignments("base_directory") or python_class.assignments(f"original_{section.attribute}_path"):
        return ConfigPath(None, class_name)
    member = python_class.members.get(section.attribute)
    if member is None and python_class.has_unseen_members and section.attribute not in python_class.own_attributes:
        return ConfigPath(None, class_name)
    if member is None:
        return ConfigPath(_file_at(python_class, section.default_path), class_name)

    expression = member.document.variables.assigned_value(member.node)
    if expression is None:
        return ConfigPath(None, member.identifier.span)
    span = member.document.span(expression)
    value = python_class.code.resolver.resolve(member.document, expression)
    if not isinstance(value, Code):
        return ConfigPath(None, span)
    string = value.document.string(value.node)
    if string is None:
        return ConfigPath(None, span, other_type=_other_type(python_class, value))
    return ConfigPath(_file_at(python_class, string.value), span, string)


def _file_at(python_class: PythonClass, written: str) -> Path:
    # A path with backslashes is meant for Windows.
    return python_class.code.files.canonical(python_class.path.parent / written.replace("\\", "/"))


def _other_type(python_class: PythonClass, value: Code) -> str | None:
    """Words for a value that is surely no `str`, or None if it may be one."""
    match value.node:
        case ast.Constant(None):
            return "`None`"
        case ast.Dict():
            return "a dict"
        case ast.BinOp(_, ast.Div(), _):
            return "a `Path`"
        case ast.Call(function):
            if python_class.code.resolver.installed_name(value.document, function) == "pathlib.Path":
                return "a `Path`"
    return None
