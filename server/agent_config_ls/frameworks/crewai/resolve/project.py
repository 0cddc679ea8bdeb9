"""The crews that a file belongs to."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.syntax.python_parser import PythonDocument

from ..catalog.constants import SECTIONS, Section
from ..locate import search_root
from ..python.classes import PythonCode
from ..python.discovery import crew_classes_for
from ..python.kickoffs import kickoffs_in
from .crew import Crew


def crews_reading(files: Files, path: Path) -> tuple[Section, list[Crew]] | None:
    """What a YAML file holds, and the crews that read it. None if no crew does."""
    root = search_root(files, path)
    classes = dict.fromkeys(crew_classes_for(PythonCode(files), root, path))
    crews = [Crew(python_class, root) for python_class in classes]
    for section in SECTIONS:
        readers = [crew for crew in crews if crew.configs[section].location.path == path]
        if readers:
            return section, readers
    return None


def crews_in(files: Files, document: PythonDocument) -> list[Crew]:
    """The crews that a Python file defines, has a base class of, imports or kicks off."""
    path = document.source.path
    root = search_root(files, path)
    code = PythonCode(files)
    # The index may lag behind a keystroke, and leaves out a file that git ignores.
    classes = code.classes_in(document)
    classes += [kickoff.python_class for kickoff in kickoffs_in(code, document)]
    classes += crew_classes_for(code, root, path)
    return [Crew(python_class, root, document) for python_class in dict.fromkeys(classes) if python_class.is_crew]
