"""The checks of keys and values that every framework's files get: for slips, and for secrets."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.conventions import Role
from agent_config_ls.model.findings import Finding
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Scalar

from .secrets import may_hold_secret, secret_findings
from .slips.findings import may_have_slip, with_slips
from .written_text import texts_passing


def with_text_findings(
    analysis: Analysis, findings: list[Finding], is_certain: Callable[[Span], bool]
) -> list[Finding]:
    """The framework's findings with those of these checks. `is_certain` says whether the text at a span parses."""
    texts = texts_passing(analysis, _needs_a_closer_look)
    return [*with_slips(analysis, texts, findings, is_certain), *secret_findings(analysis, texts)]


def _needs_a_closer_look(scalar: Scalar, role: Role, key: Any) -> bool:
    if may_hold_secret(scalar, key):
        return True
    # Most values are a plain word or a number.
    text = scalar.value
    is_plain_word = type(text) is not str or (text.isascii() and text.isidentifier())
    if is_plain_word and role is not Role.PROSE and role is not Role.COMMAND:
        return False
    return may_have_slip(scalar, role)
