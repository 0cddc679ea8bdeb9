"""The crews that a file belongs to."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_values import python_document

from ...catalog.constants import SECTIONS, Section
from ..locate import search_root
from ..python.classes import python_code_for
from ..python.discovery import crew_classes_for
from .crew import Crew


def crews_reading(files: Files, path: Path) -> tuple[Section, list[Crew]] | None:
    """What a YAML file holds, and the crews that read it. None if no crew does."""
    root = search_root(files, path)
    classes = dict.fromkeys(crew_classes_for(files, python_code_for(files, path), root, path))
    crews = [Crew(files, python_class, root) for python_class in classes]
    for section in SECTIONS:
        readers = [crew for crew in crews if crew.configs[section].location.path == path]
        if readers:
            return section, readers
    return None


def crews_in(files: Files, path: Path) -> list[Crew]:
    """The crews that a Python file defines, has a base class of, imports or kicks off. Other files are not parsed."""
    root = search_root(files, path)
    code = python_code_for(files, path)
    classes = crew_classes_for(files, code, root, path)
    # The index leaves out a file that git ignores.
    if not classes and "CrewBase" not in files.text(path):
        return []
    document = python_document(code.files, path)
    classes = [*code.classes_in(document), *classes]
    return [
        Crew(files, python_class, root, document) for python_class in dict.fromkeys(classes) if python_class.is_crew
    ]
