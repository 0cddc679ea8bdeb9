"""The check of `design_tokens` that little-loops runs at the start of each session."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix
from agent_config_ls.model.new_paths import create_folder_fixes
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, code_list, describe_value
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar

from ..catalog.constants import WARNS_AT_SESSION_START
from ..resolve.settings import ProjectSettings


def design_token_findings(settings: ProjectSettings) -> Iterator[Finding]:
    """The findings for a token folder or a profile that is missing. Writing the section at all switches this on."""
    section = settings.merged.entry("design_tokens")
    if section is None or not isinstance(section.value, Mapping):
        return
    tokens = settings.effective.get("design_tokens")
    if not tokens.get("enabled"):
        return
    path = tokens.get("path").string
    if path is None:
        yield from _not_text_findings(tokens, "path")
    elif settings.files.exists(settings.root / path):
        yield from _profile_findings(settings, section, settings.root / path)
    elif not _uses_design_file(settings, tokens.get("source").string):
        message = (
            f"Design tokens are on, but {code(path)} does not exist. {WARNS_AT_SESSION_START} "
            "Create it, or set `enabled` to false."
        )
        fixes = create_folder_fixes(settings.files, settings.root, path)
        yield Finding("incomplete-feature", WARNING, _span_of_setting(section, "path"), message, fixes)


def _uses_design_file(settings: ProjectSettings, source: str | None) -> bool:
    """Whether the tokens come from `DESIGN.md`, so that no token folder is needed."""
    if source == "auto":
        return "DESIGN.md" in settings.files.listing(settings.root).files
    return source == "design_md"


def _profile_findings(settings: ProjectSettings, section: Entry, token_folder: Path) -> Iterator[Finding]:
    """The findings for the `active` profile, which is looked up only if there is a folder of profiles."""
    tokens = settings.effective.get("design_tokens")
    profiles_dir = tokens.get("profiles_dir")
    if profiles_dir and profiles_dir.string is None:
        yield from _not_text_findings(tokens, "profiles_dir")
        return
    profiles_folder = token_folder / (profiles_dir.string or "profiles")
    if not settings.files.is_dir(profiles_folder):
        return
    active = tokens.get("active")
    if not isinstance(active, Scalar) or active.string is None:
        yield from _not_text_findings(tokens, "active")
    elif not settings.files.is_dir(profiles_folder / active.string):
        profiles = list(settings.files.listing(profiles_folder).folders)
        yield _unknown_profile_finding(section, active, profiles)


def _unknown_profile_finding(section: Entry, active: Scalar, profiles: list[str]) -> Finding:
    suggestion = None
    if active.is_written:
        suggestion = nearest(active.value, profiles)
    fixes: tuple[Fix, ...] = ()
    if suggestion:
        advice = f"Did you mean {code(suggestion)}?"
        fixes = (change_to(active, suggestion),)
    else:
        advice = f"Known: {code_list(profiles) or 'none'}."
    message = f"There is no design profile {code(active.value)}. {WARNS_AT_SESSION_START} {advice}"
    return Finding("incomplete-feature", WARNING, _span_of_setting(section, "active"), message, fixes)


def _not_text_findings(tokens: Node, key: str) -> Iterator[Finding]:
    """The error for a part of a path whose value is not text."""
    entry = tokens.entry(key)
    if entry is not None:
        message = f"{code(key)} must be text, but this is {describe_value(entry.value)}. The session-start hook fails."
        yield Finding("wrong-type", ERROR, entry.value_span, message)


def _span_of_setting(section: Entry, key: str) -> Span:
    """Where to point at a setting: at its value, or at the section's key if it has its default."""
    entry = section.value.entry(key)
    if entry is None:
        return section.key.span
    return entry.value_span
