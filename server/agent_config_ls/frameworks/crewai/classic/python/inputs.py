"""The inputs that a kickoff passes, and what the `@before_kickoff` methods make of them."""

from __future__ import annotations

import ast
from dataclasses import dataclass, field
from typing import NamedTuple

from agent_config_ls.model.python_values import Code
from agent_config_ls.syntax.python import last_name
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.python_variables import Function
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Scalar

from ...catalog.constants import KICKOFF_METHODS
from .classes import Member, PythonCode
from .dict_uses import dict_use


class Input(NamedTuple):
    """An input's `key`, and the expression of its value if it has one of its own."""

    key: Scalar
    document: PythonDocument
    value: ast.expr | None

    @property
    def name(self) -> str:
        """The name that a placeholder uses."""
        return str(self.key.value)


@dataclass(eq=False)
class Inputs:
    """A dict of inputs, which is written at `span`. If it `is_open`, it may have others than those `given`.

    `mentions` are the strings by which code reads one. `other_type` names a value that is surely no dict.
    """

    span: Span
    given: list[Input] = field(default_factory=list)
    mentions: list[Scalar] = field(default_factory=list)
    is_open: bool = False
    other_type: str | None = None


class Hook(NamedTuple):
    """A `@before_kickoff` method, and the `inputs` that it adds. Unless it `keeps_inputs`, they replace the others."""

    method: Member
    inputs: Inputs
    keeps_inputs: bool = True
    returns_nothing: bool = False


def inputs_at(code: PythonCode, document: PythonDocument, expression: ast.expr) -> Inputs:
    """The inputs that an expression gives."""
    inputs = Inputs(document.span(expression).first_line)
    value = code.resolver.resolve(document, expression)
    if not isinstance(value, Code):
        inputs.is_open = True
        return inputs
    match value.node:
        case ast.Dict() | ast.Call(ast.Name("dict")):
            _read_dict(inputs, value.document, value.node)
            # Another module may change what it imports.
            inputs.is_open = inputs.is_open or value.document is not document
        case ast.Constant(None):
            pass
        case _:
            inputs.is_open = True
            inputs.other_type = _other_type(value.node)
    return inputs


def inputs_passed(code: PythonCode, document: PythonDocument, expression: ast.expr) -> list[Inputs]:
    """The inputs that an expression gives. For a function's parameter, those of each call in its module."""
    value = code.resolver.resolve(document, expression)
    arguments = []
    if isinstance(value, Code) and isinstance(value.node, ast.arg):
        arguments = document.variables.arguments_for(value.node)
    return [inputs_at(code, document, argument) for argument in arguments or [expression]]


def inputs_in_list(code: PythonCode, document: PythonDocument, expression: ast.expr) -> list[Inputs]:
    """The inputs of each run that `kickoff_for_each` makes of an expression."""
    span = document.span(expression).first_line
    value = code.resolver.resolve(document, expression)
    match value:
        case Code(_, ast.Dict()):
            return [Inputs(span, is_open=True, other_type="a dict")]
        case Code(holder, ast.List(items) | ast.Tuple(items) as display):
            pass
        case Code(holder, ast.ListComp(item) as display):
            items = [item]
        case _:
            return [Inputs(span, is_open=True)]
    runs = [inputs_at(code, holder, item) for item in items]
    is_unchanged = all(_is_only_passed_on(holder, use) for use in holder.variables.uses_of_value(display))
    for inputs in runs:
        inputs.is_open = inputs.is_open or not is_unchanged
        inputs.other_type = None
    return runs


def hook_of(code: PythonCode, method: Member) -> Hook:
    """What a `@before_kickoff` method does to the inputs."""
    function = method.node
    document = method.document
    inputs = Inputs(method.identifier.span)
    if not isinstance(function, Function) or len(function.args.args) != 2 or document.is_broken_in(function):
        inputs.is_open = True
        return Hook(method, inputs)

    parameter = document.variables.variable_in(function, function.args.args[1].arg)
    assert parameter is not None
    inputs.is_open = len(parameter.bindings) > 1 or not method.is_plain_method
    _read_uses(inputs, document, list(parameter.reads))

    returned = document.variables.returned_values(function)
    if all(value is None or (isinstance(value, ast.Constant) and value.value is None) for value in returned):
        return Hook(method, inputs, keeps_inputs=False, returns_nothing=True)
    always_returns = isinstance(function.body[-1], ast.Return)
    other_values = [value for value in returned if value not in parameter.reads]
    if not other_values:
        inputs.is_open = inputs.is_open or not always_returns
        return Hook(method, inputs)
    first_value = next(value for value in (*other_values, *returned) if value is not None)
    new_inputs = inputs_at(code, document, first_value)
    if always_returns and len(returned) == 1 and not new_inputs.is_open:
        new_inputs.mentions += inputs.mentions
        return Hook(method, new_inputs, keeps_inputs=False)
    inputs.given += new_inputs.given
    inputs.is_open = True
    return Hook(method, inputs)


