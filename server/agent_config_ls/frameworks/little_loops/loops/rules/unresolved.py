"""Refusing to show or draw a loop that cannot be resolved, with the reason."""

from __future__ import annotations

from agent_config_ls.model.analysis import Unavailable, require_no_parse_error
from agent_config_ls.model.findings import ERROR
from agent_config_ls.syntax.tree import Mapping

from ..resolve.flow import is_well_formed_flow
from .validation import Validation

# The rules whose findings can say why a parent, a library or a fragment is not resolved.
_RESOLUTION_RULES = (
    "unknown-loop",
    "circular-parents",
    "limit-exceeded",
    "unknown-library",
    "unknown-fragment",
    "wrong-type",
)


def require_resolved(validation: Validation) -> None:
    """Raise `Unavailable` unless the loop's parents, flow and fragments all resolve. A base needs only its parents."""
    loop = validation.loop
    for document in (*loop.chain.documents, *loop.library_documents):
        require_no_parse_error(document)
    if not isinstance(loop.document.root, Mapping):
        raise Unavailable("A loop must be a mapping with `name`, `initial` and `states`.")
    if loop.has_flow and not is_well_formed_flow(loop.merged.get("flow")):
        raise Unavailable("`flow` must list states, each as `name` or `name?yes:no`.")
    if not loop.chain.is_complete:
        raise Unavailable(_reason(validation))
    if not loop.missing_keys and not (loop.is_complete and loop.knows_fragments):
        raise Unavailable(_reason(validation))


def _reason(validation: Validation) -> str:
    """The message of the first error about resolution, or else of the first such finding of any severity."""
    findings = [finding for finding in validation.findings if finding.rule in _RESOLUTION_RULES]
    for finding in findings:
        if finding.severity == ERROR:
            return finding.message
    if findings:
        return findings[0].message
    return "A parent or a fragment of this loop cannot be read."
