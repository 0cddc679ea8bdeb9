"""Features that the merged config switches on without the settings that they need."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import INFO, WARNING, Finding, Severity
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Node

from ..catalog.constants import WARNS_AT_SESSION_START
from ..resolve.settings import ProjectSettings


def feature_findings(settings: ProjectSettings) -> Iterator[Finding]:
    """The findings for an incomplete webhook, `documents` or `sync`, and for unusable `next-loop` weights."""
    merged = settings.merged
    yield from _webhook_without_url(merged.get("events"))
    yield from _enabled_but_empty(merged, "documents", "categories", WARNING, "List each category with its `files`.")
    yield from _enabled_but_empty(merged, "sync", "github", INFO, "Sync still finds the repository through git.")
    yield from _all_weights_zero(settings)


def _webhook_without_url(events: Node) -> Iterator[Finding]:
    for transport in events.get("transports").elements():
        if transport.string == "webhook" and events.get("webhook", "url").is_null:
            message = (
                "The `webhook` transport has no URL. little-loops logs a warning and skips it. "
                "Set `events.webhook.url`."
            )
            yield Finding("incomplete-feature", WARNING, transport.span, message)


def _enabled_but_empty(
    merged: Node, section: str, needed_key: str, severity: Severity, advice: str
) -> Iterator[Finding]:
    """A finding if an enabled section's `needed_key` is absent or empty. A value that is no mapping has its own."""
    enabled = merged.get(section).entry("enabled")
    if enabled is None or enabled.value.plain() is not True:
        return
    needed = merged.get(section).entry(needed_key)
    if needed is None or needed.value.plain() == {}:
        needed_path = f"{section}.{needed_key}"
        message = f"{code(section)} is enabled with nothing in {code(needed_path)}. {WARNS_AT_SESSION_START} {advice}"
        yield Finding("incomplete-feature", severity, enabled.key.span, message)


def _all_weights_zero(settings: ProjectSettings) -> Iterator[Finding]:
    written = settings.merged.get("next", "loop_history").entry("weights")
    if written is None:
        return
    weights = [entry.value.plain() for entry in settings.effective.get("next", "loop_history", "weights").pairs()]
    if weights and all(type(weight) in (int, float) and weight == 0 for weight in weights):
        message = "Every weight is 0, so `ll-loop next-loop` refuses to run. Raise at least one."
        yield Finding("invalid-value", WARNING, written.key.span, message)
