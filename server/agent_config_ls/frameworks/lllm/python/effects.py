"""What code away from a definition may do to it, and what a function is sure to give."""

from __future__ import annotations

import ast
import re

from agent_config_ls.model.python_imports import PythonName
from agent_config_ls.syntax.python import PythonModule, last_name, literal_string

from .values import UNKNOWN, Prompt, Tool, Value

_CHANGES_A_LIST = r"\.(?:append|extend|insert|remove|pop|clear)\(|\[[^\]\n]*\] *=[^=]"
_CHANGES_A_RESOURCE = r"\.(?:path|name|prompt) *\+?=[^=]"


def unless_changed(defined: PythonName, value: Value) -> Value:
    """The value of a name, unless its module goes on to change that object."""

    def has(change: str) -> bool:
        return re.search(rf"{re.escape(defined.binding.name)}(?:{change})", defined.module.source.text) is not None

    if isinstance(value, list) and has(_CHANGES_A_LIST):
        return [*value, UNKNOWN]
    return UNKNOWN if isinstance(value, Prompt | Tool) and has(_CHANGES_A_RESOURCE) else value


def names_in(node: ast.AST | None, use: type[ast.expr_context]) -> list[str]:
    return [one.id for one in ast.walk(node) if isinstance(one, ast.Name) and isinstance(one.ctx, use)] if node else []


def returns_only_text(function: ast.AST | None) -> bool:
    if not isinstance(function, ast.FunctionDef) or function.decorator_list:
        return False
    results = [node.value for node in ast.walk(function) if isinstance(node, ast.Return | ast.Yield)]
    return bool(results) and all(isinstance(one, ast.JoinedStr) or literal_string(one) is not None for one in results)


def is_set_elsewhere(module: PythonModule, node: ast.ClassDef, attribute: str) -> bool:
    """`Essay.name = ...` after the class, or `self.agent_group = ...` in a method. Discovery sees no instance."""
    if f".{attribute}" not in module.source.text or module.tree is None:
        return False
    holders = (node.name, "cls", "self") if attribute == "agent_group" else (node.name, "cls")
    return any(
        isinstance(target, ast.Attribute)
        and isinstance(target.ctx, ast.Store)
        and target.attr == attribute
        and last_name(target.value) in holders
        for target in ast.walk(module.tree)
    )


def may_add_agents(tactic: ast.ClassDef) -> bool:
    """Whether its constructor touches the config's list of agents, before LLLM reads that."""
    constructors = (node for node in tactic.body if isinstance(node, ast.FunctionDef) and node.name == "__init__")
    return any(literal_string(node) == "agent_configs" for method in constructors for node in ast.walk(method))
