"""What a Python name would hold once its module has run, as far as LLLM's discovery cares."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from agent_config_ls.model.python_imports import Module, PythonName
from agent_config_ls.syntax.python import PythonModule
from agent_config_ls.syntax.source import Span


class Opaque(Enum):
    """`UNKNOWN` may be anything. `OTHER` is no resource, and neither is anything got from it."""

    UNKNOWN = "unknown"
    OTHER = "other"


UNKNOWN, OTHER = Opaque


class Text(NamedTuple):
    """`span` is where the string is written, if it is written in one piece."""

    value: str
    span: Span | None = None


class FromLllm(NamedTuple):
    """A name from anywhere under `lllm`: the import paths differ between releases, and the names do not."""

    name: str


@dataclass(eq=False)
class Function:
    """`lacks_call` marks one under a bare `@tool`, which makes no tool of it."""

    defined: PythonName
    lacks_call: bool = False


@dataclass(eq=False)
class Prompt:
    """`tools` is what can be told of its `function_list`: objects and URLs. With a `flaw`, making it raises."""

    defined: PythonName
    path: str | None
    text: str | None
    tools: list[Tool | str]
    flaw: str | None = None


@dataclass(eq=False)
class Tool:
    defined: PythonName
    name: str | None
    description: str | None
    is_callable: bool = True


class TacticTool(NamedTuple):
    defined: PythonName
    method: str
    name: str | None
    description: str | None
    has_config: bool


@dataclass(eq=False)
class Class:
    """`ancestors` are the project's classes from this one up; `kinds` the LLLM classes above those."""

    defined: PythonName
    node: ast.ClassDef
    ancestors: list[Class] = field(default_factory=list)
    kinds: set[str] = field(default_factory=set)
    is_uncertain: bool = False
    attributes: dict[str, Value] = field(default_factory=dict)
    tools: dict[str, TacticTool] = field(default_factory=dict)

    @property
    def module(self) -> PythonModule:
        return self.defined.module

    def attribute(self, name: str) -> Value | None:
        return next((holder.attributes[name] for holder in self.ancestors if name in holder.attributes), None)

    def defines(self, name: str) -> bool:
        return self.attribute(name) is not None

    def tactic_tools(self) -> list[TacticTool]:
        by_method: dict[str, TacticTool] = {}
        for holder in reversed(self.ancestors):
            by_method |= holder.tools
        return list(by_method.values())

    @property
    def agent_group(self) -> list[Text] | None:
        """The agents that a tactic reads; None if that cannot be told."""
        group = self.attribute("agent_group")
        if isinstance(group, list):
            names = [item for item in group if isinstance(item, Text)]
            return names if len(names) == len(group) else None
        return [] if group is None and not self.is_uncertain else None


Registrable = Prompt | Tool | Class
Value = Opaque | Text | FromLllm | Module | Function | Prompt | Tool | Class | list["Value"]


def text_of(value: Value | None) -> str | None:
    return value.value if isinstance(value, Text) else None
