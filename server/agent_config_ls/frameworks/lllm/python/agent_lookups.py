"""Where a tactic's Python looks an agent up by its name."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from agent_config_ls.syntax.python import literal_string


def agent_lookup_keys(tactic: ast.ClassDef) -> Iterator[ast.expr]:
    """The key in each `self.agents[...]` and `self.agents.get(...)`, also through a variable set to `self.agents`."""
    spellings = {"self.agents"}
    for node in ast.walk(tactic):
        match node:
            case ast.Assign(targets=[ast.Name(variable)], value=ast.Attribute(ast.Name("self"), "agents")):
                spellings.add(variable)
    for node in ast.walk(tactic):
        match node:
            case ast.Subscript(value=agents, slice=key) | ast.Call(ast.Attribute(agents, "get"), [key, *_]):
                if isinstance(agents, ast.Name | ast.Attribute) and ast.unparse(agents) in spellings:
                    yield key


def may_look_up_by_variable(tactic: ast.ClassDef, agent_name: str) -> bool:
    """Whether a tactic looks agents up by a computed key, and a method has this name as a string somewhere else."""
    keys = list(agent_lookup_keys(tactic))
    if all(literal_string(key) for key in keys):
        return False
    for statement in tactic.body:
        if not isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef):
            continue
        for node in ast.walk(statement):
            if literal_string(node) == agent_name and node not in keys:
                return True
    return False
