"""The scopes that join a crew's `inputs` and its placeholders."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from agent_config_ls.model.python_imports import modules_mentioning
from agent_config_ls.model.symbols import Scope, Symbol
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.python import PythonModule

from ...shared.placeholders import PLACEHOLDER_NAME
from ..resolve.crew import Crew
from .hovers import describe_input

# Code that runs a crew, or that gets its inputs before it runs.
_HANDLES_INPUTS = ("kickoff", "inputs", "load_crew")


class InputScope(Scope):
    """A crew's inputs. A name leads to its default, or to its first placeholder if it has none."""

    kind = "input"

    def __init__(self, crew: Crew) -> None:
        self.crew = crew
        self.defaults = crew.node.get("inputs")

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for name in dict.fromkeys([*(entry.name for entry in self.defaults.pairs()), *self.crew.placeholders]):
            yield Symbol(self.kind, name)

    def find(self, name: str) -> Symbol | None:
        default = self.defaults.entry(name)
        if default is not None:
            span = default.key.inner_span
        elif name in self.crew.placeholders:
            span = self.crew.placeholders[name][0].span
        else:
            return None
        symbol = Symbol(self.kind, name, span, partial(describe_input, default))
        symbol.new_name_refusal = partial(self._refusal, name)
        return symbol

    def _refusal(self, name: str, new_name: str) -> str | None:
        if not PLACEHOLDER_NAME.fullmatch(new_name):
            return f"{code('{' + new_name + '}')} is not a placeholder. Use letters, digits, `_` and `-`."
        if self.find(new_name) is not None:
            return f"The input {code(new_name)} already exists."
        for module in modules_that_may_give(self.crew, name):
            return f"{code(module.source.path.name)} may give or read the input {code(name)} too. Rename it by hand."
        return None


class InputKeyScope(Scope):
    """The keys of `inputs`, for which completion offers the placeholders."""

    kind = "input"

    def __init__(self, inputs: InputScope) -> None:
        self.inputs = inputs

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for name in self.inputs.crew.placeholders:
            yield Symbol("placeholder", name)

    def find(self, name: str) -> Symbol | None:
        return self.inputs.find(name)


def modules_that_may_give(crew: Crew, name: str) -> list[PythonModule]:
    """The project's Python files that handle a crew's inputs, and have a name as a string or a keyword argument."""
    escaped = re.escape(name)
    spelling = re.compile(rf"""(["']){escaped}\1|[(,]\s*{escaped}=""")
    modules = modules_mentioning(crew.folder.files, crew.folder.project, *_HANDLES_INPUTS)
    return [module for module in modules if spelling.search(module.source.text)]
