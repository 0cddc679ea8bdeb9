"""Finding a crew's project and its `definition`, and telling from a JSON file's text and place that it is a crew."""

from __future__ import annotations

import re
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.included_files import included_folder
from agent_config_ls.model.project_roots import project_root
from agent_config_ls.model.walk import every_file
from agent_config_ls.syntax.json_comments import JSON_SUFFIXES, without_comments
from agent_config_ls.syntax.tree import Entry, Mapping, string_scalars

PYPROJECT = "pyproject.toml"
AGENTS_FOLDER = "agents"

_USUAL_NAME = "crew.jsonc"
_LIST_OF_AGENTS = re.compile(r'"agents"\s*:\s*\[\s*"')
_LIST_OF_TASKS = re.compile(r'"tasks"\s*:\s*\[\s*\{')


def may_be_json_of_a_crew(files: Files, path: Path) -> bool:
    """Whether a JSON file is worth a closer look, as a crew or as an agent file."""
    if agents_folders_around(files, path):
        return True
    return may_be_a_crew(files, path) or bool(included_folder(files, path, "crewai"))


def agents_folders_around(files: Files, path: Path) -> list[Path]:
    """The `agents` folders above a file, nearest first."""
    # Most paths are ruled out without making their parents.
    if AGENTS_FOLDER not in str(path).lower():
        return []
    return [folder for folder in path.parents if files.is_named(folder, AGENTS_FOLDER)]


def may_be_a_crew(files: Files, path: Path) -> bool:
    """Whether a JSON file has any sign of a crew. This parses no JSON, and reads no Python."""
    text = files.text(path)
    return "crew" in path.name.lower() or '"agents"' in text or '"tasks"' in text or is_the_definition(files, path)


def project_folder(files: Files, crew_folder: Path) -> Path:
    """The nearest folder with a `pyproject.toml`, or else the project's root."""
    for folder in _folders_up_to_the_repository(files, crew_folder):
        if files.is_file(folder / PYPROJECT):
            return folder
    return project_root(files, crew_folder / _USUAL_NAME)


def definition_entry(files: Files, pyproject: Path) -> Entry | None:
    """The `definition` under `[tool.crewai]`, or None if there is none or it is a flow's."""
    text = files.text(pyproject)
    if "crewai" not in text or "definition" not in text:
        return None
    table = files.document(pyproject, "toml").root.get("tool", "crewai")
    if table.get("type").string == "flow":
        return None
    return table.entry("definition")


def is_the_definition(files: Files, path: Path) -> bool:
    """Whether the `definition` of a project around a file names it."""
    return path in files.memo(_definitions_above, path.parent)


def looks_like_a_crew(files: Files, path: Path) -> bool:
    """Whether a file is a crew by what it holds and what lies beside it. Other programs have a `crew.json` too."""
    document = files.document(path, "jsonc")
    text = document.source.text
    agents_folder = path.parent / AGENTS_FOLDER
    if document.has_errors:
        code = without_comments(text)
        has_shape = bool(_LIST_OF_AGENTS.search(code) and _LIST_OF_TASKS.search(code))
    else:
        has_names = bool(string_scalars(document.root.get("agents").elements()))
        has_shape = has_names and any(isinstance(task, Mapping) for task in document.root.get("tasks").elements())
    if has_shape:
        return files.is_named(path, _USUAL_NAME) or "expected_output" in text or files.is_dir(agents_folder)
    # A baseline may be named like JSON, and names the keys of crews.
    is_json = not text.startswith("#")
    is_half_typed = document.has_errors and is_json and (path.stem == "crew" or "expected_output" in text)
    is_likely = files.is_named(path, _USUAL_NAME) or is_half_typed
    return is_likely and any(
        "backstory" in files.text(file) for file in every_file(files, agents_folder, JSON_SUFFIXES)
    )


def _definitions_above(files: Files, start: Path) -> set[Path]:
    paths = set()
    for folder in _folders_up_to_the_repository(files, start):
        entry = definition_entry(files, folder / PYPROJECT)
        if entry is None or entry.value.string is None:
            continue
        if files.document(folder / PYPROJECT, "toml").root.get("tool", "crewai", "type").string == "crew":
            paths.add(files.canonical(folder / entry.value.string.strip()))
    return paths


def _folders_up_to_the_repository(files: Files, start: Path) -> list[Path]:
    folders = []
    for folder in (start, *start.parents):
        folders.append(folder)
        if files.exists(folder / ".git"):
            break
    return folders
