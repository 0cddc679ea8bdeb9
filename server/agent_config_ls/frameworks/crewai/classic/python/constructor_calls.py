"""The calls of `Agent`, `Task` and `Crew` in a project's Python."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from functools import cached_property

from agent_config_ls.model.merging import without_keys
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.tree import Mapping

from ...catalog.constants import CONSTRUCTORS, ClassName
from .classes import Member, PythonCode


@dataclass(eq=False)
class ConstructorCall:
    """A `call` that builds an agent, a task or a crew. `method` is None for one outside a crew class."""

    class_name: ClassName
    document: PythonDocument
    call: ast.Call
    is_conditional: bool
    method: Member | None = None

    @cached_property
    def keywords(self) -> Mapping:
        """The keyword arguments other than `config`."""
        return without_keys(self.document.keywords(self.call), "config")


def constructor_calls(code: PythonCode, document: PythonDocument) -> list[ConstructorCall]:
    """Each such call in a file, not yet tied to a method."""
    calls = []
    for call, name in code.crewai_calls(document).items():
        if name in CONSTRUCTORS:
            calls.append(ConstructorCall(CONSTRUCTORS[name], document, call, name == "ConditionalTask"))
    return calls
