"""What orxhestra does about a violation of its schema: it drops an unknown key, and rejects anything else."""

from __future__ import annotations

from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.violation_findings import violation_finding
from agent_config_ls.model.violations import Violation
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import Node, descendants

from ..catalog import SPEC_IS_REJECTED


def finding_for_violation(document: Document, violation: Violation) -> Finding | None:
    """The finding for a violation. None for an unknown key that is there on purpose: `x-*`, or to hold an anchor."""
    if violation.kind != "unknown-key":
        return violation_finding(violation, ERROR, SPEC_IS_REJECTED)
    if str(violation.path[-1]).startswith("x-") or _holds_used_anchor(document, violation.node):
        return None
    return violation_finding(violation, WARNING, "orxhestra silently ignores it.")


def _holds_used_anchor(document: Document, node: Node) -> bool:
    anchored = {alias.anchor.target for alias in document.aliases}
    if not anchored:
        return False
    return node in anchored or any(inner in anchored for _, _, inner in descendants(node))
