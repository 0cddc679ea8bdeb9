"""The string literals that an expression may stand for: through variables, parameters and defaults."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from agent_config_ls.model.python_values import Code, ValueResolver
from agent_config_ls.syntax.python import argument, last_name, literal_string
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.tree import Scalar


class PossibleStrings:
    """The `strings` that may reach an expression. It `is_open` if others may too, which we cannot see."""

    def __init__(self, resolver: ValueResolver, document: PythonDocument, expression: ast.AST) -> None:
        self.resolver = resolver
        self.strings: list[Scalar] = []
        self.is_open = False
        self._pending = [Code(document, expression)]
        seen = set()
        while self._pending:
            code = self._pending.pop()
            if code not in seen:
                seen.add(code)
                self._follow(*code)

    def _follow(self, document: PythonDocument, node: ast.AST) -> None:
        string = document.string(node)
        if string is not None:
            self.strings.append(string)
            return
        match node:
            case ast.Constant():
                return
            case ast.IfExp(_, first, second):
                self._add(document, [first, second])
            case ast.BoolOp(_, values):
                self._add(document, values)
            case ast.Name(ctx=ast.Load()) if document.variables.variable(node):
                self._add(document, document.variables.reaching_bindings(node))
            case ast.Name(ctx=ast.Store()):
                self._follow_target(document, node)
            case ast.arg():
                self.is_open = True
                self._add(document, [_default_of(document, node), *document.variables.arguments_for(node)])
            case ast.Call(function, [_, default]) if last_name(function) in ("get", "getenv"):
                self.is_open = True
                self._add(document, [default])
            case _:
                self._follow_import_or_option(document, node)

    def _follow_target(self, document: PythonDocument, target: ast.Name) -> None:
        """Follow a variable to what it is assigned, or to the items that it loops over."""
        value = document.variables.assigned_value(target)
        loop = document.variables.parent(target)
        if value is not None:
            self._add(document, [value])
        elif isinstance(loop, ast.For | ast.comprehension):
            self._pending += list_items(self.resolver, document, loop.iter)
        else:
            self.is_open = True

    def _follow_import_or_option(self, document: PythonDocument, node: ast.AST) -> None:
        value = self.resolver.resolve(document, node)
        if isinstance(value, Code) and value.node is not node:
            self._pending.append(value)
            return
        self.is_open = True
        if isinstance(node, ast.Attribute):
            for option in _command_line_options(document, node.attr):
                self._add(document, [argument(option, None, "default")])
                self._pending += list_items(self.resolver, document, argument(option, None, "choices"))

    def _add(self, document: PythonDocument, nodes: Iterable[ast.AST | None]) -> None:
        self._pending += [Code(document, node) for node in nodes if node is not None]


def list_items(resolver: ValueResolver, document: PythonDocument, expression: ast.AST | None) -> list[Code]:
    """The items of a list, a tuple or a sum of them. Anything else is returned as its own only item."""
    items = []
    pending = [] if expression is None else [Code(document, expression)]
    seen = set()
    while pending:
        code = pending.pop()
        if code in seen:
            continue
        seen.add(code)
        match resolver.resolve(*code):
            case Code(holder, ast.List(elements) | ast.Tuple(elements)):
                items += [Code(holder, each) for each in elements if not isinstance(each, ast.Starred)]
                pending += [Code(holder, each.value) for each in elements if isinstance(each, ast.Starred)]
            case Code(holder, ast.BinOp(left, ast.Add(), right)):
                pending += [Code(holder, right), Code(holder, left)]
            case _:
                items.append(code)
    return items


def _default_of(document: PythonDocument, parameter: ast.arg) -> ast.expr | None:
    parameters = document.variables.parent(parameter)
    if not isinstance(parameters, ast.arguments):
        return None
    positional = [*parameters.posonlyargs, *parameters.args]
    defaults: dict[ast.arg, ast.expr | None] = dict(
        zip(reversed(positional), reversed(parameters.defaults), strict=False)
    )
    defaults.update(zip(parameters.kwonlyargs, parameters.kw_defaults, strict=True))
    return defaults.get(parameter)


def _command_line_options(document: PythonDocument, name: str) -> list[ast.Call]:
    """The calls of argparse's `add_argument` whose value is stored under a name."""
    options = []
    for call in document.variables.calls:
        flags = [literal_string(flag) or "" for flag in call.args]
        if last_name(call.func) == "add_argument" and name in [flag.lstrip("-").replace("-", "_") for flag in flags]:
            options.append(call)
    return options
