"""Reporting a required key that is missing, or that is there but misspelt."""

from __future__ import annotations

from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Node

from .editing import change_to
from .findings import ERROR, Finding, Severity
from .schema import Schema
from .typos import nearest
from .wording import code


def missing_key_finding(
    mapping: Node, schema: Schema, keys: list[str], span: Span, message: str, rule: str = "missing-key"
) -> Finding:
    """The error for a mapping that needs one of `keys` and has none.

    If one of them is misspelt, that is the only mistake, and the error is on the misspelling.
    Otherwise it is on `span`.
    """
    misspelt = misspelt_key_finding(mapping, schema, keys, ERROR, message)
    return misspelt or Finding(rule, ERROR, span, message, names=tuple(keys))


def misspelt_key_finding(
    mapping: Node, schema: Schema, keys: list[str], severity: Severity, consequence: str
) -> Finding | None:
    """A finding on the first unknown key that is a typo for one of `keys`, or None if there is no such key."""
    for entry in mapping.pairs():
        if not isinstance(entry.name, str) or entry.name in schema.properties:
            continue
        suggestion = nearest(entry.name, schema.properties)
        if suggestion in keys and not mapping.entry(suggestion):
            message = f"{code(entry.name)} is not a key here. {consequence} Did you mean {code(suggestion)}?"
            fix = change_to(entry.key, suggestion)
            return Finding("unknown-key", severity, entry.key.span, message, (fix,), unknown_name=entry.name)
    return None
