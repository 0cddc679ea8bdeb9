"""What goes wrong when LLLM follows a config's `base` chain. A finding may lie in a base."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.analysis import parse_error_finding
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Related
from agent_config_ls.model.symbols import Reference, unresolved_findings
from agent_config_ls.model.violations import find_violations
from agent_config_ls.model.wording import code
from agent_config_ls.syntax import limits
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.repairs.causes import explained_errors
from agent_config_ls.syntax.tree import Mapping, Scalar

from ..catalog import config_schema
from ..resolve.inheritance import Chain
from ..scopes.bases import BaseScope
from .schema_violations import violation_findings


def base_findings(chain: Chain) -> Iterator[Finding]:
    """Findings for a `base` that leads nowhere or in a circle, and for a file of the chain that cannot be read."""
    for document in chain.documents:
        yield from _document_findings(chain, document)
    for document in chain.bases:
        if document.has_errors:
            cause = parse_error_finding(explained_errors(document)[0])
            yield Finding("broken-base", cause.severity, cause.span, f"This base cannot be read. {cause.message}")
    if chain.is_too_long:
        message = f"This `base` chain has more than {limits.MAX_CHAIN_LENGTH} configs. The rest are not checked."
        yield Finding("limit-exceeded", WARNING, chain.own_document.root.get("base").span, message)


def _document_findings(chain: Chain, document: Document) -> Iterator[Finding]:
    """Findings for the shape and the `base` of one file of the chain."""
    base = document.root.get("base")
    if not isinstance(document.root, Mapping) and not document.has_errors:
        yield _no_mapping_finding(document)
    elif document in chain.cycle:
        # A config that is itself in the cycle tells of it once, on its own line.
        if document is chain.own_document or chain.own_document not in chain.cycle:
            yield _cycle_finding(chain, document)
    elif isinstance(base, Scalar) and base.string is not None:
        scope = BaseScope(chain.resources, document.source.path)
        yield from unresolved_findings([Reference(base, scope)])
    else:
        violations = find_violations(document.root, config_schema())
        yield from violation_findings(violation for violation in violations if violation.path == ("base",))


def _no_mapping_finding(document: Document) -> Finding:
    problem = "This file is empty" if document.root.is_null else "This file is not a mapping"
    message = f"{problem}, so `resolve_config` raises a TypeError. Add a key such as `global`."
    return Finding("wrong-type", ERROR, document.source.first_line, message)


def _cycle_finding(chain: Chain, document: Document) -> Finding:
    """The finding on one document's `base`, which tells of the cycle from there round."""
    start = chain.cycle.index(document)
    cycle = chain.cycle[start:] + chain.cycle[:start]
    route = " → ".join(code(chain.name_of(member)) for member in (*cycle, document))
    message = f"This config inherits from itself: {route}. `resolve_config` raises a ValueError. Change one `base`."
    for member in cycle:
        base = member.root.get("base").string or ""
        is_in_dependency = chain.resources.root.config_key(member.source.path) is None
        if is_in_dependency and ":" not in base:
            message += f" In {code(chain.name_of(member))}, the bare name {code(base)} means the root package's config."
    related = tuple(
        Related(member.root.get("base").span, "The circular inheritance continues here.") for member in cycle[1:]
    )
    return Finding("circular-base", ERROR, document.root.get("base").span, message, related=related)
