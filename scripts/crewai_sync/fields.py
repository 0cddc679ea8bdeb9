"""The fields of a pydantic class, each as the JSON Schema of the literal values that it takes."""

import ast
from typing import Any

from .annotations import literal_schema
from .wheels import Wheel


def class_fields(wheel: Wheel, name: str) -> dict[str, dict[str, Any]]:
    """The schema of each field of a class and of its base classes. It has `default` and `deprecated` if they apply."""
    definition = wheel.definition(name)
    if not isinstance(definition, ast.ClassDef):
        raise LookupError(f"{wheel.path.name} has no class {name}.")
    fields: dict[str, dict[str, Any]] = {}
    for base in definition.bases:
        if isinstance(base, ast.Name) and isinstance(wheel.definition(base.id), ast.ClassDef):
            fields |= class_fields(wheel, base.id)
    for statement in definition.body:
        match statement:
            case ast.AnnAssign(ast.Name(field), annotation, value):
                if not field.startswith("_") and "ClassVar" not in ast.unparse(annotation):
                    fields[field] = literal_schema(wheel, annotation) | _options(value)
    return fields


def _options(value: ast.expr | None) -> dict[str, Any]:
    """What the right side of a field's assignment says of it."""
    arguments = {"default": value}
    if isinstance(value, ast.Call):
        arguments = {keyword.arg or "": keyword.value for keyword in value.keywords}
    options: dict[str, Any] = {}
    match arguments.get("default"):
        case ast.Constant(default):
            options["default"] = default
        case ast.Attribute(ast.Name("Process"), member):
            options["default"] = member
    if "deprecated" in arguments:
        options["deprecated"] = True
    if "min_length" in arguments:
        options["minItems"] = 1
    return options
