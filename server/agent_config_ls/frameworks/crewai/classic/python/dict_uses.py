"""What an expression does with a dict."""

from __future__ import annotations

import ast
from typing import Literal, NamedTuple

from agent_config_ls.syntax.python import last_name
from agent_config_ls.syntax.python_nodes import PythonString
from agent_config_ls.syntax.python_parser import PythonDocument

# Functions that only look at their arguments, with the methods of a logger.
_ONLY_LOOK = (
    "print",
    "pprint",
    "len",
    "str",
    "repr",
    "isinstance",
    "dump",
    "dumps",
    "debug",
    "info",
    "warning",
    "error",
)


class DictUse(NamedTuple):
    """A use of a dict by the expression `node`, with its `key` if that is a literal, or a variable that holds one.

    `subscript` and `get` read a key, `test` asks for it with `in`, and `store` sets or removes it. `print` only
    looks at the dict, and `loop` goes through it. `other` may do anything.
    """

    kind: Literal["subscript", "get", "test", "store", "print", "loop", "other"]
    node: ast.expr
    key: PythonString | None = None


def dict_use(document: PythonDocument, use: ast.expr) -> DictUse:
    """What the code around an expression does with the dict that it stands for."""
    parent = document.variables.parent(use)
    match parent:
        case ast.Subscript(value, key, ast.Load()) if value is use:
            return DictUse("subscript", parent, _key_string(document, key))
        case ast.Subscript(value, key) if value is use:
            return DictUse("store", parent, _key_string(document, key))
        case ast.Compare(key, [ast.In() | ast.NotIn()], [container]) if container is use:
            return DictUse("test", parent, _key_string(document, key))
        case ast.Attribute():
            return _method_use(document, parent)
        case ast.For() | ast.comprehension():
            return DictUse("loop", use)
        case ast.FormattedValue() | ast.If() | ast.UnaryOp() | ast.Compare():
            return DictUse("print", use)
        case ast.Call() if last_name(parent) in _ONLY_LOOK:
            return DictUse("print", use)
    return DictUse("other", use)


def _method_use(document: PythonDocument, method: ast.Attribute) -> DictUse:
    call = document.variables.parent(method)
    if not isinstance(call, ast.Call):
        return DictUse("other", method)
    key = _key_string(document, next(iter(call.args), None))
    if method.attr == "get":
        return DictUse("get", call, key)
    if method.attr in ("setdefault", "pop"):
        return DictUse("store", call, key)
    if method.attr in ("items", "keys", "values"):
        return DictUse("loop", call)
    return DictUse("other", call)


def _key_string(document: PythonDocument, key: ast.expr | None) -> PythonString | None:
    if isinstance(key, ast.Name):
        binding = document.variables.only_binding(key)
        key = document.variables.assigned_value(binding or key)
    return document.string(key)
