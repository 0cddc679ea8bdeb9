"""How each violation of the loop schema is reported. little-loops checks few types, but many wrong ones crash it."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.violation_findings import violation_finding
from agent_config_ls.model.violations import Violation, find_violations
from agent_config_ls.syntax.tree import KeyPath, Mapping, Node, Scalar, Sequence

from ..catalog.constants import EVALUATORS_THAT_CHECK_FIELD, REFUSED
from ..catalog.keywords import (
    converts_text_to_number,
    fatal_types,
    is_harmless_value,
    raises_on_unknown_key,
    raises_on_violation,
    refuses_fractions,
)
from ..catalog.schema import loop_schema

# Resolution writes these into a state, so the output of `show` has them.
_RESOLVED_KEYS = ("fragment_name", "fragment_bindings", "fragment_parameters")
# The evaluators in whose `prompt` a lint looks for a demand for evidence.
_EVALUATORS_WITH_LINTED_PROMPT = ("llm_structured", "check_semantic", "advisor_consult")


def schema_findings(node: Node, schema: Schema, switches: frozenset[str], path: KeyPath = ()) -> Iterator[Finding]:
    """The findings for a node's violations of its schema. `path` leads to the node from the top of the loop."""
    for relative_violation in find_violations(node, schema):
        violation = relative_violation._replace(path=(*path, *relative_violation.path))
        if violation.kind not in ("unknown-key", "key-type"):
            if not _is_accepted_value(violation, switches):
                yield _value_finding(violation, switches)
        elif not _is_accepted_key(violation, switches):
            yield _key_finding(violation)


def _is_accepted_key(violation: Violation, switches: frozenset[str]) -> bool:
    """Whether little-loops takes a key that the schema refuses, or is told not to mind it."""
    name = violation.path[-1]
    if name in _RESOLVED_KEYS:
        return True
    # `artifact_output` alone allows for YAML reading `on` as true.
    if name is True and _section_of(violation) == "artifact_output":
        return True
    return "evaluate_unknown_keys_ok" in switches and _is_evaluator_schema(violation.schema)


def _is_accepted_value(violation: Violation, switches: frozenset[str]) -> bool:
    """Whether the value is an unknown choice of a guard, whose own `*_ok` key tells validation not to mind it."""
    if violation.kind != "invalid-value" or not violation.path:
        return False
    key = violation.path[-1]
    return key in ("tamper_guard", "prepatch_check") and f"{key}_ok" in switches


def _key_finding(violation: Violation) -> Finding:
    if violation.kind == "key-type" or raises_on_unknown_key(violation.schema):
        return violation_finding(violation, ERROR, REFUSED)
    if violation.schema is loop_schema() or _is_evaluator_schema(violation.schema):
        return violation_finding(violation, WARNING, "It is ignored, and validation warns about it.")
    return violation_finding(violation, WARNING, "little-loops silently ignores it.")


def _value_finding(violation: Violation, switches: frozenset[str]) -> Finding:
    if not _is_fatal(violation) and not _crashes_evidence_lint(violation, switches):
        return violation_finding(violation, WARNING, "The loop passes validation, but this may not work as meant.")
    if violation.path == ("on_handoff",):
        return violation_finding(violation, ERROR, "The loop passes validation, but every run fails at the start.")
    return violation_finding(violation, ERROR, REFUSED)


def _is_fatal(violation: Violation) -> bool:
    """Whether little-loops fails on a bad value. The schema cannot tell for one that is looked at only sometimes."""
    path = violation.path
    if _section_of(violation) == "evaluate" and path[-1] in EVALUATORS_THAT_CHECK_FIELD:
        return _is_fatal_in_evaluator(violation)
    if _is_inside_fragment_parameter(path):
        return False
    # This bound holds only in a state of type `learning`, and `state_keys` checks it there.
    if violation.kind == "invalid-value" and path[-2:] == ("learning", "max_retries"):
        return False
    return _is_fatal_by_schema(violation)


def _is_fatal_in_evaluator(violation: Violation) -> bool:
    """Whether little-loops fails on a field that validation looks at only in some types of evaluator."""
    field = violation.path[-1]
    if _evaluator_type(violation) not in EVALUATORS_THAT_CHECK_FIELD[field]:
        return False
    if field == "tolerance":
        return violation.kind == "invalid-value"
    return _is_fatal_by_schema(violation)


def _is_fatal_by_schema(violation: Violation) -> bool:
    """Whether little-loops fails on a bad value, going by the keywords of its schema."""
    schema = violation.schema
    if violation.kind != "wrong-type":
        return raises_on_violation(schema)
    if is_harmless_value(schema, violation.node.plain()):
        return False
    types = fatal_types(schema)
    if types is not None:
        return _json_type(violation.node) in types
    if not raises_on_violation(schema):
        return False
    number = _as_number(violation.node, schema)
    return number is None or _is_out_of_bounds(number, schema)


def _crashes_evidence_lint(violation: Violation, switches: frozenset[str]) -> bool:
    """Whether the bad value is a prompt that the lint for evidence reads, taking it for text."""
    if violation.path[-2:] != ("evaluate", "prompt") or "evidence_contract_ok" in switches:
        return False
    return _evaluator_type(violation) in _EVALUATORS_WITH_LINTED_PROMPT


def _is_inside_fragment_parameter(path: KeyPath) -> bool:
    """Whether a path leads below `fragments.NAME.parameters.NAME`, where little-loops checks no value."""
    match path:
        case ("fragments", _, "parameters", _, _, *_):
            return True
    return False


def _is_evaluator_schema(schema: Schema) -> bool:
    # Each `$ref` to the definition has a Schema of its own, so they are compared by their keys.
    return schema.properties.keys() == loop_schema().definition("evaluate").properties.keys()


def _section_of(violation: Violation) -> object:
    """The key of the mapping that holds the violation, or None at the top level."""
    if len(violation.path) < 2:
        return None
    return violation.path[-2]


def _evaluator_type(violation: Violation) -> str | None:
    """The `type` beside a bad field of an evaluator, or None if it has none that is text."""
    if violation.parent is None:
        return None
    return violation.parent.get("type").string


def _json_type(node: Node) -> str:
    if isinstance(node, Mapping):
        return "object"
    if isinstance(node, Sequence):
        return "array"
    if node.is_null:
        return "null"
    if node.string is not None:
        return "string"
    if isinstance(node.plain(), bool):
        return "boolean"
    return "number"


def _as_number(node: Node, schema: Schema) -> float | None:
    """The number that little-loops makes of a value of the wrong type, or None if it makes none.

    Where a number is only compared, Python takes any kind, and a boolean too. A few are converted from text.
    """
    is_numeric = "integer" in schema.types or "number" in schema.types
    if not is_numeric or not isinstance(node, Scalar):
        return None
    value = node.value
    if node.string is not None and converts_text_to_number(schema):
        return _parse_number(value, schema)
    if isinstance(value, int):
        return value
    if isinstance(value, float) and not refuses_fractions(schema):
        return value
    return None


def _parse_number(text: str, schema: Schema) -> float | None:
    try:
        if "integer" in schema.types:
            return int(text)
        return float(text)
    except ValueError:
        return None


def _is_out_of_bounds(number: float, schema: Schema) -> bool:
    minimum: float = schema.raw.get("minimum", number)
    exclusive_minimum: float = schema.raw.get("exclusiveMinimum", float("-inf"))
    maximum: float = schema.raw.get("maximum", number)
    return number < minimum or number <= exclusive_minimum or number > maximum
