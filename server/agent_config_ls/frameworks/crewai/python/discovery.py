"""Finding a project's crew classes, and the files that use each."""

from __future__ import annotations

import ast
import re
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_values import python_document
from agent_config_ls.syntax.python_parser import PythonDocument

from ..catalog.constants import SECTIONS
from ..locate import files_mentioning
from .classes import PythonClass, PythonCode
from .config_paths import config_path


class ClassName(NamedTuple):
    """A class by its file and name, which stays true while that file is edited."""

    path: Path
    name: str


class CrewLocation(NamedTuple):
    """A crew class, the classes that it inherits from, and the YAML files that it reads."""

    class_name: ClassName
    bases: tuple[ClassName, ...]
    yaml_paths: tuple[Path | None, ...]


def crew_locations(files: Files, root: Path) -> list[CrewLocation]:
    """Every crew class under a folder."""
    return files.memo_allowing_stale(_crew_locations, root)


def crew_class_at(code: PythonCode, class_name: ClassName) -> PythonClass | None:
    """The crew class that a file has under a name, or None if it has none any more."""
    classes = code.classes_in(python_document(code.files, class_name.path))
    for python_class in reversed(classes):
        if python_class.name == class_name.name and python_class.is_crew:
            return python_class
    return None


def name_of(python_class: PythonClass) -> ClassName:
    """A class by its file and name."""
    return ClassName(python_class.path, python_class.name)


def files_using(python_class: PythonClass, root: Path) -> list[PythonDocument]:
    """The files of a class, those that import it, and those that may run it through a function or variable of these."""
    code = python_class.code
    documents = list(python_class.documents)
    for path in files_mentioning(code.files, root, python_class.name):
        document = python_document(code.files, path)
        if document not in documents and imports_class(document, python_class):
            documents.append(document)

    shared_names = [name for document in documents for name in _names_that_share(document, python_class)]
    for name in dict.fromkeys(shared_names):
        for path in files_mentioning(code.files, root, name):
            document = python_document(code.files, path)
            if document not in documents and "kickoff" in document.source.text:
                documents.append(document)
    return documents


def imports_class(document: PythonDocument, python_class: PythonClass) -> bool:
    """Whether a file names a class: in an import, as the attribute of a module, or after an `import *`."""
    variables = document.variables
    mentions: list[ast.AST] = [alias for alias in variables.imports if alias.name == python_class.name]
    mentions += variables.attributes.get(python_class.name, [])
    if variables.star_imports:
        mentions += [call.func for call in variables.calls if getattr(call.func, "id", None) == python_class.name]
    return any(python_class.code.class_named_by(document, mention) is python_class for mention in mentions)


def _names_that_share(document: PythonDocument, python_class: PythonClass) -> list[str]:
    """The module-level functions that return what a class makes, and the variables that hold it."""
    names = []
    for statement in document.tree.body:
        match statement:
            case ast.FunctionDef(name) if any(document.variables.returned_values(statement)):
                pass
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                pass
            case _:
                continue
        text = document.span(statement).text
        if f"{python_class.name}(" in text and "kickoff" not in text:
            names.append(name)
    return names


def _crew_locations(files: Files, root: Path) -> list[CrewLocation]:
    code = PythonCode(files)
    locations = []
    pending = list(files_mentioning(files, root, "CrewBase"))
    seen = set(pending)
    # The list grows, as a subclass in another file is a crew too.
    for path in pending:
        for python_class in code.classes_in(python_document(files, path)):
            if python_class.is_crew:
                locations.append(_location_of(python_class))
                unseen = [path for path in _files_with_subclasses(files, root, python_class) if path not in seen]
                seen.update(unseen)
                pending += unseen
    return locations


def _location_of(python_class: PythonClass) -> CrewLocation:
    bases = tuple(name_of(base) for base in python_class.lineage[1:])
    yaml_paths = tuple(config_path(python_class, section).path for section in SECTIONS)
    return CrewLocation(name_of(python_class), bases, yaml_paths)


def _files_with_subclasses(files: Files, root: Path, python_class: PythonClass) -> list[Path]:
    subclass = re.compile(rf"^[ \t]*class \w+\([^)]*\b{re.escape(python_class.name)}\b", re.M)
    return [path for path in files_mentioning(files, root, python_class.name) if subclass.search(files.text(path))]
