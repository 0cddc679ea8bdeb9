"""Telling from their text alone which files may concern a crew, so that no other is parsed or starts a search."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.project_roots import folders_up_to_root, project_root, workspace_folder
from agent_config_ls.model.steps import Steps, any_in_steps
from agent_config_ls.model.walk import is_project_file, python_files_where

# A file that uses a crew may have no surer sign than the name of the module or the class that it imports.
_PYTHON_WORDS = ("crew", "Crew", "kickoff", "s_config")
_SIGN_IN_PYTHON = re.compile(r"^[ \t]*(?:from|import) .*crew|Crew|\.crew\(|\.a?kickoff|\.(?:agent|task)s_config", re.M)
_SIGN_IN_YAML = re.compile(r"\b(?:backstory|expected_output|goal)\b")
_SIGN_IN_NAME = re.compile(r"agent|task", re.I)
# A class's file usually lies beside its YAML, or one or two folders above.
_FOLDERS_LOOKED_IN = 3


def may_be_python_of_a_crew(files: Files, path: Path) -> bool:
    """Whether a Python file may define a crew, or use one that its project has."""
    text = files.text(path)
    if "CrewBase" in text:
        return True
    return _has_sign_of_a_crew(text) and _has_crew_classes_around(files, path)


def may_be_yaml_of_a_crew(files: Files, path: Path) -> bool:
    """Whether a `@CrewBase` class may lead to a YAML file."""
    is_likely = bool(_SIGN_IN_NAME.search(path.name) or _SIGN_IN_YAML.search(files.text(path)))
    if not is_likely:
        folders = folders_up_to_root(files, path)[:_FOLDERS_LOOKED_IN]
        is_likely = any(files.search(_holds_crew_class, folder) for folder in folders)
    return is_likely and _has_crew_classes_around(files, path)


def search_root(files: Files, path: Path) -> Path:
    """The folder under which a file's crew is looked for.

    That is the project's root, unless it leaves the file out, as git may, or is only the crew's `config` folder.
    """
    return files.fact(_search_root, path)


def _search_root(files: Files, path: Path) -> Path:
    for root in (project_root(files, path), workspace_folder(files, path)):
        if root != path.parent and is_project_file(files, root, path):
            return root
    if files.is_named(path.parent, "config"):
        return path.parent.parent
    return path.parent


def python_files_of_crews(files: Files, root: Path) -> Steps[list[Path]]:
    """The Python files under a folder that may define a crew or use one."""
    return files.search_in_steps(python_files_where, root, _has_sign_of_a_crew)


def mentions(files: Files, path: Path, word: str) -> bool:
    """Whether a file's text holds a word. An edit that leaves it so outdates nothing."""
    return files.fact(_mentions, path, word)


def _has_sign_of_a_crew(text: str) -> bool:
    # Looking for words is many times quicker, and rules out most files.
    return any(word in text for word in _PYTHON_WORDS) and _SIGN_IN_PYTHON.search(text) is not None


def _has_crew_classes_around(files: Files, path: Path) -> bool:
    return files.search(_has_crew_classes, search_root(files, path))


def _has_crew_classes(files: Files, root: Path) -> Steps[bool]:
    paths = yield from python_files_of_crews(files, root)
    return (yield from _some_file_has_a_crew_class(files, paths))


def _holds_crew_class(files: Files, folder: Path) -> Steps[bool]:
    paths = (folder / name for name in files.listing(folder).files if name.endswith(".py"))
    return _some_file_has_a_crew_class(files, paths)


def _some_file_has_a_crew_class(files: Files, paths: Iterable[Path]) -> Steps[bool]:
    return any_in_steps(mentions(files, path, "CrewBase") for path in paths)


def _mentions(files: Files, path: Path, word: str) -> bool:
    return word in files.text(path)
