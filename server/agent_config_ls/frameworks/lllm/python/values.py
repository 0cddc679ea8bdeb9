"""What a Python name would hold once its module has run, as far as LLLM's discovery cares."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from agent_config_ls.model.python_imports import Module, PythonName
from agent_config_ls.syntax.python import PythonModule
from agent_config_ls.syntax.source import Span


class Opaque(Enum):
    """A value that is not worked out.

    `UNKNOWN` may be anything. `NO_RESOURCE` is no resource, and neither is anything got from it.
    Between them, the list `[UNKNOWN]` stands for a value that is no resource, though one may come out of it.
    """

    UNKNOWN = "unknown"
    NO_RESOURCE = "no resource"


UNKNOWN = Opaque.UNKNOWN
NO_RESOURCE = Opaque.NO_RESOURCE


class Text(NamedTuple):
    """A string. `span` is where it is written, if it is written in one piece.

    One that `is_shared` comes from a variable, so other code may use the same literal.
    """

    value: str
    span: Span | None = None
    is_shared: bool = False


class FromLllm(NamedTuple):
    """A name from anywhere under `lllm`: the import paths differ between releases, and the names do not."""

    name: str


@dataclass(eq=False)
class Function:
    """A Python function. It `has_bare_tool_decorator` under `@tool` with no parentheses, which makes no tool."""

    definition: PythonName
    has_bare_tool_decorator: bool = False


@dataclass(eq=False)
class Prompt:
    """An LLLM `Prompt`. Its `path` and `text` are None if they cannot be told.

    `tools` is what can be told of its `function_list`: objects and URLs. If making the prompt raises,
    `problem` says why, in words that follow the prompt's name.
    """

    definition: PythonName
    path: Text | None
    text: str | None
    tools: list[Tool | str]
    problem: str | None = None


@dataclass(eq=False)
class Tool:
    """An LLLM `Function` object. Its `name` is None if that cannot be told.

    `name_argument` gives that name, unless the tool is named after its function.
    """

    definition: PythonName
    name: str | None
    description: str | None
    is_callable: bool = True
    name_argument: Text | None = None


class TacticTool(NamedTuple):
    """A tactic's method under `@tactictool`. `name` is the tool's name, or None if that cannot be told."""

    definition: PythonName
    method_name: str
    name: str | None
    description: str | None
    has_config: bool
    name_argument: Text | None = None


@dataclass(eq=False)
class Class:
    """A class of the project, which may be a tactic or a proxy.

    `ancestors` are the project's classes from this one up, and `lllm_bases` names the LLLM classes above
    those. The class `is_uncertain` if an unknown base, a decorator or `__init_subclass__` may change it.
    """

    definition: PythonName
    node: ast.ClassDef
    ancestors: list[Class] = field(default_factory=list)
    lllm_bases: set[str] = field(default_factory=set)
    is_uncertain: bool = False
    attributes: dict[str, Value] = field(default_factory=dict)
    tools: dict[str, TacticTool] = field(default_factory=dict)

    @property
    def module(self) -> PythonModule:
        """The module that defines the class."""
        return self.definition.module

    def attribute(self, name: str) -> Value | None:
        """The value of an attribute, own or inherited, or None if no class of the project sets it."""
        for ancestor in self.ancestors:
            if name in ancestor.attributes:
                return ancestor.attributes[name]
        return None

    def has_attribute(self, name: str) -> bool:
        """Whether the class or one of its ancestors sets an attribute."""
        return self.attribute(name) is not None

    def tactic_tools(self) -> list[TacticTool]:
        """The methods under `@tactictool`, inherited ones included."""
        tools_by_method: dict[str, TacticTool] = {}
        for ancestor in reversed(self.ancestors):
            tools_by_method.update(ancestor.tools)
        return list(tools_by_method.values())

    @property
    def agent_group(self) -> list[Text] | None:
        """The names of the agents that a tactic reads, or None if they cannot be told."""
        group = self.attribute("agent_group")
        if group is None and not self.is_uncertain:
            return []
        if not isinstance(group, list):
            return None
        names = [item for item in group if isinstance(item, Text)]
        if len(names) < len(group):
            return None
        return names


Registrable = Prompt | Tool | Class
Value = Opaque | Text | FromLllm | Module | Function | Prompt | Tool | Class | list["Value"]
# Gives the value of an expression that stands in the definition of a name. A missing expression is `UNKNOWN`.
Evaluate = Callable[[PythonName, ast.AST | None], Value]


def as_text(value: Value | None) -> Text | None:
    """A value if it is known to be a string, and otherwise None."""
    if isinstance(value, Text):
        return value
    return None


def text_of(value: Value | None) -> str | None:
    """The string that a value holds, or None if it is not known to be one."""
    if isinstance(value, Text):
        return value.value
    return None
