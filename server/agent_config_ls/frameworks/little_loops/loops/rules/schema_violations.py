"""What little-loops does about a breach of the schema. It checks few types itself, but many wrong ones crash it."""

from __future__ import annotations

from typing import Any

from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.violation_findings import violation_finding
from agent_config_ls.model.violations import Violation
from agent_config_ls.syntax.tree import ABSENT, Mapping, Node, Scalar, Sequence

from ..catalog.constants import BOUND_CHECKED_FOR, REFUSED, loop_schema

# Resolution writes these into a state, so the output of `show` has them.
_RESOLVED_KEYS = ("fragment_name", "fragment_bindings", "fragment_parameters")
_JUDGES = ("llm_structured", "check_semantic", "advisor_consult")


def judge(breach: Violation, switches: frozenset[str] = frozenset()) -> Finding | None:
    if breach.kind in ("unknown-key", "key-type"):
        return _judge_key(breach, switches)
    if not (_is_fatal(breach) or _crashes_a_lint(breach, switches)):
        return violation_finding(breach, WARNING, "Validation lets it pass, but it may not work as meant.")
    is_late = breach.path == ("on_handoff",)
    return violation_finding(
        breach, ERROR, "The loop validates, then raises when a run starts." if is_late else REFUSED
    )


def _judge_key(breach: Violation, switches: frozenset[str]) -> Finding | None:
    name, holder = breach.path[-1], breach.path[-2:-1]
    is_evaluator = breach.schema.properties.keys() == loop_schema().definition("evaluate").properties.keys()
    # `artifact_output` alone allows for YAML reading `on` as true.
    if name in _RESOLVED_KEYS or (name is True and holder == ("artifact_output",)):
        return None
    if is_evaluator and "evaluate_unknown_keys_ok" in switches:
        return None
    if breach.kind == "key-type" or breach.schema.raw.get("x-closed"):
        return violation_finding(breach, ERROR, REFUSED)
    is_announced = is_evaluator or breach.schema is loop_schema()
    return violation_finding(
        breach, WARNING, "It is ignored, with a warning." if is_announced else "It is dropped without a word."
    )


def _is_fatal(breach: Violation) -> bool:
    raw = breach.schema.raw
    if (verdict := _by_place(breach)) is not None:
        return verdict
    if breach.kind != "wrong-type":
        return raw.get("x-severity") == "error"
    if breach.node.plain() in raw.get("x-harmless", ()):
        return False
    if "x-error-types" in raw:
        return _json_type(breach.node) in raw["x-error-types"]
    number = _as_number(breach)
    return raw.get("x-severity") == "error" and (number is None or _is_out_of_bounds(number, raw))


def _crashes_a_lint(breach: Violation, switches: frozenset[str]) -> bool:
    """The lint that looks for evidence in a judge's prompt takes it for text."""
    is_judge = (breach.parent or ABSENT).get("type").string in _JUDGES
    return breach.path[-2:] == ("evaluate", "prompt") and is_judge and "evidence_contract_ok" not in switches


def _by_place(breach: Violation) -> bool | None:
    """Where the schema cannot tell, as validation looks at a value only in some settings."""
    path, is_bad_value = breach.path, breach.kind == "invalid-value"
    if path[-2:-1] == ("evaluate",) and path[-1] in BOUND_CHECKED_FOR:
        if (breach.parent or ABSENT).get("type").string not in BOUND_CHECKED_FOR[path[-1]]:
            return False
        return is_bad_value if path[-1] == "tolerance" else None
    is_fragment_parameter = path[:1] == ("fragments",) and path[2:3] == ("parameters",) and len(path) > 4
    return False if is_fragment_parameter or (is_bad_value and path[-2:] == ("learning", "max_retries")) else None


def _json_type(node: Node) -> str:
    if isinstance(node, Mapping | Sequence):
        return "object" if isinstance(node, Mapping) else "array"
    kinds = {type(None): "null", str: "string", bool: "boolean"}
    return kinds.get(type(node.plain()), "number")


def _as_number(breach: Violation) -> float | None:
    """Where a number is only compared, Python takes any kind, and a boolean too. A few are converted from text."""
    node, raw = breach.node, breach.schema.raw
    if not isinstance(node, Scalar) or not {"integer", "number"} & set(breach.schema.types):
        return None
    if node.string is not None and raw.get("x-converted"):
        try:
            return int(node.value) if "integer" in breach.schema.types else float(node.value)
        except ValueError:
            return None
    is_taken = isinstance(node.value, int) or (isinstance(node.value, float) and not raw.get("x-whole"))
    return node.value if is_taken else None


def _is_out_of_bounds(number: float, raw: dict[str, Any]) -> bool:
    is_low = number < raw.get("minimum", number) or number <= raw.get("exclusiveMinimum", float("-inf"))
    return bool(is_low or number > raw.get("maximum", number))
