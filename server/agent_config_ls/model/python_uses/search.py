"""Going through the Python files that hold a name."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from pathlib import Path

from agent_config_ls.syntax.python import Definition
from agent_config_ls.syntax.python_parser import PythonDocument
from agent_config_ls.syntax.source import Span

from ..analysis import Unavailable
from ..files import Files
from ..python_imports import python_files_mentioning
from ..python_values import python_document
from ..rename_refusals import does_not_parse
from ..steps import Steps
from .methods import MethodUses
from .module_names import ModuleNameUses
from .uses import Uses


def python_uses(files: Files, definition: Span, folders: Iterable[Path]) -> Steps[Uses]:
    """The uses, in the Python under some folders, of the name that is defined at a span."""
    paths = [definition.path]
    for folder in dict.fromkeys(folders):
        paths += yield from python_files_mentioning(files, folder, definition.text)

    home = python_document(files, definition.path)
    owner = _class_with_method(home, definition)
    uses = ModuleNameUses(files, definition) if owner is None else MethodUses(definition, owner)
    for path in dict.fromkeys(paths):
        if uses.word.search(files.text(path)):
            document = python_document(files, path)
            if document.has_errors:
                raise Unavailable(does_not_parse(path, definition.text))
            uses.read(document)
        yield None
    return uses


def _class_with_method(document: PythonDocument, definition: Span) -> ast.ClassDef | None:
    """The class that has a method whose name is written at a span, or None."""
    for class_ in document.variables.classes:
        for statement in class_.body:
            if isinstance(statement, Definition) and document.identifier(statement).start == definition.start:
                return class_
    return None
