"""Findings in a command, other than a placeholder that names no key."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agent_config_ls.model.findings import HINT, WARNING, Edit, Finding, Fix
from agent_config_ls.syntax.document import ParseError
from agent_config_ls.syntax.source import Source

# For example `{{ config.project.name }}`.
_SPACED_PLACEHOLDER = re.compile(r"\{\{[ \t]+(?P<path>config\.[\w.-]+)[ \t]*\}\}")


def spaced_placeholder_findings(source: Source) -> Iterator[Finding]:
    """A hint for each placeholder that a space after `{{` turns into plain text."""
    for match in _SPACED_PLACEHOLDER.finditer(source.text):
        span = source.span(match.start(), match.end())
        fix = Fix("Remove the spaces", (Edit(span, "{{" + match["path"] + "}}"),))
        message = "With a space after `{{` this is not a placeholder, and is not replaced. Remove the spaces."
        yield Finding("spaced-placeholder", HINT, span, message, (fix,))


def unreadable_command_finding(error: ParseError) -> Finding:
    """The finding for a command that cannot be read. It only warns, as no code of little-loops opens the file."""
    return Finding(error.rule, WARNING, error.span, error.message)
