"""What the Python in a keyword argument stands for, as far as the project's variables and functions tell."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from agent_config_ls.model.masking import is_secret
from agent_config_ls.model.merging import make_entry, make_node, mapping_of
from agent_config_ls.model.python_values import Code
from agent_config_ls.syntax.python import literal_string
from agent_config_ls.syntax.python_variables import Function
from agent_config_ls.syntax.tree import KeyPath, Node

from .crew import Crew

# Functions may return each other's results in a circle.
_MAX_STEPS = 10


def last_definition(crew: Crew, code: Code) -> Code:
    """The last expression that a variable, an attribute of `self` or a call with no arguments surely leads to."""
    for _ in range(_MAX_STEPS):
        has_arguments = isinstance(code.node, ast.Call) and bool(code.node.args or code.node.keywords)
        definitions = _definitions(crew, code)
        # A secret's value would lose the name by which it is masked.
        if has_arguments or len(definitions) != 1 or is_secret(_name_of(code.node)):
            break
        code = definitions[0]
    return code


def value_of(crew: Crew, code: Code) -> Node:
    """An expression as a tree: the arguments of a call of `LLM`, or else a literal or code."""
    call = code.node
    if not isinstance(call, ast.Call) or crew.code.crewai_name(code.document, call.func) != "LLM":
        return _tree_of(code)
    arguments = {keyword.arg: keyword.value for keyword in call.keywords}
    if None in arguments or len(call.args) > 1:
        return _tree_of(code)
    if call.args:
        arguments["model"] = call.args[0]
    entries = []
    for name, argument in arguments.items():
        entries.append(make_entry(name, _tree_of(last_definition(crew, Code(code.document, argument)))))
    return mapping_of(entries, like=_tree_of(code))


def definitions_used_by(crew: Crew, code: Code, key: KeyPath) -> dict[KeyPath, Node]:
    """The definition of each name in an expression, and of those in there in turn, under `key` and that name."""
    used = {}
    pending = [(code, key)]
    while pending:
        code, key = pending.pop()
        for part, part_key in _parts(code.node, key):
            definitions = _definitions(crew, Code(code.document, part))
            name_key = (*part_key, _name_of(part))
            if not definitions or name_key in used:
                continue
            trees = [_tree_of(definition) for definition in definitions]
            used[name_key] = trees[0] if len(trees) == 1 else make_node(trees, like=trees[0])
            inner_key = name_key if is_secret(name_key[-1]) and not any(map(is_secret, part_key)) else part_key
            pending += [(definition, inner_key) for definition in definitions]
    return used


def _parts(expression: ast.AST, key: KeyPath) -> Iterator[tuple[ast.AST, KeyPath]]:
    """Each node in an expression, with `key` and the name of the secret that it is given as, if it is."""
    pending = [(expression, key)]
    while pending:
        node, key = pending.pop()
        yield node, key
        named: list[tuple[str | None, ast.AST]] = [(None, child) for child in ast.iter_child_nodes(node)]
        if isinstance(node, ast.keyword):
            named = [(node.arg, node.value)]
        elif isinstance(node, ast.Dict):
            named = [(literal_string(name), value) for name, value in zip(node.keys, node.values, strict=True)]
        for name, child in named:
            starts_secret = is_secret(name) and not any(map(is_secret, key))
            pending.append((child, (*key, name) if starts_secret else key))


def _definitions(crew: Crew, code: Code) -> list[Code]:
    """Each expression that a name or an attribute may hold, or that a call may return. No others have any."""
    document, node = code
    match node:
        case ast.Call():
            return _returned_by(crew, code, node)
        case ast.Attribute(ast.Name("self"), name):
            uses = crew.python_class.own_attributes.get(name, [])
            targets = [Code(method.document, use) for method, use in uses if isinstance(use.ctx, ast.Store)]
            member = crew.python_class.members.get(name)
            if not targets and member is not None:
                targets = [Code(member.document, member.node)]
            return _assigned_to(targets)
        case ast.Name() | ast.Attribute():
            value = crew.code.resolver.resolve(document, node)
            if isinstance(value, Code) and isinstance(value.node, ast.expr) and value != code:
                return [value]
            if value is None and isinstance(node, ast.Name):
                return _assigned_to([Code(document, target) for target in document.variables.reaching_bindings(node)])
    return []


def _assigned_to(targets: list[Code]) -> list[Code]:
    values = ((document, document.variables.assigned_value(target)) for document, target in targets)
    return [Code(document, value) for document, value in values if value is not None]


def _returned_by(crew: Crew, code: Code, call: ast.Call) -> list[Code]:
    """What a call of the project's own may return. Nothing for an agent or a task, which is compared by itself."""
    method = crew.python.method_called_by(code)
    if method is not None and method.decorator in ("agent", "task", "crew"):
        return []
    called = (
        crew.code.resolver.resolve(code.document, call.func) if method is None else Code(method.document, method.node)
    )
    if not isinstance(called, Code) or not isinstance(called.node, Function):
        return []
    values = [value for value in called.document.variables.returned_values(called.node) if value is not None]
    return [Code(called.document, value) for value in sorted(values, key=lambda value: value.lineno)]


def _name_of(node: ast.AST) -> str:
    match node:
        case ast.Name(name) | ast.Attribute(_, name):
            return name
        case ast.Call(function):
            return f"{_name_of(function)}()"
    return ""


def _tree_of(code: Code) -> Node:
    assert isinstance(code.node, ast.expr)
    return code.document.value(code.node)
