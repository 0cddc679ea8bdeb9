"""Telling from their text alone which Python files may concern a crew, so that no other is parsed."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.walk import project_files

# A file that imports a crew has no surer sign than the name of its module or class.
_SIGNS_OF_A_CREW = ("crew", "Crew", "kickoff", "agents_config", "tasks_config")


def may_concern_a_crew(text: str) -> bool:
    """Whether the text of a Python file has a word that defining or running a crew takes."""
    return any(word in text for word in _SIGNS_OF_A_CREW)


def has_crew_classes_near(files: Files, path: Path) -> bool:
    """Whether the project of a file has a `@CrewBase` class."""
    return files.memo_allowing_stale(_has_crew_classes, search_root(files, path))


def search_root(files: Files, path: Path) -> Path:
    """The folder under which a file's crew is looked for. It lies above the workspace if that is only `config`."""
    root = files.project_root(path)
    if root == path.parent and root.name == "config":
        return root.parent
    return root


def python_files_of_crews(files: Files, root: Path) -> list[Path]:
    """The Python files under a folder that may define a crew or use one."""
    return files.memo_allowing_stale(_python_files_of_crews, root)


def _has_crew_classes(files: Files, root: Path) -> bool:
    return any("CrewBase" in files.text(path) for path in python_files_of_crews(files, root))


def _python_files_of_crews(files: Files, root: Path) -> list[Path]:
    paths = files.store.progress("Reading Python files", project_files(files, root, (".py",)))
    return [path for path in paths if may_concern_a_crew(files.text(path))]
