"""An index of a project's crew classes: the YAML that each reads, and the Python that uses it.

It is put together from facts about each file, so that an edit has only its own file read again.
It is read through facts too, so that a change to one crew has no other checked again.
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
from agent_config_ls.model.steps import Steps

from ...catalog.constants import SECTIONS
from ..locate import mentions, python_files_of_crews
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
class _CrewIndex:
    """The crews that concern each YAML or Python file, the Python that uses each crew, and the crews' `bases`."""

    crews_by_file: dict[Path, list[ClassId]] = field(default_factory=lambda: defaultdict(list))
    users: dict[ClassId, list[Path]] = field(default_factory=lambda: defaultdict(list))
    bases: set[ClassId] = field(default_factory=set)


def users_of(files: Files, root: Path, crew: ClassId) -> list[Path]:
    """The Python files under a folder that use a crew class."""
    return files.fact(_users_of, root, crew)


def is_a_base(files: Files, root: Path, crew: ClassId) -> bool:
    """Whether a crew class under a folder inherits from a class."""
    return files.fact(_is_a_base, root, crew)


def crew_classes_for(files: Files, code: PythonCode, root: Path, path: Path) -> list[PythonClass]:
    """The crew classes that read a YAML file, or that a Python file has a base class of or uses."""
    classes = []
    for identity in files.fact(_crews_concerning, root, path):
        defined = code.classes_in(python_document(code.files, identity.path))
        classes += [found for found in defined if found.name == identity.name and found.is_crew]
    return classes


def identity_of(python_class: PythonClass) -> ClassId:
    """A class by its file and name."""
    return ClassId(python_class.path, python_class.name)


def _users_of(files: Files, root: Path, crew: ClassId) -> list[Path]:
    return files.search(_crew_index, root).users.get(crew, [])


def _is_a_base(files: Files, root: Path, crew: ClassId) -> bool:
    return crew in files.search(_crew_index, root).bases


def _crews_concerning(files: Files, root: Path, path: Path) -> list[ClassId]:
    return files.search(_crew_index, root).crews_by_file.get(path, [])


def _crew_index(files: Files, root: Path) -> Steps[_CrewIndex]:
    paths = yield from python_files_of_crews(files, root)
    crews = yield from _all_crews(files, paths)
    index = _CrewIndex()
    for crew in crews:
        index.bases.update(crew.bases)
        for path in (crew.identity.path, *crew.yaml_paths, *(base.path for base in crew.bases)):
            index.crews_by_file[path].append(crew.identity)

    identities = {crew.identity for crew in crews}
    uses = yield from _uses_by_file(files, paths, frozenset(identity.name for identity in identities))
    for path, used in uses.items():
        for identity in identities.intersection(used):
            index.users[identity].append(path)
        index.crews_by_file[path] += [identity for identity in used if identity in identities]
    return index


def _uses_by_file(files: Files, paths: list[Path], class_names: frozenset[str]) -> Steps[dict[Path, list[ClassId]]]:
    """The classes that each file uses. Only one that names a crew, or something that gives one, is parsed."""
    uses = {}
    shared_names: set[str] = set()
    for path in paths:
        mentioned = files.fact(_words_among, path, class_names)
        if mentioned:
            uses[path] = files.fact(_classes_used_by, path, mentioned)
            shared_names.update(files.fact(_names_that_share, path, mentioned))
        yield None
    all_shared_names = frozenset(shared_names)
    for path in paths:
        if path not in uses and mentions(files, path, "kickoff") and files.fact(_words_among, path, all_shared_names):
            uses[path] = files.fact(_classes_used_by, path, frozenset[str]())
        yield None
    return uses


def _all_crews(files: Files, paths: list[Path]) -> Steps[list[_CrewClass]]:
    """The classes with `@CrewBase`, and their subclasses, which may be in files that never name it."""
    batch = []
    base_names_by_file = {}
    for path in paths:
        if mentions(files, path, "CrewBase"):
            batch.append(path)
        else:
            base_names_by_file[path] = files.fact(_names_of_bases, path)
        yield None
    crews: list[_CrewClass] = []
    while batch:
        for path in batch:
            base_names_by_file.pop(path, None)
            crews += files.fact(_crews_defined_in, path)
            yield None
        names = {crew.identity.name for crew in crews}
        batch = [path for path, base_names in base_names_by_file.items() if not names.isdisjoint(base_names)]
    return crews


def _words_among(files: Files, path: Path, names: frozenset[str]) -> frozenset[str]:
    return names.intersection(_WORD.findall(files.text(path)))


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
    named: list[ast.AST] = [alias for alias in variables.imports if alias.name in names]
    named += [attribute for name in sorted(names) for attribute in variables.attributes.get(name, [])]
    if variables.star_imports:
        named += [call.func for call in variables.calls if getattr(call.func, "id", None) in names]
    classes = [code.class_named_by(document, node) for node in named]
    classes += [kickoff.python_class for kickoff in kickoffs_in(code, document)]
    return list(dict.fromkeys(identity_of(python_class) for python_class in classes if python_class is not None))


def _names_that_share(files: Files, path: Path, class_names: frozenset[str]) -> list[str]:
    """The module-level variables that hold what these classes make, and the functions that return it."""
    document = python_document(files, path)
    names = []
    for statement in document.tree.body:
        match statement:
            case ast.FunctionDef(name) if any(document.variables.returned_values(statement)):
                pass
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                pass
            case _:
                continue
        words = set(_WORD.findall(document.span(statement).text))
        if "kickoff" not in words and not words.isdisjoint(class_names):
            names.append(name)
    return names
