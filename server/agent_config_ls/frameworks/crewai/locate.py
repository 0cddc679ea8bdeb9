"""Telling from their text alone which Python files may concern a crew, so that no other is parsed."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.walk import project_files

_SIGNS_OF_A_CREW = ("CrewBase", "crewai.project", "kickoff", "crew(", "Crew(", "Crew)", "agents_config", "tasks_config")


def may_concern_a_crew(text: str) -> bool:
    """Whether the text of a Python file has a word that defining or running a crew takes."""
    return any(word in text for word in _SIGNS_OF_A_CREW)


def has_crew_classes_near(files: Files, yaml_path: Path) -> bool:
    """Whether a `@CrewBase` class may lead to a YAML file."""
    return bool(files_mentioning(files, search_root(files, yaml_path), "CrewBase"))


def search_root(files: Files, path: Path) -> Path:
    """The folder under which a file's crew is looked for. It lies above the workspace if that is only `config`."""
    root = files.project_root(path)
    if root == path.parent and root.name == "config":
        return root.parent
    return root


def files_mentioning(files: Files, root: Path, word: str) -> list[Path]:
    """The Python files under a folder that may concern a crew and hold a word."""
    return files.memo_allowing_stale(_files_mentioning, root, word)


def _files_mentioning(files: Files, root: Path, word: str) -> list[Path]:
    return [path for path in files.memo_allowing_stale(_shortlist, root) if word in files.text(path)]


def _shortlist(files: Files, root: Path) -> list[Path]:
    paths = files.store.progress("Reading Python files", project_files(files, root, (".py",)))
    return [path for path in paths if _may_use_a_crew(files.text(path))]


def _may_use_a_crew(text: str) -> bool:
    # A subclass or a test may have no sign but the module that it imports from.
    return "crew" in text or may_concern_a_crew(text)
