"""Which tool class a file in `tools/` gives, and what a tool class needs to be built."""

from __future__ import annotations

import ast
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.python_imports import Module, python_module
from agent_config_ls.model.python_values import Code, Installed, Value, ValueResolver
from agent_config_ls.syntax.python import last_name

from ..catalog.tools import PACKAGE, shipped_tools
from .objects import Lineage, kind_of, lineage_of


class ToolFile(NamedTuple):
    """The tool classes among a module's names, in the order in which CrewAI tries them. It takes the first.

    Unless the order `is_certain`, a name that we cannot follow may come before them.
    """

    classes: dict[str, Value]
    is_certain: bool

    @property
    def chosen(self) -> str | None:
        """The name of the class that CrewAI builds, or None if the module has none."""
        return next(iter(self.classes), None)


def read_tool_file(resolver: ValueResolver, path: Path) -> ToolFile:
    """The tool classes that a module defines or imports."""
    module = python_module(resolver.files, path)
    classes = {}
    is_certain = not module.is_open
    for name in sorted(module.bindings):
        binding = module.bindings[name][-1]
        is_module = binding.module is not None and binding.attribute is None
        value = resolver.attribute_of(Module(path), name)
        if is_module or _is_base_tool(value):
            continue
        if kind_of(resolver, value) == "class" and lineage_of(resolver, value).extends("BaseTool"):
            classes[name] = value
            # It may be imported for a type checker alone.
            is_certain &= not binding.is_conditional or len(classes) > 1
        elif not classes and _may_be_tool_class(resolver, value):
            is_certain = False
    return ToolFile(classes, is_certain)


def needed_arguments(lineage: Lineage) -> list[str]:
    """The arguments without which a tool class surely cannot be built."""
    members = lineage.members
    has_own_set_up = "__init__" in members or any(_is_validator(member.node) for member in members.values())
    if not lineage.is_complete or has_own_set_up:
        return []
    needed = []
    for name in lineage.installed:
        class_name = name.rpartition(".")[2]
        if class_name == "BaseTool":
            needed += ["name", "description"]
        elif name.startswith(PACKAGE) and not lineage.own:
            needed += shipped_tools().tools[class_name]
    if _has_shipped_ancestor(lineage) and lineage.own:
        return []
    needed += [name for name, member in members.items() if _is_field_without_default(member.node)]
    given = {name for name, member in members.items() if not _is_field_without_default(member.node)}
    return [name for name in dict.fromkeys(needed) if name not in given]


def lacks_run_method(lineage: Lineage) -> bool:
    """Whether a tool class is surely abstract, as neither it nor an ancestor has `_run`."""
    return lineage.is_complete and not _has_shipped_ancestor(lineage) and "_run" not in lineage.members


def _has_shipped_ancestor(lineage: Lineage) -> bool:
    return any(name.startswith(PACKAGE) for name in lineage.installed)


def _is_base_tool(value: Value) -> bool:
    return isinstance(value, Installed) and value.name.startswith("crewai.") and value.name.endswith(".BaseTool")


def _may_be_tool_class(resolver: ValueResolver, value: Value) -> bool:
    """Whether something that is not known as a tool class may be one all the same."""
    match value:
        case Installed(name):
            return "Tool" in name.rpartition(".")[2]
        case Code(_, ast.ClassDef()):
            return lineage_of(resolver, value).may_extend("BaseTool")
        case Code(
            document, ast.FunctionDef(decorator_list=decorators) | ast.AsyncFunctionDef(decorator_list=decorators)
        ):
            called = [decorator.func if isinstance(decorator, ast.Call) else decorator for decorator in decorators]
            return not all(resolver.installed_name(document, decorator) for decorator in called)
        case Code(document, ast.Call(function)):
            return kind_of(resolver, value) is None and not resolver.installed_name(document, function)
    return kind_of(resolver, value) is None


def _is_field_without_default(statement: ast.AST) -> bool:
    match statement:
        case ast.AnnAssign(ast.Name(name), annotation, None):
            return not name.startswith("_") and "ClassVar" not in ast.unparse(annotation) and not _has_call(annotation)
    return False


def _has_call(annotation: ast.expr) -> bool:
    """Whether an annotation holds a call, as `Annotated[int, Field(default=1)]` does."""
    return any(isinstance(node, ast.Call) for node in ast.walk(annotation))


def _is_validator(statement: ast.AST) -> bool:
    decorators = getattr(statement, "decorator_list", ())
    return any(last_name(decorator) == "model_validator" for decorator in decorators)
