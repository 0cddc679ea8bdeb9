"""Saying that a key is lacking."""

from __future__ import annotations

from agent_config_ls.model.findings import Finding
from agent_config_ls.model.missing_keys import missing_key_finding
from agent_config_ls.model.schema import Schema
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Node

from ..catalog.constants import REFUSED


def lacking(
    node: Node, schema: Schema, wanted: list[str], place: Span, fault: str, rule: str = "missing-key"
) -> Finding:
    """At the misspelling of one of the `wanted` keys if there is one, and otherwise at `place`."""
    message = f"{fault} {REFUSED}"
    return missing_key_finding(node, schema, wanted, place, message, rule)
