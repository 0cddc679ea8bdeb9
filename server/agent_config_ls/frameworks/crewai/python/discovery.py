"""An index of a project's crew classes: the YAML that each reads, and the Python that uses it.

It is put together from a cached result for each file, so that an edit has only its own file read again.
"""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_values import python_document

from ..catalog.constants import SECTIONS
from ..locate import python_files_of_crews
from .classes import PythonClass, PythonCode
from .config_paths import config_path
from .kickoffs import kickoffs_in

_WORD = re.compile(r"\w+")
_BASE_CLASSES = re.compile(r"^[ \t]*class \w+\(([^)]*)", re.M)


class ClassId(NamedTuple):
    """A class by its file and name, which stays true while that file is edited."""

    path: Path
    name: str


class _CrewClass(NamedTuple):
    identity: ClassId
    bases: tuple[ClassId, ...]
    yaml_paths: tuple[Path, ...]


@dataclass
class CrewIndex:
    """The crews that concern each YAML or Python file, the Python that uses each crew, and the crews' `bases`."""

    crews_by_file: dict[Path, list[ClassId]] = field(default_factory=lambda: defaultdict(list))
    users: dict[ClassId, list[Path]] = field(default_factory=lambda: defaultdict(list))
    bases: set[ClassId] = field(default_factory=set)


def crew_index(files: Files, root: Path) -> CrewIndex:
    """The index of the crew classes under a folder."""
    return files.memo_allowing_stale(_crew_index, root)


def crew_classes_for(code: PythonCode, root: Path, path: Path) -> list[PythonClass]:
    """The crew classes that read a YAML file, or that a Python file has a base class of or uses."""
    classes = []
    for identity in crew_index(code.files, root).crews_by_file.get(path, []):
        defined = code.classes_in(python_document(code.files, identity.path))
        classes += [found for found in defined if found.name == identity.name and found.is_crew]
    return classes


def identity_of(python_class: PythonClass) -> ClassId:
    """A class by its file and name."""
    return ClassId(python_class.path, python_class.name)


def _crew_index(files: Files, root: Path) -> CrewIndex:
    paths = python_files_of_crews(files, root)
    crews = _all_crews(files, paths)
    index = CrewIndex()
    for crew in crews:
        index.bases.update(crew.bases)
        for path in (*crew.yaml_paths, *(base.path for base in crew.bases)):
            index.crews_by_file[path].append(crew.identity)

    identities = {crew.identity for crew in crews}
    names = {identity.name for identity in identities}
    for path in paths:
        mentioned = frozenset(files.memo(_words, path) & names)
        if mentioned or (names and "kickoff" in files.text(path)):
            for identity in files.memo(_classes_used_by, path, mentioned):
                if identity in identities:
                    index.crews_by_file[path].append(identity)
                    index.users[identity].append(path)
    return index


def _all_crews(files: Files, paths: list[Path]) -> list[_CrewClass]:
    """The classes with `@CrewBase`, and their subclasses, which may be in files that never name it."""
    unread = dict.fromkeys(paths)
    crews: list[_CrewClass] = []
    batch = [path for path in paths if "CrewBase" in files.text(path)]
    while batch:
        for path in batch:
            del unread[path]
            crews += files.memo(_crews_defined_in, path)
        names = {crew.identity.name for crew in crews}
        batch = [path for path in unread if not names.isdisjoint(files.memo(_names_of_bases, path))]
    return crews


def _words(files: Files, path: Path) -> set[str]:
    return set(_WORD.findall(files.text(path)))


def _names_of_bases(files: Files, path: Path) -> set[str]:
    return set(_WORD.findall(" ".join(_BASE_CLASSES.findall(files.text(path)))))


def _crews_defined_in(files: Files, path: Path) -> list[_CrewClass]:
    crews = []
    for python_class in PythonCode(files).classes_in(python_document(files, path)):
        if python_class.is_crew:
            bases = tuple(identity_of(base) for base in python_class.lineage[1:])
            locations = [config_path(python_class, section) for section in SECTIONS]
            yaml_paths = tuple(location.path for location in locations if location.path is not None)
            crews.append(_CrewClass(identity_of(python_class), bases, yaml_paths))
    return crews


def _classes_used_by(files: Files, path: Path, names: frozenset[str]) -> list[ClassId]:
    """The classes of these names that a file imports, and those that it kicks off, however it gets at them."""
    code = PythonCode(files)
    document = python_document(files, path)
    variables = document.variables
    mentions: list[ast.AST] = [alias for alias in variables.imports if alias.name in names]
    mentions += [attribute for name in sorted(names) for attribute in variables.attributes.get(name, [])]
    if variables.star_imports:
        mentions += [call.func for call in variables.calls if getattr(call.func, "id", None) in names]
    classes = [code.class_named_by(document, mention) for mention in mentions]
    classes += [kickoff.python_class for kickoff in kickoffs_in(code, document)]
    return list(dict.fromkeys(identity_of(python_class) for python_class in classes if python_class is not None))
