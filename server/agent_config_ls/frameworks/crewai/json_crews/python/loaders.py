"""How a project's Python reads crew files: through CrewAI's loaders, or with a reader of its own."""

from __future__ import annotations

import ast
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.model.files import Files
from agent_config_ls.model.python_imports import modules_mentioning
from agent_config_ls.model.python_values import Code, ValueResolver, python_document
from agent_config_ls.model.steps import Steps
from agent_config_ls.syntax.python import literal_string
from agent_config_ls.syntax.python_parser import PythonDocument

_CREW_LOADERS = ("load_crew", "load_crew_and_kickoff", "load_json_crew_project", "validate_crew_project")
_AGENT_LOADER = "load_agent"
# A flow's way to run a crew file.
_FLOW_LOADER = "from_declaration"
_PATH_KEYWORDS = ("source", "crew_path")
_MOST_VARIABLES_FOLLOWED = 5


class Loads(NamedTuple):
    """What a project's calls of CrewAI's loaders name. With `moves_agents`, one reads agents from another folder."""

    has_calls: bool
    crews: frozenset[Path]
    agents: frozenset[Path]
    moves_agents: bool


def loads_in(files: Files, project: Path) -> Loads:
    """What the Python under a folder loads."""
    return files.search(_loads_in, project)


def own_reader(files: Files, project: Path, crew_file: Path) -> Path | None:
    """A Python file that holds a crew file's name, in a project that calls none of CrewAI's loaders. Otherwise None."""
    return files.search(_own_reader, project, crew_file.name)


def _loads_in(files: Files, project: Path) -> Steps[Loads]:
    resolver = ValueResolver(files, ("crewai",))
    has_calls = False
    moves_agents = False
    crews: set[Path] = set()
    agents: set[Path] = set()
    for module in modules_mentioning(files, project, "load_crew", "_crew_project", _AGENT_LOADER, _FLOW_LOADER):
        if "crewai" not in module.source.text:
            continue
        has_calls |= _FLOW_LOADER in module.source.text
        document = python_document(files, module.source.path)
        for call, loader in _loader_calls(resolver, document):
            has_calls = True
            paths = agents if loader == _AGENT_LOADER else crews
            paths.update(_files_named(resolver, project, document, call))
            has_folder = len(call.args) > 1 and loader != "load_crew_and_kickoff"
            moves_agents |= has_folder or any(keyword.arg == "agents_dir" for keyword in call.keywords)
        yield None
    return Loads(has_calls, frozenset(crews), frozenset(agents), moves_agents)


def _loader_calls(resolver: ValueResolver, document: PythonDocument) -> Iterator[tuple[ast.Call, str]]:
    for node in ast.walk(document.tree):
        if isinstance(node, ast.Call):
            module, _, name = resolver.installed_name(document, node.func).rpartition(".")
            if module.startswith("crewai") and name in (*_CREW_LOADERS, _AGENT_LOADER):
                yield node, name


def _files_named(resolver: ValueResolver, project: Path, document: PythonDocument, call: ast.Call) -> list[Path]:
    """The file that a call's path leads to, from the nearest folder above the module that has it, as a list of one."""
    arguments = [*call.args[:1], *(keyword.value for keyword in call.keywords if keyword.arg in _PATH_KEYWORDS)]
    parts = [part for argument in arguments for part in _strings_in(resolver, Code(document, argument))]
    for folder in document.source.path.parents:
        path = Path(os.path.normpath(folder.joinpath(*parts)))
        if folder.is_relative_to(project) and resolver.files.is_file(path):
            return [resolver.files.canonical(path)]
    return []


def _strings_in(resolver: ValueResolver, expression: Code, depth: int = 0) -> Iterator[str]:
    """The string literals of an expression such as `HERE / "crews" / NAME`, in order and through its variables."""
    document, node = expression
    text = literal_string(node)
    if text is not None:
        yield text
    elif not isinstance(node, ast.Name):
        for child in ast.iter_child_nodes(node):
            yield from _strings_in(resolver, Code(document, child), depth)
    elif depth < _MOST_VARIABLES_FOLLOWED:
        value = resolver.resolve(document, node)
        if isinstance(value, Code) and isinstance(value.node, ast.expr):
            yield from _strings_in(resolver, value, depth + 1)


def _own_reader(files: Files, project: Path, file_name: str) -> Steps[Path | None]:
    if loads_in(files, project).has_calls:
        return None
    for module in modules_mentioning(files, project, file_name):
        if module.tree is None:
            continue
        for node in ast.walk(module.tree):
            # A docstring or a message may speak of the file too.
            if (literal_string(node) or "").rpartition("/")[2] == file_name:
                return module.source.path
        yield None
    return None
