"""Agents that lead back to themselves."""

from __future__ import annotations

from agent_config_ls.model.findings import ERROR, Finding, Related
from agent_config_ls.model.wording import code

from ..resolve.build_order import Cycle
from ..resolve.spec import Spec

_MAX_AGENTS_SHOWN = 12


def cycle_finding(spec: Spec, cycle: Cycle) -> Finding:
    """The error for a cycle, on the name that closes it."""
    steps = [code(name) for name in (*cycle.names, cycle.names[0])]
    if len(steps) > _MAX_AGENTS_SHOWN:
        half = _MAX_AGENTS_SHOWN // 2
        steps = [*steps[:half], "…", *steps[-half:]]
    message = (
        f"These agents form a cycle: {' → '.join(steps)}. Loading the spec fails with a CircularReferenceError. "
        "Remove one of these references. Even a transfer cannot go back to an earlier agent."
    )
    related = []
    for name in cycle.names[:_MAX_AGENTS_SHOWN]:
        entry = spec.root.get("agents").entry(name)
        if entry is not None:
            related.append(Related(entry.key.span, "Part of the cycle."))
    return Finding("circular-agents", ERROR, cycle.closing.span, message, related=tuple(related))
