"""What the project's Python defines for a spec: the targets of import paths, and registered names."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass, field

from agent_config_ls.model.python_imports import PythonName, find_attribute, find_module, modules_mentioning
from agent_config_ls.syntax.python import Binding, Definition, PythonModule, argument, last_name, literal_string
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Node

from .locate import Project

# `shop.tools.find_order`, but not a file name, a path with a colon or a variable.
_IMPORT_PATH = re.compile(r"[^\s./\\:${}]+(?:\.[^\s./\\:${}]+)+(?<!\.py)")


@dataclass
class Registrations:
    """The names that a project gives to one `register_*` function, each with where it is written."""

    names: dict[str, Span] = field(default_factory=dict)
    # Whether some call's name is computed, or lies in a file that does not parse.
    has_unknown_names: bool = False


def is_import_path(text: str) -> bool:
    """Whether a text has the form `module.name`."""
    return _IMPORT_PATH.fullmatch(text) is not None


def import_target(project: Project, import_path: Node) -> PythonName | None:
    """What an import path names, or None if that is not found in the project."""
    if import_path.string is None or not is_import_path(import_path.string):
        return None
    module_name, _, name = import_path.string.rpartition(".")
    module = find_module(project.files, project.search_folders, module_name)
    if module is None or module.file is None:
        return None
    return find_attribute(project.files, project.search_folders, module.file, name)


def undecorated_function(project: Project, import_path: Node) -> ast.FunctionDef | ast.AsyncFunctionDef | None:
    """The function that an import path names, or None unless it is sure to be called as it is written."""
    target = import_target(project, import_path)
    if target is None or target.binding.is_conditional:
        return None
    function = target.binding.value
    # A decorator may make anything of a function, as LangChain's `@tool` does.
    if not isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef) or function.decorator_list:
        return None
    return function


def langchain_tool(project: Project, import_path: Node) -> Binding | None:
    """The definition that an import path names if LangChain's `@tool` makes a tool object of it, or else None."""
    target = import_target(project, import_path)
    if target is None or not isinstance(target.binding.value, Definition):
        return None
    for decorator in target.binding.value.decorator_list:
        if last_name(decorator) == "tool":
            return target.binding
    return None


def function_tool_name(project: Project, import_path: Node) -> str:
    """The name that a function has as a tool: that in `@tool("name")`, its own, or else the path's last part."""
    target = import_target(project, import_path)
    if target is None or not isinstance(target.binding.value, ast.FunctionDef | ast.AsyncFunctionDef):
        return (import_path.string or "").rpartition(".")[2]
    function = target.binding.value
    for decorator in function.decorator_list:
        match decorator:
            case ast.Call(func=ast.Name("tool"), args=[ast.Constant(str(name)), *_]):
                return name
    return function.name


def find_registrations(project: Project, function: str) -> Registrations:
    """What the project's calls of a function such as `register_provider` register."""
    registrations = Registrations()
    for module in modules_mentioning(project.files, project.root, function):
        if module.tree is None:
            registrations.has_unknown_names = True
        for call in module.calls(function):
            expression = argument(call, 0, "name") or argument(call, None, "type_name") or call
            name = _constant_string(module, expression)
            if name is None:
                registrations.has_unknown_names = True
            elif name:
                registrations.names[name] = module.span(expression)
    return registrations


def _constant_string(module: PythonModule, expression: ast.expr) -> str | None:
    """The value of a string literal or of a module-level name for one. None for any other expression."""
    if isinstance(expression, ast.Name):
        binding = module.binding(expression.id)
        if binding is not None and not binding.is_conditional:
            return literal_string(binding.value)
    return literal_string(expression)