def _read_dict(inputs: Inputs, document: PythonDocument, display: ast.Dict | ast.Call) -> None:
    _add_keys(inputs, document, display)
    inputs.is_open = inputs.is_open or document.is_broken_in(display)
    _read_uses(inputs, document, document.variables.uses_of_value(display))


def _read_uses(inputs: Inputs, document: PythonDocument, uses: list[ast.expr]) -> None:
    """Note what some uses do to a dict, and what the functions of the module that they pass it to do."""
    variables = document.variables
    seen = set()
    pending = list(uses)
    for use in pending:
        parameter = variables.parameter_receiving(use)
        variable = variables.variable_of_parameter(parameter) if parameter else None
        if variable is None:
            if not _is_only_passed_on(document, use):
                _read_use(inputs, document, use)
        elif variable not in seen:
            seen.add(variable)
            inputs.is_open = inputs.is_open or len(variable.bindings) > 1
            pending += variable.reads


def _add_keys(inputs: Inputs, document: PythonDocument, display: ast.Dict | ast.Call) -> None:
    """Add the keys of a dict display, or the keyword arguments of `dict(...)` or `update(...)`."""
    if isinstance(display, ast.Dict):
        keys: list[Scalar | None] = [document.string(key) for key in display.keys]
        values = display.values
    else:
        keys = [document.identifier(keyword) if keyword.arg else None for keyword in display.keywords]
        values = [keyword.value for keyword in display.keywords]
        for positional in display.args:
            inputs.is_open = True
            if isinstance(positional, ast.Dict):
                _add_keys(inputs, document, positional)
    for key, value in zip(keys, values, strict=True):
        if key is None:
            inputs.is_open = True
        else:
            inputs.given.append(Input(key, document, value))


def _read_use(inputs: Inputs, document: PythonDocument, use: ast.expr) -> None:
    """Note the key that one use sets or reads. A use that may change the dict in any other way leaves it open."""
    usage = dict_use(document, use)
    if usage.key is not None and usage.kind == "store" and _sets_key(usage.node):
        inputs.given.append(Input(usage.key, document, document.variables.assigned_value(usage.node)))
        return
    if usage.key is not None:
        inputs.mentions.append(usage.key)
    if isinstance(usage.node, ast.Call) and last_name(usage.node) == "update":
        _add_keys(inputs, document, usage.node)
    if usage.kind in ("store", "other"):
        inputs.is_open = True


def _sets_key(node: ast.expr) -> bool:
    """Whether a use that stores is `inputs["key"] = ...` or `setdefault`, rather than one that removes the key."""
    if isinstance(node, ast.Subscript):
        return isinstance(node.ctx, ast.Store)
    return last_name(node) == "setdefault"


def _is_only_passed_on(document: PythonDocument, use: ast.expr) -> bool:
    """Whether a use hands a value to a kickoff: as its argument, in a list for one, or as the result of a hook."""
    parent = document.variables.parent(use)
    if isinstance(parent, ast.keyword):
        parent = document.variables.parent(parent)
    if isinstance(parent, ast.Call) and last_name(parent) in (*KICKOFF_METHODS, "len", "print"):
        return True
    if isinstance(parent, ast.List | ast.Tuple | ast.ListComp):
        return all(_is_only_passed_on(document, outer) for outer in document.variables.uses_of_value(parent))
    return isinstance(parent, ast.Return)


def _other_type(node: ast.AST) -> str | None:
    """Words for a value that is surely no dict, and is not empty. None if it may be one."""
    match node:
        case ast.Constant(str(text)) if text:
            return "text"
        case ast.List([_, *_]):
            return "a list"
        case ast.Set():
            return "a set"
    return None
