"""Where Python looks an agent up by its name."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from agent_config_ls.syntax.python import PythonModule, last_name, literal_string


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


def agent_names_outside(module: PythonModule, tactics: set[ast.ClassDef]) -> Iterator[ast.AST]:
    """The nodes that may be an agent's name, apart from those in the classes of some tactics.

    They are in another `agent_group`, in a lookup such as `tactic.agents["writer"]`, or in code that edits or parses
    a config's agents.
    """
    handles_agent_list = "agent_configs" in module.source.text
    pending: list[ast.AST] = [] if module.tree is None else [module.tree]
    while pending:
        node = pending.pop()
        if node in tactics:
            continue
        pending.extend(ast.iter_child_nodes(node))
        match node:
            case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, value) if (
                last_name(target) == "agent_group"
            ):
                yield from ast.walk(value or target)
            case ast.Subscript(ast.Attribute(attr="agents"), key):
                yield key
            case ast.Call(ast.Attribute(ast.Attribute(attr="agents"), "get"), [key, *_]):
                yield key
            case ast.Constant() if handles_agent_list:
                yield node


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
