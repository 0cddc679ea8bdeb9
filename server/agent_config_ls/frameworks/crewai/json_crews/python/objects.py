"""What kind of thing a Python name stands for, and what a class inherits. Each answer may be "cannot tell"."""

from __future__ import annotations

import ast
import sys
from typing import Literal, NamedTuple

from agent_config_ls.model.python_imports import Module
from agent_config_ls.model.python_values import Code, Installed, Value, ValueResolver

from ..catalog.tools import PACKAGE, shipped_tools

Kind = Literal["function", "class", "module", "instance", "plain value"]

# The classes that references must extend, by the name of a class of CrewAI's or pydantic's that does.
_BASES = {
    "Agent": ("BaseAgent", "BaseModel"),
    "BaseAgent": ("BaseAgent", "BaseModel"),
    "Task": ("Task", "BaseModel"),
    "ConditionalTask": ("ConditionalTask", "Task", "BaseModel"),
    "Crew": ("BaseModel",),
    "BaseTool": ("BaseTool", "BaseModel"),
    "Converter": ("Converter", "BaseModel"),
    "LLM": ("BaseLLM", "BaseModel"),
    "BaseLLM": ("BaseLLM", "BaseModel"),
    "BaseModel": ("BaseModel",),
}
_PLAIN_VALUES = (ast.Constant, ast.JoinedStr, ast.List, ast.Tuple, ast.Dict, ast.Set)


class Lineage(NamedTuple):
    """A class and its ancestors: those that the project defines, nearest first, and those from outside it.

    Unless it `is_complete`, the class may have ancestors or members of which nothing is known.
    """

    own: list[Code]
    installed: list[str]
    is_complete: bool

    def extends(self, base: str) -> bool:
        """Whether the class is known to be one of CrewAI's or pydantic's classes, or to inherit from it."""
        return any(base in (_known_bases(name) or ()) for name in self.installed)

    def may_extend(self, base: str) -> bool:
        """Whether the class extends a base, or has an ancestor that may."""
        return not self.is_complete or self.extends(base)

    @property
    def members(self) -> dict[str, Code]:
        """The statement that last defines or declares each attribute, in the project's own classes."""
        members = {}
        for document, definition in reversed(self.own):
            assert isinstance(definition, ast.ClassDef)
            for statement in definition.body:
                for name in _names_declared_by(statement):
                    members[name] = Code(document, statement)
        return members


def kind_of(resolver: ValueResolver, value: Value) -> Kind | None:
    """The kind of a value, or None if only running the code would tell."""
    match value:
        case Module():
            return "module"
        case Installed(name) if _known_bases(name):
            return "class"
        case Code(_, ast.ClassDef()):
            return "class"
        case Code(_, ast.Lambda() | ast.FunctionDef(decorator_list=[]) | ast.AsyncFunctionDef(decorator_list=[])):
            return "function"
        case Code(_, node) if isinstance(node, _PLAIN_VALUES):
            return "plain value"
        case Code(_, ast.Call()) if class_of_instance(resolver, value) is not None:
            return "instance"
    return None


def class_of_instance(resolver: ValueResolver, value: Value) -> Value:
    """The class that a value is made by a call of, or None if it is no such call."""
    match value:
        case Code(document, ast.Call(function)):
            called = resolver.resolve(document, function)
            is_known_class = isinstance(called, Installed) and bool(_known_bases(called.name))
            if is_known_class or (isinstance(called, Code) and isinstance(called.node, ast.ClassDef)):
                return called
    return None


def lineage_of(resolver: ValueResolver, class_value: Value) -> Lineage:
    """A class with its ancestors."""
    own: list[Code] = []
    installed: list[str] = []
    is_complete = True
    pending = [class_value]
    while pending:
        value = pending.pop(0)
        if isinstance(value, Installed) and _known_bases(value.name) is not None:
            installed.append(value.name)
        elif not isinstance(value, Code) or not isinstance(value.node, ast.ClassDef):
            is_complete = False
        elif value not in own:
            own.append(value)
            is_complete &= _is_plain(value.node) and not value.document.is_broken_in(value.node)
            pending += [resolver.resolve(value.document, base) for base in value.node.bases]
    return Lineage(own, installed, is_complete)


def _known_bases(installed_name: str) -> tuple[str, ...] | None:
    """The bases that matter here of something installed, or None if they are not known."""
    package = installed_name.partition(".")[0]
    name = installed_name.rpartition(".")[2]
    if package in sys.stdlib_module_names:
        return ()
    if package == PACKAGE and name in shipped_tools().tools:
        return _BASES["BaseTool"]
    if package in ("crewai", "pydantic"):
        return _BASES.get(name)
    return None


def _is_plain(definition: ast.ClassDef) -> bool:
    """Whether a class has only the members that its statements show."""
    has_blocks = any(isinstance(statement, ast.If | ast.Try | ast.For | ast.With) for statement in definition.body)
    return not (definition.decorator_list or definition.keywords or has_blocks)


def _names_declared_by(statement: ast.stmt) -> list[str]:
    match statement:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.AnnAssign(ast.Name(name)):
            return [name]
        case ast.Assign(targets):
            return [target.id for target in targets if isinstance(target, ast.Name)]
    return []
