"""Which literal values pydantic takes for a type annotation, as a JSON Schema."""

import ast
from typing import Any

from .wheels import Wheel

JsonSchema = dict[str, Any]

_JSON_TYPES = {
    "str": "string",
    "Path": "string",
    "Json": "string",
    "bool": "boolean",
    "int": "integer",
    "float": "number",
    "dict": "object",
    "Dict": "object",
}
_LISTS = ("list", "List", "Sequence", "set", "Set")
# These take only an object that Python makes.
_NO_LITERAL = ("Callable", "type", "Type", "InstanceOf", "_NotSpecified")
# Validators that run before the type is checked: some turn any other value into None, and some build from a dict.
_TAKE_ANYTHING = ("_deserialize_model_class", "lambda")
_TAKE_A_DICT = ("_validate_llm_ref", "_coerce_checkpoint")


def literal_schema(wheel: Wheel, annotation: ast.expr) -> JsonSchema:
    """The schema for an annotation. It is empty if any value may do, and has an empty `type` if no literal does."""
    match annotation:
        case ast.Constant(None):
            return {"type": ["null"]}
        case ast.Constant(str(text)):
            return literal_schema(wheel, ast.parse(text, mode="eval").body)
        case ast.BinOp(left, ast.BitOr(), right):
            return _union([literal_schema(wheel, left), literal_schema(wheel, right)])
        case ast.Subscript(ast.Name(name), ast.Tuple(arguments)):
            return _generic(wheel, name, arguments)
        case ast.Subscript(ast.Name(name), argument):
            return _generic(wheel, name, [argument])
        case ast.Name(name):
            return _named(wheel, name)
    return {}


def _generic(wheel: Wheel, name: str, arguments: list[ast.expr]) -> JsonSchema:
    if name == "Union":
        return _union([literal_schema(wheel, argument) for argument in arguments])
    if name == "Optional":
        return _union([literal_schema(wheel, arguments[0]), {"type": ["null"]}])
    if name == "Literal":
        return {"type": ["string"], "enum": [ast.literal_eval(argument) for argument in arguments]}
    if name == "Annotated":
        return _annotated(wheel, arguments)
    if name in _LISTS:
        return {"type": ["array"], "items": literal_schema(wheel, arguments[0])}
    return _named(wheel, name)


def _annotated(wheel: Wheel, arguments: list[ast.expr]) -> JsonSchema:
    validators = [ast.unparse(argument) for argument in arguments[1:]]
    first_validator = next((text for text in validators if text.startswith("BeforeValidator(")), "")
    if any(name in first_validator for name in _TAKE_ANYTHING):
        return {}
    schema = literal_schema(wheel, arguments[0])
    if any(name in first_validator for name in _TAKE_A_DICT):
        return _union([schema, {"type": ["object"]}])
    return schema


def _named(wheel: Wheel, name: str) -> JsonSchema:
    if name in _JSON_TYPES:
        return {"type": [_JSON_TYPES[name]]}
    if name in _NO_LITERAL:
        return {"type": []}
    definition = wheel.definition(name)
    if definition is None:
        return {}
    if not isinstance(definition, ast.ClassDef):
        return literal_schema(wheel, definition)
    if any(ast.unparse(base).endswith("Enum") for base in definition.bases):
        members = [statement.value for statement in definition.body if isinstance(statement, ast.Assign)]
        return {"type": ["string"], "enum": [ast.literal_eval(member) for member in members]}
    # pydantic builds a model from a dict.
    return {"type": ["object"]}


def _union(schemas: list[JsonSchema]) -> JsonSchema:
    if any("type" not in schema for schema in schemas):
        return {}
    types = [json_type for schema in schemas for json_type in schema["type"]]
    union: JsonSchema = {"type": sorted(set(types), key=lambda json_type: (json_type == "null", json_type))}
    lists = [schema for schema in schemas if "items" in schema]
    if lists:
        union["items"] = _union([schema["items"] for schema in lists])
    others = [schema for schema in schemas if schema["type"] != ["null"]]
    if len(others) == 1 and "enum" in others[0]:
        union["enum"] = [choice for choice in others[0]["enum"] if choice is not None]
        if "null" in types:
            union["enum"].append(None)
    return union
