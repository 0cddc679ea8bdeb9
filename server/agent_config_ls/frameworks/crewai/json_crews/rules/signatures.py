"""Functions whose parameters or return type do not fit the key that refers to them."""

from __future__ import annotations

import ast

from agent_config_ls.model.python_values import Code
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.python import last_name

from ...catalog.release import DEFAULT_VERSION
from ..catalog.constants import DOES_NOT_LOAD
from ..resolve.blocks import Block
from ..resolve.python_references import PythonReference

_BUILT_IN_TYPES = ("bool", "str", "int", "float", "dict", "list", "tuple", "object")


def signature_problem(block: Block, reference: PythonReference, function: Code) -> str | None:
    """The message for a function that CrewAI rejects, or cannot call, under a key. None if it may do."""
    node = function.node
    assert isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    name = code(reference.dotted)
    if block.class_name == "Task" and reference.path == ("guardrail",):
        return _guardrail_problem(block, name, function)
    if reference.expected.takes_one_argument and not _takes_one_argument(node.args):
        key = code(reference.path[0])
        return f"{key} is called with one argument, which does not fit {name}. The run raises. Give it one parameter."
    return None


def _guardrail_problem(task: Block, name: str, function: Code) -> str | None:
    node = function.node
    assert isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    # `Task` counts `*args` and `**kwargs` among the parameters that have no default.
    required_count = _required_count(node.args) + (node.args.vararg is not None) + (node.args.kwarg is not None)
    if required_count != 1:
        return f"A guardrail must have exactly one parameter without a default, and {name} does not. {DOES_NOT_LOAD}"
    if isinstance(node, ast.Lambda) or node.returns is None:
        return None
    if _is_wrong_return_type(node.returns):
        return f"The return type of {name} must be `tuple[bool, Any]`, or be left out. {DOES_NOT_LOAD}"
    is_text = _has_future_annotations(function.document.tree) or isinstance(node.returns, ast.Constant)
    if is_text and task.release.version <= DEFAULT_VERSION:
        problem = f"CrewAI cannot read the return type of {name}, which quotes or `from __future__` leave as text."
        return f"{problem} {DOES_NOT_LOAD} Remove the return type."
    return None


def _takes_one_argument(parameters: ast.arguments) -> bool:
    has_room = bool(parameters.posonlyargs or parameters.args or parameters.vararg)
    return has_room and _required_count(parameters) <= 1


def _required_count(parameters: ast.arguments) -> int:
    positional_count = len(parameters.posonlyargs) + len(parameters.args) - len(parameters.defaults)
    return positional_count + parameters.kw_defaults.count(None)


def _is_wrong_return_type(annotation: ast.expr) -> bool:
    """Whether a type is surely not a pair of `bool` and one of `Any`, `str` and `TaskOutput`."""
    match annotation:
        case ast.Subscript(container, ast.Tuple([first, second])) if last_name(container) in ("tuple", "Tuple"):
            return _is_built_in_other_than("bool", first) or _is_built_in_other_than("str", second)
        case ast.Constant(None):
            return True
    return _is_built_in_other_than("", annotation)


def _is_built_in_other_than(allowed: str, annotation: ast.expr) -> bool:
    if isinstance(annotation, ast.Subscript):
        annotation = annotation.value
    return isinstance(annotation, ast.Name) and annotation.id in _BUILT_IN_TYPES and annotation.id != allowed


def _has_future_annotations(module: ast.Module) -> bool:
    futures = [node for node in module.body if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
    return any(alias.name == "annotations" for node in futures for alias in node.names)
