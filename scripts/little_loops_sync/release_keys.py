"""The keys that a release knows: those that its schema declares, and those that its Python reads."""

import ast
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from .reading import InputError, assigned_values, parse_file, require_mapping, string_literal

KeyPath = tuple[str, ...]
# The steps of a path that stand for any key of a mapping, and any item of a list.
ANY_KEY = "*"
ANY_ITEM = "[]"

# Fragment expansion writes these into a state; nobody writes them in a file.
_INTERNAL_KEYS = frozenset({"fragment_bindings", "fragment_name", "fragment_parameters"})

_Classes = dict[str, ast.ClassDef]
# For each variable that holds a part of the file, the path of that part.
_VariablePaths = dict[str, KeyPath]


def config_keys(package: Path) -> set[KeyPath]:
    """The path of every key of the project config."""
    keys = parse_file(package / "config-schema.json", _parse_declared_keys)
    classes = _classes_by_name(_parse_modules(package / "config"))
    if "BRConfig" not in classes:
        raise InputError(f"{package / 'config'} does not define BRConfig.")
    keys.update(_keys_read(classes["BRConfig"], {"self._raw_config": ()}, classes))
    return keys


def loop_keys(package: Path) -> set[KeyPath]:
    """The path of every key of a loop."""
    modules = _parse_modules(package / "fsm")
    classes = _classes_by_name(modules)
    if "FSMLoop" not in classes:
        raise InputError(f"{package / 'fsm'} does not define FSMLoop.")
    keys = {path for path in _keys_read_by_from_dict("FSMLoop", (), classes) if _INTERNAL_KEYS.isdisjoint(path)}
    # Keys such as `from` and `flow` are resolved away before FSMLoop sees the file.
    for value in assigned_values(modules, "KNOWN_TOP_LEVEL_KEYS"):
        for node in ast.walk(value):
            key = string_literal(node)
            if key:
                keys.add((key,))
    return keys


def _parse_modules(folder: Path) -> list[ast.Module]:
    return [parse_file(file, ast.parse) for file in sorted(folder.rglob("*.py"))]


def _classes_by_name(modules: Iterable[ast.Module]) -> _Classes:
    classes = {}
    for module in modules:
        for statement in module.body:
            if isinstance(statement, ast.ClassDef):
                classes[statement.name] = statement
    return classes


def _parse_declared_keys(schema_text: str) -> set[KeyPath]:
    schema = require_mapping(json.loads(schema_text))
    return set(_declared_keys(schema, ()))


def _declared_keys(schema: object, path: KeyPath) -> Iterator[KeyPath]:
    """The path of a JSON Schema, and those of all that it declares below it."""
    if not isinstance(schema, dict):
        return
    yield path
    for key, child in require_mapping(schema.get("properties", {})).items():
        yield from _declared_keys(child, (*path, key))
    yield from _declared_keys(schema.get("additionalProperties"), (*path, ANY_KEY))
    yield from _declared_keys(schema.get("items"), (*path, ANY_ITEM))
    branches = schema.get("anyOf") or schema.get("oneOf") or ()
    for branch in branches:
        yield from _declared_keys(branch, path)


def _keys_read_by_from_dict(class_name: str, path: KeyPath, classes: _Classes) -> Iterator[KeyPath]:
    """The keys that a class's `from_dict` reads when it is given the mapping at `path`."""
    # A class that nests itself would otherwise never end.
    other_classes = {name: node for name, node in classes.items() if name != class_name}
    for method in classes[class_name].body:
        if not isinstance(method, ast.FunctionDef) or method.name != "from_dict":
            continue
        parameters = [parameter.arg for parameter in method.args.args if parameter.arg != "cls"]
        if parameters:
            yield from _keys_read(method, {parameters[0]: path}, other_classes)


def _keys_read(code: ast.AST, variables: _VariablePaths, classes: _Classes) -> Iterator[KeyPath]:
    """The keys that some code reads. `variables` is updated with what the code assigns."""
    match code:
        case ast.Assign(targets=[target], value=value) | ast.AnnAssign(target=target, value=value):
            path = _path_of(value, variables)
            if path is not None:
                variables[ast.unparse(target)] = path
        case ast.For(target=target, iter=iterable) | ast.comprehension(target=target, iter=iterable):
            _bind_loop_variable(target, iterable, variables)
        case ast.Call(func=ast.Attribute(value=ast.Name(id=class_name), attr="from_dict"), args=[data, *_]):
            path = _path_of(data, variables)
            if class_name in classes and path is not None:
                yield from _keys_read_by_from_dict(class_name, path, classes)
    path = _path_of(code, variables)
    if path:
        yield path
    for child in _children_in_binding_order(code):
        yield from _keys_read(child, variables, classes)


def _children_in_binding_order(code: ast.AST) -> list[ast.AST]:
    """A node's children, with a comprehension's `for` clauses before the expression that uses their variables."""
    children = list(ast.iter_child_nodes(code))
    for_clauses = [child for child in children if isinstance(child, ast.comprehension)]
    others = [child for child in children if not isinstance(child, ast.comprehension)]
    return [*for_clauses, *others]


def _bind_loop_variable(target: ast.expr, iterable: ast.expr, variables: _VariablePaths) -> None:
    """Note which part of the file a loop's variable holds, or that it holds none."""
    match target, iterable:
        # As in `for name, state in states.items()`.
        case ast.Tuple(elts=[_, variable]), ast.Call(func=ast.Attribute(value=collection, attr="items")):
            step = ANY_KEY
        case _:
            variable = target
            collection = iterable
            step = ANY_ITEM
    path = _path_of(collection, variables)
    if path is None:
        variables.pop(ast.unparse(variable), None)
    else:
        variables[ast.unparse(variable)] = (*path, step)


def _path_of(node: ast.AST | None, variables: _VariablePaths) -> KeyPath | None:
    """The path of the part of the file that an expression reads, or None if it reads none that we can tell."""
    match node:
        case ast.Name() | ast.Attribute():
            return variables.get(ast.unparse(node))
        # As in `data or {}`, `data if data else {}` and `dict(data)`.
        case ast.BoolOp(values=[first, *_]) | ast.IfExp(body=first) | ast.Call(func=ast.Name(id="dict"), args=[first]):
            return _path_of(first, variables)
        # As in `data.get("key")`, `data["key"]` and `"key" in data`.
        case (
            ast.Call(func=ast.Attribute(value=mapping, attr="get"), args=[key, *_])
            | ast.Subscript(value=mapping, slice=key)
            | ast.Compare(left=key, ops=[ast.In() | ast.NotIn()], comparators=[mapping])
        ):
            path = _path_of(mapping, variables)
            name = string_literal(key)
            if path is not None and name:
                return (*path, name)
    return None
