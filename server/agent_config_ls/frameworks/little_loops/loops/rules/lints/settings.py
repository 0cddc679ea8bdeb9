"""The top-level settings that decide what the lints say of a state, and the form of a lint's message."""

from __future__ import annotations

from typing import NamedTuple

from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Node

from ...locate.built_ins import ELIDED
from ...resolve.loop import Loop
from ...resolve.variables import VARIABLE_START


class LintSettings(NamedTuple):
    """All that the rules for one state's own lines read outside that state. It is plain data, to be compared.

    `switches` are the `*_ok` keys that are set. `progress_paths` are those of the stall detector that are not excluded.
    """

    switches: frozenset[str]
    continues_sessions: bool
    has_pruning_profile: bool
    suppresses_catalog: bool
    progress_paths: tuple[str, ...]


def lint_settings(loop: Loop) -> LintSettings:
    """The settings of a loop."""
    profile = loop.merged.get("pruning_profile")
    detector = loop.merged.get("circuit", "repeated_failure")
    watched = _paths_without_folder_variable(detector.get("progress_paths"))
    excluded = set(_paths_without_folder_variable(detector.get("exclude_paths")))
    return LintSettings(
        loop.lint_switches,
        continues_sessions=loop.merged.get("session_mode").string == "continue",
        has_pruning_profile=not profile.is_null,
        suppresses_catalog=suppresses_catalog(profile),
        progress_paths=tuple(path for path in dict.fromkeys(watched) if path not in excluded),
    )


def suppresses_catalog(profile: Node) -> bool:
    """Whether a `pruning_profile` is enabled and asks to leave out the list of skills."""
    is_enabled = profile.entry("enabled") is None or bool(profile.get("enabled"))
    return is_enabled and bool(profile.get("suppress_catalog"))


def opt_out(switch: str) -> str:
    """The sentence that ends a lint's message, and names the top-level key that turns the lint off."""
    return f"If this is intended, set {code(f'{switch}: true')} on the loop."


def _paths_without_folder_variable(paths: Node) -> list[str]:
    """The texts of a list, each without a start such as `${context.run_dir}/`."""
    names = []
    for item in paths.elements():
        name = item.string or ""
        _, _, after_variable = name.partition("}")
        if name.startswith(VARIABLE_START) and after_variable.startswith("/"):
            name = after_variable.removeprefix("/")
        if name not in ("", ELIDED):
            names.append(name)
    return names
