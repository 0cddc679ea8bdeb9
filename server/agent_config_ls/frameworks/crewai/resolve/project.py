"""The crews that a file belongs to."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.syntax.python_parser import PythonDocument

from ..catalog.constants import SECTIONS, Section
from ..locate import search_root
from ..python.classes import PythonClass, PythonCode
from ..python.discovery import crew_class_at, crew_locations, imports_class
from ..python.kickoffs import kickoffs_in
from .crew import Crew


def crews_reading(files: Files, path: Path) -> tuple[Section, list[Crew]] | None:
    """What a YAML file holds, and the crews that read it. None if no crew does."""
    root = search_root(files, path)
    code = PythonCode(files)
    locations = [location for location in crew_locations(files, root) if path in location.yaml_paths]
    classes = [crew_class_at(code, location.class_name) for location in locations]
    crews = [Crew(python_class, root) for python_class in classes if python_class is not None]
    for section in SECTIONS:
        readers = [crew for crew in crews if crew.configs[section].location.path == path]
        if readers:
            return section, readers
    return None


def crews_in(files: Files, document: PythonDocument) -> list[Crew]:
    """The crews that a Python file defines, has a base class of, imports or kicks off."""
    root = search_root(files, document.source.path)
    code = PythonCode(files)
    classes: list[PythonClass | None] = list(code.classes_in(document))
    classes += [kickoff.python_class for kickoff in kickoffs_in(code, document)]
    for location in crew_locations(files, root):
        has_base = any(base.path == document.source.path for base in location.bases)
        if has_base or location.class_name.name in document.source.text:
            python_class = crew_class_at(code, location.class_name)
            if python_class is not None and (has_base or imports_class(document, python_class)):
                classes.append(python_class)
    distinct = dict.fromkeys(classes)
    return [Crew(python_class, root) for python_class in distinct if python_class and python_class.is_crew]
