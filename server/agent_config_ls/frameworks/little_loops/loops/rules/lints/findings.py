"""Gathering the warnings of the lints."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import Finding

from ...resolve.loop import Loop
from ...resolve.state import State
from .actions import action_text_findings, swallowed_parse_error_findings
from .failures import abandonment_findings
from .harness import harness_findings
from .models import approval_timeout_findings, model_findings
from .policy_rules import unscored_dimension_findings
from .settings import LintSettings
from .top_level import top_level_lint_findings
from .validator_tables import copied_table_findings
from .verdicts import unrouted_verdict_findings


def state_lint_findings(state: State, settings: LintSettings, has_mistakes: bool) -> Iterator[Finding]:
    """The findings of the lints on one state. Whether there are any follows from the state and the settings alone.

    In a state that `has_mistakes`, a key that seems missing may be misspelt, so no lint asks for one.
    """
    yield from action_text_findings(state, settings)
    yield from copied_table_findings(state, settings.switches)
    if has_mistakes:
        return
    yield from unrouted_verdict_findings(state, settings.switches)
    yield from swallowed_parse_error_findings(state, settings.switches)
    yield from model_findings(state, settings)
    yield from approval_timeout_findings(state)


def loop_lint_findings(loop: Loop) -> Iterator[Finding]:
    """The findings of the lints that look at all of a complete loop."""
    yield from top_level_lint_findings(loop)
    yield from harness_findings(loop)
    yield from abandonment_findings(loop)
    yield from unscored_dimension_findings(loop)
