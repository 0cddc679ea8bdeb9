"""What the project's Python defines for a spec: the targets of import paths, and registered names."""

from __future__ import annotations

import ast
import re
import sys
from dataclasses import dataclass, field
from enum import Enum

from agent_config_ls.model.python_imports import (
    PythonName,
    find_attribute,
    find_module,
    modules_mentioning,
    submodule_names,
)
from agent_config_ls.model.releases import nearest_installed_package
from agent_config_ls.model.typos import nearest
from agent_config_ls.syntax.python import Binding, Definition, PythonModule, argument, last_name, literal_string
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Node

from .locate import Project

# `shop.tools.find_order`, but not a file name, a path with a colon or a variable.
_IMPORT_PATH = re.compile(r"[^\s./\\:${}]+(?:\.[^\s./\\:${}]+)+(?<!\.py)")
# Literals and comprehensions.
_Data = (
    ast.Constant | ast.JoinedStr | ast.List | ast.Tuple | ast.Set | ast.Dict | ast.ListComp | ast.SetComp | ast.DictComp
)
# Bases that make a class no Pydantic model, and its instances not callable.
_PLAIN_BASES = ("object", "TypedDict", "NamedTuple", "Enum")
# With one of these, a class may pass for a model, or give instances that can be called.
_SPECIAL_METHODS = ("schema", "model_json_schema", "__new__", "__call__")


class ObjectKind(Enum):
    """What an import path is sure to name. Each value is how a message says it."""

    NONE = "`None`"
    DATA = "a plain value"
    MODULE = "a module"
    INSTANCE = "an instance of a class"
    FUNCTION = "a function"
    PLAIN_CLASS = "an ordinary class"
    UNKNOWN = ""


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
    return _find_target(project, import_path.string)


def intended_package(project: Project, import_path: str) -> str | None:
    """The project's module that an import path's unknown first part is a typo for, or None.

    Any package may be installed, so a near name is not enough: the rest of the path must be found in that module.
    """
    package, _, rest = import_path.partition(".")
    if package in sys.stdlib_module_names or nearest_installed_package(project.files, project.spec_path, package):
        return None
    for folder in project.search_folders:
        suggestion = nearest(package, submodule_names(project.files, folder))
        target = _find_target(project, f"{suggestion}.{rest}") if suggestion else None
        # A module that only passes on what it imports may be a wrapper of the very package that is named.
        if target is not None and not (target.binding.module or "").startswith(package):
            return suggestion
    return None


def object_kind(project: Project, import_path: Node) -> ObjectKind:
    """What an import path names, as far as the statement that defines it shows."""
    target = import_target(project, import_path)
    if target is None or target.module.is_open or _is_shadowed(import_path):
        return ObjectKind.UNKNOWN
    binding = _original_binding(target.module, target.binding)
    if binding is None:
        return ObjectKind.UNKNOWN
    if binding.module is not None and binding.attribute is None:
        return ObjectKind.MODULE
    return _kind_of_value(target.module, binding.value)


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


def _find_target(project: Project, import_path: str) -> PythonName | None:
    module_name, _, name = import_path.rpartition(".")
    module = find_module(project.files, project.search_folders, module_name)
    if module is None or module.file is None:
        return None
    return find_attribute(project.files, project.search_folders, module.file, name)


def _is_shadowed(import_path: Node) -> bool:
    """Whether a path starts like a module of the standard library, which beats a local file once it is loaded."""
    return (import_path.string or "").partition(".")[0] in sys.stdlib_module_names


def _original_binding(module: PythonModule, binding: Binding | None) -> Binding | None:
    """The binding that gives another its value, through any `a = b`. None if one of them is conditional."""
    while binding is not None and not binding.is_conditional:
        if not isinstance(binding.value, ast.Name):
            return binding
        binding = module.binding(binding.value.id, before_line=binding.value.lineno)
    return None


def _kind_of_value(module: PythonModule, value: ast.AST | None) -> ObjectKind:
    match value:
        case ast.Constant(value=None):
            return ObjectKind.NONE
        case ast.Lambda() | ast.FunctionDef(decorator_list=[]) | ast.AsyncFunctionDef(decorator_list=[]):
            return ObjectKind.FUNCTION
        case ast.FunctionDef(decorator_list=[outer, *_]) | ast.AsyncFunctionDef(decorator_list=[outer, *_]):
            return ObjectKind.FUNCTION if last_name(outer) == "tool" else ObjectKind.UNKNOWN
        case ast.ClassDef() if _has_only_bases(value, _PLAIN_BASES):
            return ObjectKind.PLAIN_CLASS
        case ast.Call(func=ast.Name(name)):
            called = _original_binding(module, module.binding(name, before_line=value.lineno))
            if called is not None and _has_only_bases(called.value, (*_PLAIN_BASES, "BaseModel")):
                return ObjectKind.INSTANCE
    return ObjectKind.DATA if isinstance(value, _Data) else ObjectKind.UNKNOWN


def _has_only_bases(definition: ast.AST | None, bases: tuple[str, ...]) -> bool:
    """Whether a definition is a class with no other bases than these, and nothing else that changes its nature."""
    if not isinstance(definition, ast.ClassDef) or any(each.arg != "total" for each in definition.keywords):
        return False
    if any(last_name(decorator) != "dataclass" for decorator in definition.decorator_list):
        return False
    for statement in definition.body:
        names = [last_name(target) for target in getattr(statement, "targets", [])] + [getattr(statement, "name", None)]
        if any(name in _SPECIAL_METHODS for name in names):
            return False
    return all(last_name(base) in bases for base in definition.bases)


def _constant_string(module: PythonModule, expression: ast.expr) -> str | None:
    """The value of a string literal or of a module-level name for one. None for any other expression."""
    if isinstance(expression, ast.Name):
        binding = module.binding(expression.id)
        if binding is not None and not binding.is_conditional:
            return literal_string(binding.value)
    return literal_string(expression)
