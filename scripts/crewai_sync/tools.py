"""The tools that a wheel of `crewai-tools` exports, and the arguments without which each cannot be made."""

import ast
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZipFile

from .wheels import Wheel

_PACKAGE = "crewai_tools"


def tool_table(wheel: Wheel) -> dict[str, Any]:
    """The package's `modules`, its `other_exports`, and its `tools`, each with the arguments that it needs."""
    with ZipFile(wheel.path) as archive:
        paths = [PurePosixPath(name) for name in archive.namelist()]
        package = ast.parse(archive.read(f"{_PACKAGE}/__init__.py"))
    modules = {path.parts[1] for path in paths if path.parts[0] == _PACKAGE and len(path.parts) > 2}
    # Of the folders under `tools`, CrewAI's look-up comes upon only those with this ending.
    folders = {path.parts[2] for path in paths if path.parts[:2] == (_PACKAGE, "tools") and len(path.parts) > 3}
    modules |= {folder for folder in folders if folder.endswith("_tool")}

    tools = {}
    other_exports = []
    for name in _exported_names(package):
        lineage = list(_lineage(wheel, name))
        if any(ast.unparse(base) == "BaseTool" for definition in lineage for base in definition.bases):
            tools[name] = _needed_arguments(lineage)
        else:
            other_exports.append(name)
    return {"modules": sorted(modules), "other_exports": other_exports, "tools": tools}


def _exported_names(package: ast.Module) -> list[str]:
    for statement in package.body:
        match statement:
            case ast.Assign([ast.Name("__all__")], names):
                return sorted(ast.literal_eval(names))
    raise LookupError(f"{_PACKAGE} has no `__all__`.")


def _lineage(wheel: Wheel, name: str) -> Iterator[ast.ClassDef]:
    """A class and then its base classes, as far as the wheel defines them."""
    definition = wheel.definition(name)
    if isinstance(definition, ast.Name):
        yield from _lineage(wheel, definition.id)
    if isinstance(definition, ast.ClassDef):
        yield definition
        for base in definition.bases:
            yield from _lineage(wheel, ast.unparse(base))


def _needed_arguments(lineage: list[ast.ClassDef]) -> list[str]:
    """The parameters of `__init__` that have no default, or else the required fields that no `__init__` passes."""
    statements = [statement for definition in lineage for statement in definition.body]
    constructors = [node for node in statements if isinstance(node, ast.FunctionDef) and node.name == "__init__"]
    if constructors:
        parameters = constructors[0].args
        without_default = parameters.args[1 : len(parameters.args) - len(parameters.defaults)]
        if without_default:
            return [parameter.arg for parameter in without_default]

    is_required: dict[str, bool] = {}
    for statement in statements:
        match statement:
            case ast.AnnAssign(ast.Name(field), _, value) if not field.startswith("_"):
                is_required.setdefault(field, _has_no_default(value))
    passed = {name for constructor in constructors for name in _names_passed_on(constructor)}
    return [field for field, required in is_required.items() if required and field not in passed]


def _has_no_default(value: ast.expr | None) -> bool:
    match value:
        case ast.Call(ast.Name("Field"), arguments, keywords):
            has_positional = any(ast.unparse(argument) != "..." for argument in arguments)
            return not has_positional and not any(keyword.arg in ("default", "default_factory") for keyword in keywords)
    return value is None


def _names_passed_on(constructor: ast.FunctionDef) -> Iterator[object]:
    """The keywords and the strings of an `__init__`, by either of which it may give a field its value."""
    for node in ast.walk(constructor):
        if isinstance(node, ast.keyword):
            yield node.arg
        elif isinstance(node, ast.Constant):
            yield node.value
