"""Saying that a key is lacking."""

from __future__ import annotations

from ....model.findings import ERROR, Finding
from ....model.schema import Schema
from ....model.shape_findings import typo_finding
from ....syntax.source import Span
from ....syntax.tree import Node
from .catalog import REFUSED


def lacking(
    node: Node, schema: Schema, wanted: list[str], place: Span, fault: str, rule: str = "missing-key"
) -> Finding:
    """At the misspelling of one of the `wanted` keys if there is one, and otherwise at `place`."""
    message = f"{fault} {REFUSED}"
    return typo_finding(node, schema, wanted, ERROR, message) or Finding(rule, ERROR, place, message)
