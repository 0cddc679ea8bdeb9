"""The value of a class statement: its bases, its attributes and its tactic tools."""

from __future__ import annotations

import ast

from agent_config_ls.model.python_imports import PythonName
from agent_config_ls.syntax.python import Binding, argument

from .effects import is_set_elsewhere, may_add_agents, variable_names
from .lllm_calls import tactic_tool, without_call
from .values import NO_RESOURCE, UNKNOWN, Class, Evaluate, FromLllm, Function, TacticTool, Value


def class_value(evaluate: Evaluate, definition: PythonName, node: ast.ClassDef) -> Class:
    """What can be told of a class from its source."""
    class_ = Class(definition, node)
    class_.ancestors.append(class_)
    for base in node.bases:
        # A generic base, such as `Tactic[Input]`, counts as the class itself.
        if isinstance(base, ast.Subscript):
            base = base.value
        _add_base(class_, evaluate(definition, base))
    for decorator in node.decorator_list:
        _apply_class_decorator(evaluate, class_, decorator)
    for statement in node.body:
        _add_member(evaluate, class_, statement)
    for name in ("name", "agent_group"):
        if is_set_elsewhere(definition.module, node, name):
            class_.attributes[name] = UNKNOWN
    if may_add_agents(node):
        class_.attributes["agent_group"] = UNKNOWN
    return class_


def _add_base(class_: Class, base: Value) -> None:
    if isinstance(base, Class):
        # An ancestor that two bases share comes after both, as in Python's method resolution order.
        unshared = [ancestor for ancestor in class_.ancestors if ancestor not in base.ancestors]
        class_.ancestors = unshared + base.ancestors
        class_.lllm_bases.update(base.lllm_bases)
        if base.is_uncertain:
            class_.is_uncertain = True
    elif isinstance(base, FromLllm):
        class_.lllm_bases.add(base.name)
    elif base is UNKNOWN:
        class_.is_uncertain = True


def _apply_class_decorator(evaluate: Evaluate, class_: Class, decorator: ast.expr) -> None:
    definition = class_.definition
    callee = evaluate(definition, without_call(decorator))
    if callee == FromLllm("ProxyRegistrator") and isinstance(decorator, ast.Call):
        class_.attributes["_proxy_path"] = evaluate(definition, argument(decorator, 0, "path"))
        class_.attributes["_proxy_description"] = evaluate(definition, argument(decorator, 2, "description"))
    if callee is not NO_RESOURCE and not isinstance(callee, FromLllm):
        class_.is_uncertain = True


def _add_member(evaluate: Evaluate, class_: Class, statement: ast.stmt) -> None:
    """Record what one statement of a class's body defines."""
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr()):
            # The evaluator knows only module-level names, which the class's own attributes hide.
            if any(used in class_.attributes for used in variable_names(statement.value, ast.Load)):
                class_.attributes[name] = UNKNOWN
            else:
                class_.attributes[name] = evaluate(class_.definition, statement.value)
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
            class_.attributes[name] = UNKNOWN
            if name == "__init_subclass__":
                class_.is_uncertain = True
            for decorator in statement.decorator_list:
                method = PythonName(class_.module, Binding(name, statement, statement))
                _apply_method_decorator(evaluate, class_, method, decorator)
        case ast.If() | ast.Try() | ast.For() | ast.With() | ast.AugAssign() | ast.Assign():
            for name in variable_names(statement, ast.Store):
                class_.attributes[name] = UNKNOWN


def _apply_method_decorator(evaluate: Evaluate, class_: Class, method: PythonName, decorator: ast.expr) -> None:
    method_name = method.binding.name
    callee = evaluate(method, without_call(decorator))
    if callee == FromLllm("tactictool") and isinstance(decorator, ast.Call):
        class_.tools[method_name] = tactic_tool(evaluate, method, decorator)
    elif callee is UNKNOWN or isinstance(callee, Function):
        # It may be a wrapper of `tactictool`.
        possible_tool = TacticTool(method, method_name, name=None, description=None, has_config=True)
        class_.tools.setdefault(method_name, possible_tool)
