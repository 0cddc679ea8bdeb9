"""What CrewAI does about a value of the wrong type. pydantic converts what it can, and the load fails on the rest."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace

from agent_config_ls.model.editing import set_value
from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding, Fix
from agent_config_ls.model.merging import mapping_of
from agent_config_ls.model.violation_findings import violation_finding, violation_span
from agent_config_ls.model.violations import Violation, find_violations
from agent_config_ls.model.wording import code, describe_value
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar

from ...catalog.constants import DROPPED, REQUIRED_KEYS
from ..catalog.constants import CLASS_KEYS, DOES_NOT_LOAD
from ..catalog.python_keys import REFERENCE_KEY
from ..catalog.schemas import REFERENCE_TITLE
from ..resolve.blocks import Block
from ..resolve.python_references import dotted_name, is_reference

_EXAMPLE = '`{"python": "module.name"}`'


def violation_findings(block: Block) -> Iterator[Finding]:
    """The findings for the values in effect. The keys themselves, and Python references, have rules of their own."""
    if not block.release.has_known_keys:
        return
    entries = [entry for entry in block.values.pairs() if _is_validated(block, entry)]
    reference_paths = {reference.path for reference in block.python_references}
    reported = set()
    for violation in find_violations(mapping_of(entries), block.schema):
        path = violation.path
        is_in_reference = any(path[:length] in reference_paths for length in range(1, len(path) + 1))
        if not path or (is_in_reference and violation.kind != "deprecated-key"):
            continue
        finding = _finding(violation)
        if finding is not None and finding.span.identity not in reported:
            reported.add(finding.span.identity)
            yield replace(finding, is_local=finding.is_local and _is_surely_as_read(violation.node))


def reference_fixes(text: Node) -> tuple[Fix, ...]:
    """A fix that makes a Python reference of a text, or none if that is not of the form `module.name`."""
    dotted = dotted_name(text)
    if dotted is None:
        return ()
    reference = {REFERENCE_KEY: dotted}
    written = json.dumps(reference, ensure_ascii=False)
    return (Fix(f"Change to {code(written)}", (set_value(text, reference, written),)),)


def _is_validated(block: Block, entry: Entry) -> bool:
    """Whether the schema says what becomes of an entry's value."""
    name = entry.name
    if name not in block.schema.properties or (name == "settings" and isinstance(entry.value, Mapping)):
        return False
    if name != "type" and block.may_have_own_field(name):
        return False
    # `missing_settings` reports a null text of an agent, and each task is a block of its own.
    if block.class_name == "Agent" and name in REQUIRED_KEYS["Agent"] and entry is block.node.entry(name):
        return not entry.value.is_null
    if name == "tasks":
        return not entry.value.elements()
    # Any empty value counts as no inputs.
    return name != "inputs" or bool(entry.value)


def _is_surely_as_read(node: Node) -> bool:
    """Whether a value would be the same in a file that parses. Brackets and bare words may be part of a break."""
    return isinstance(node, Scalar) and (node.string is None or node.quote == '"')


def _finding(violation: Violation) -> Finding | None:
    if violation.kind == "deprecated-key":
        return violation_finding(violation, HINT, "")
    if violation.schema.raw.get("title") == REFERENCE_TITLE and violation.kind == "unknown-key":
        return None
    if violation.kind == "unknown-key":
        return violation_finding(violation, WARNING, DROPPED)
    key = violation.path[0]
    is_refused = key == "converter_cls" and violation.node.string is not None
    if key in CLASS_KEYS and not is_refused:
        message = f"{_not_a_reference(violation)} {DROPPED} Write {_EXAMPLE}."
        return Finding("dropped-value", WARNING, violation_span(violation), message, reference_fixes(violation.node))
    if is_reference(violation.node):
        return _misplaced_reference_finding(violation)
    if violation.kind != "invalid-value" and _takes_a_reference_alone(violation):
        message = f"{_not_a_reference(violation)} {DOES_NOT_LOAD} Write {_EXAMPLE}."
        return Finding("wrong-type", ERROR, violation_span(violation), message, reference_fixes(violation.node))
    return violation_finding(violation, ERROR, DOES_NOT_LOAD)


def _takes_a_reference_alone(violation: Violation) -> bool:
    schema = violation.schema.of_type("object")
    is_reference_schema = schema is not None and schema.raw.get("title") == REFERENCE_TITLE
    return is_reference_schema and "string" not in violation.schema.types


def _not_a_reference(violation: Violation) -> str:
    key = violation.path[0]
    subject = "this" if len(violation.path) == 1 else "this item"
    return f"{code(key)} takes a Python reference, but {subject} is {describe_value(violation.node, key)}."


def _misplaced_reference_finding(violation: Violation) -> Finding:
    key = code(violation.path[0])
    node = violation.node
    item_schema = violation.schema.items
    if item_schema is not None and item_schema.at((REFERENCE_KEY,)) is not None:
        fix = Fix("Make it a list", (set_value(node, [node.plain()], f"[{node.span.text}]"),))
        message = f"{key} takes Python references only in a list. {DOES_NOT_LOAD} Put brackets around it."
        return Finding("wrong-type", ERROR, violation_span(violation), message, (fix,))
    message = f"{key} takes no Python reference. {DOES_NOT_LOAD} Write the value itself."
    return Finding("wrong-type", ERROR, violation_span(violation), message)
