"""Rules across keys. They hold for the merged config, and each finding goes to the file with its key."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.editing import add_entries, change_to
from agent_config_ls.model.findings import ERROR, INFO, WARNING, Finding, Fix, Severity
from agent_config_ls.model.wording import code, code_list, describe_value, nearest
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar

from ..resolve.effective import CATEGORIES, category_defaults, required_categories
from ..resolve.settings import ProjectSettings

_WARNS = "little-loops warns at the start of each session."


def across_keys(settings: ProjectSettings) -> Iterator[Finding]:
    merged = settings.merged
    yield from _partial_categories(settings)
    yield from _webhook(merged.get("events"))
    yield from _lacking(merged, "documents", "categories", WARNING, "List each category with its `files`.")
    yield from _lacking(merged, "sync", "github", INFO, "Sync still finds the repository through git.")
    yield from _next_loop_weights(settings)
    if (tokens := merged.entry("design_tokens")) and isinstance(tokens.value, Mapping):
        yield from _design_tokens(settings, tokens)


def _incomplete(span: Span, message: str, severity: Severity = WARNING, *fixes: Fix) -> Finding:
    return Finding("incomplete-feature", severity, span, message, fixes)


def _partial_categories(settings: ProjectSettings) -> Iterator[Finding]:
    for key, usual in required_categories(settings.schema).items():
        entry = settings.merged.get(*CATEGORIES).entry(key)
        if entry is None or not isinstance(entry.value, Mapping):
            continue
        given = category_defaults(key)
        lost = {name: value for name, value in usual.items() if not entry.value.entry(name) and given[name] != value}
        if lost:
            changes = " and ".join(f"its {code(name)} becomes {code(given[name])}" for name in lost)
            message = f"A category that is written replaces the built-in {code(key)} whole, so {changes}."
            advice = f"Add {code_list(f'{name}: {value}' for name, value in lost.items())}."
            fixes = _restoring(settings, key, lost)
            yield Finding("partial-category", WARNING, entry.key.span, f"{message} {advice}", fixes)


def _restoring(settings: ProjectSettings, key: str, lost: dict[str, str]) -> tuple[Fix, ...]:
    layers = (layer.get(*CATEGORIES, key) for layer in (settings.local.overrides, settings.base))
    written = next((category for category in layers if isinstance(category, Mapping)), None)
    if written is None or any(map(written.entry, lost)):
        return ()
    return (Fix(f"Add the built-in {code_list(lost)}", (add_entries(written, lost),)),)


def _webhook(events: Node) -> Iterator[Finding]:
    for transport in events.get("transports").elements():
        if transport.string == "webhook" and events.get("webhook", "url").is_null:
            message = "The `webhook` transport has no URL. little-loops logs a warning and skips it."
            yield _incomplete(transport.span, f"{message} Set `events.webhook.url`.")


def _lacking(merged: Node, section: str, needed: str, severity: Severity, advice: str) -> Iterator[Finding]:
    """A value that is no mapping has its own finding."""
    enabled, given = merged.get(section).entry("enabled"), merged.get(section).entry(needed)
    if enabled and enabled.value.plain() is True and (given is None or given.value.plain() == {}):
        message = f"{code(section)} is enabled with nothing in {code(f'{section}.{needed}')}. {_WARNS} {advice}"
        yield _incomplete(enabled.key.span, message, severity)


def _next_loop_weights(settings: ProjectSettings) -> Iterator[Finding]:
    written = settings.merged.get("next", "loop_history").entry("weights")
    weights = written and settings.effective.get("next", "loop_history", "weights").pairs()
    if written and weights and all(type(w.value.plain()) in (int, float) and not w.value for w in weights):
        message = "Every weight is 0, so `ll-loop next-loop` refuses to run. Raise at least one."
        yield Finding("invalid-value", WARNING, written.key.span, message)


def _design_tokens(settings: ProjectSettings, section: Entry) -> Iterator[Finding]:
    """Writing the section at all switches the session's check on."""
    tokens, files = settings.effective.get("design_tokens"), settings.files
    if not tokens.get("enabled"):
        return
    if (name := tokens.get("path").string) is None:
        yield from _not_a_path(tokens, "path")
    elif files.exists(settings.root / name):
        yield from _active_profile(settings, section, settings.root / name)
    elif not _uses_design_file(settings, tokens.get("source").string):
        message = f"Design tokens are on, but {code(name)} does not exist. {_WARNS}"
        yield _incomplete(_place(section, "path"), f"{message} Create it, or set `enabled` to false.")


def _uses_design_file(settings: ProjectSettings, source: str | None) -> bool:
    return source == "design_md" or (source == "auto" and "DESIGN.md" in settings.files.listing(settings.root).files)


def _active_profile(settings: ProjectSettings, section: Entry, folder: Path) -> Iterator[Finding]:
    tokens, files = settings.effective.get("design_tokens"), settings.files
    if tokens.get("profiles_dir") and tokens.get("profiles_dir").string is None:
        yield from _not_a_path(tokens, "profiles_dir")
        return
    profiles, active = folder / (tokens.get("profiles_dir").string or "profiles"), tokens.get("active")
    if not files.is_dir(profiles):
        return
    if not isinstance(active, Scalar) or active.string is None:
        yield from _not_a_path(tokens, "active")
    elif not files.is_dir(profiles / active.string):
        known = files.listing(profiles).folders
        meant = nearest(active.string, known) if active.is_written else None
        advice = f"Did you mean {code(meant)}?" if meant else f"Known: {code_list(known) or 'none'}."
        message = f"There is no design profile {code(active.string)}. {_WARNS} {advice}"
        yield _incomplete(_place(section, "active"), message, WARNING, *([change_to(active, meant)] if meant else []))


def _not_a_path(tokens: Node, key: str) -> Iterator[Finding]:
    if entry := tokens.entry(key):
        message = f"{code(key)} must be text, but this is {describe_value(entry.value)}. The session-start hook raises."
        yield Finding("wrong-type", ERROR, entry.value_span, message)


def _place(section: Entry, key: str) -> Span:
    entry = section.value.entry(key)
    return entry.value_span if entry else section.key.span
