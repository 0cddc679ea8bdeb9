"""What code away from a definition may do to it, and what a function is sure to return."""

from __future__ import annotations

import ast
import re
from functools import lru_cache

from agent_config_ls.model.python_imports import PythonName
from agent_config_ls.syntax.python import PythonModule, last_name, literal_string

from .values import UNKNOWN, Prompt, Tool, Value

# What follows a list's name when it is changed: `.append(`, `.remove(` and the like, or `[0] = x`.
_LIST_CHANGE = r"\.(?:append|extend|insert|remove|pop|clear)\(|\[[^\]\n]*\] *=[^=]"
# What follows the name of a prompt or a tool when it is changed: `.path = x`, `.prompt += x`.
_RESOURCE_CHANGE = r"\.(?:path|name|prompt) *\+?=[^=]"
# A module is asked about once for each of its definitions, in a row.
_MODULES_KEPT = 8


def allowing_for_changes(definition: PythonName, value: Value) -> Value:
    """The value that a name is assigned, made less certain if its module goes on to change that object."""
    if isinstance(value, list) and _is_name_followed_by(definition, _LIST_CHANGE):
        return [*value, UNKNOWN]
    if isinstance(value, Prompt | Tool) and _is_name_followed_by(definition, _RESOURCE_CHANGE):
        return UNKNOWN
    return value


def variable_names(tree: ast.AST | None, context: type[ast.expr_context]) -> list[str]:
    """The variables that a piece of code reads, for `ast.Load`, or assigns, for `ast.Store`."""
    if tree is None:
        return []
    return [node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, context)]


def returns_only_text(function: ast.AST | None) -> bool:
    """Whether this is an undecorated function whose every result is a string literal or an f-string."""
    if not isinstance(function, ast.FunctionDef) or function.decorator_list:
        return False
    results = [node.value for node in ast.walk(function) if isinstance(node, ast.Return | ast.Yield)]
    if not results:
        return False
    return all(isinstance(result, ast.JoinedStr) or literal_string(result) is not None for result in results)


def is_set_elsewhere(module: PythonModule, class_node: ast.ClassDef, attribute: str) -> bool:
    """Whether a module also assigns a class's attribute, as with `Essay.name = ...` after the class."""
    receivers = [class_node.name, "cls"]
    # Discovery sees no instance, so `self.name = ...` changes no key. `agent_group` is read from an instance.
    if attribute == "agent_group":
        receivers.append("self")
    return any((receiver, attribute) in _assigned_attributes(module) for receiver in receivers)


def may_add_agents(tactic: ast.ClassDef) -> bool:
    """Whether a tactic's constructor touches the config's list of agents, before LLLM reads that."""
    for statement in tactic.body:
        if not isinstance(statement, ast.FunctionDef) or statement.name != "__init__":
            continue
        if any(literal_string(node) == "agent_configs" for node in ast.walk(statement)):
            return True
    return False


def _is_name_followed_by(definition: PythonName, pattern: str) -> bool:
    return definition.binding.name in _names_followed_by(definition.module, pattern)


@lru_cache(maxsize=_MODULES_KEPT)
def _names_followed_by(module: PythonModule, pattern: str) -> set[str]:
    return set(re.findall(rf"\b\w++(?={pattern})", module.source.text))


@lru_cache(maxsize=_MODULES_KEPT)
def _assigned_attributes(module: PythonModule) -> set[tuple[str | None, str]]:
    """The last name of the object, and the attribute, of each assignment such as `Essay.name = ...`."""
    assigned = set()
    for node in ast.walk(module.tree or ast.Pass()):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            assigned.add((last_name(node.value), node.attr))
    return assigned
