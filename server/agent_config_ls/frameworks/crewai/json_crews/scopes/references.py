"""The names that an agent file or a crew file uses."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.findings import ERROR, Edit
from agent_config_ls.model.import_scopes import ImportPaths
from agent_config_ls.model.path_scope import PathScope
from agent_config_ls.model.symbols import FoundScope, Reference, Symbol
from agent_config_ls.model.typos import KnownNames
from agent_config_ls.syntax.tree import Node, Scalar, string_scalars

from ...shared.placeholders import placeholder_references
from ..catalog.constants import DOES_NOT_LOAD, PLATFORM_PREFIX
from ..catalog.tools import PACKAGE
from ..resolve.blocks import Agent, Block, Task
from ..resolve.crew import Crew
from ..resolve.folder import CrewFolder
from ..resolve.python_references import references_in
from ..resolve.tools import ClassPath, class_path
from .agents import AgentFileScope, LoadedAgentScope
from .inputs import InputKeyScope, InputScope
from .tasks import EarlierTaskScope
from .tools import ShippedClassScope, ToolScope


class CrewReferences:
    """The references of a crew file. Only those to agents and tasks are checked by their scopes."""

    def __init__(self, crew: Crew) -> None:
        self.crew = crew
        self.inputs = InputScope(crew)
        self.loaded_agents = LoadedAgentScope(crew)

    def in_tasks(self, tasks: Iterable[Task]) -> Iterator[Reference]:
        """The references in some of the tasks."""
        files = PathScope(self.crew.folder.files, [self.crew.folder.path], lists_files=True)
        for task in tasks:
            yield from self.names_in(task)
            yield from _code_references(task)
            yield from _placeholder_references(task, self.inputs)
            for path in string_scalars(entry.value for entry in task.node.get("input_files").pairs()):
                yield Reference(path, files, is_unchecked=True)

    def outside_tasks(self) -> Iterator[Reference]:
        """The references in the crew's own keys."""
        yield from self.agent_files()
        yield from _code_references(self.crew)
        keys = InputKeyScope(self.inputs)
        for entry in self.inputs.defaults.pairs():
            yield Reference(entry.key, keys, is_unchecked=True)

    def agent_files(self) -> Iterator[Reference]:
        """The names in `agents` and `manager_agent`."""
        scope = AgentFileScope(self.crew)
        for name in string_scalars([*self.crew.node.get("agents").elements(), self.crew.node.get("manager_agent")]):
            yield Reference(name, scope)

    def names_in(self, task: Task) -> Iterator[Reference]:
        """A task's agent, and the tasks in its `context`."""
        for name in string_scalars([task.node.get("agent")]):
            yield Reference(name, self.loaded_agents)
        scope = EarlierTaskScope(self.crew, task, self._task_names)
        for name in string_scalars(task.node.get("context").elements()):
            yield Reference(name, scope)

    @cached_property
    def _task_names(self) -> KnownNames:
        return KnownNames(self.crew.tasks_by_name)


def agent_references(agent: Agent, crews: list[Crew]) -> Iterator[Reference]:
    """The references of an agent file. Its placeholders lead to the inputs of each of `crews`."""
    yield from _code_references(agent)
    for crew in crews:
        yield from _placeholder_references(agent, InputScope(crew))


def class_path_references(folder: CrewFolder, path: ClassPath) -> Iterator[Reference]:
    """A reference for each part of a tool's path, up to the first unknown one."""
    if path.module.partition(".")[0] == PACKAGE:
        yield Reference(path.scalar, ShippedClassScope(), path.name_part)
        return
    if ":" in path.name:
        return
    # What lies inside a class is not followed, so such a path serves only to find, rename and move the class.
    outer_name, dot, _ = path.name.partition(".")
    end = path.name_part[0] + len(outer_name)
    imports = ImportPaths(folder.files, folder.import_roots, ERROR, DOES_NOT_LOAD)
    for reference in imports.references(path.scalar, path.separator or ".", (0, end)):
        reference.is_unchecked = bool(dot)
        yield reference


def _placeholder_references(block: Block, inputs: InputScope) -> Iterator[Reference]:
    for text in block.texts:
        yield from placeholder_references(block.release, text, inputs)


def _code_references(block: Block) -> Iterator[Reference]:
    """The references to tools and into Python. The rules check them, as more can be wrong than a missing name."""
    folder = block.folder
    imports = ImportPaths(folder.files, [folder.path], ERROR, DOES_NOT_LOAD, is_confined=True)
    references: list[Reference] = []
    for layer in block.layers:
        for python_reference in references_in(block.class_name, layer):
            for path in string_scalars([python_reference.entry.value]):
                # CrewAI strips the spaces around a path.
                start = len(path.value) - len(path.value.lstrip())
                references += _as_one(imports.references(path, part=(start, start + len(path.value.strip()))))
        for item in layer.get("tools").elements():
            references += _tool_references(folder, item)
    for reference in references:
        reference.is_unchecked = True
        yield reference


def _tool_references(folder: CrewFolder, item: Node) -> Iterator[Reference]:
    path = class_path(item)
    if path is not None:
        yield from _as_one(class_path_references(folder, path))
    elif isinstance(item, Scalar) and item.string and not item.string.startswith(PLATFORM_PREFIX):
        yield Reference(item, ToolScope(folder))


def _as_one(parts: Iterable[Reference]) -> list[Reference]:
    """One reference for all of a path that resolves, so that any part of it leads to its end. Otherwise its parts."""
    references = list(parts)
    if not references or references[-1].span.end != references[-1].scalar.inner_span.end:
        return references
    target = references[-1].target
    if target is None:
        return references
    return [Reference(references[-1].scalar, _PathScope(target, references[-1]))]


class _PathScope(FoundScope):
    """The scope of all of a path, for which its `last_part` answers."""

    def __init__(self, symbol: Symbol, last_part: Reference) -> None:
        super().__init__(symbol)
        self.last_part = last_part

    def edit_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> Edit | None:
        return self.last_part.scope.edit_after_move(self.last_part, moved)

    def renamed_part(self, reference: Reference) -> Reference:
        return self.last_part.scope.renamed_part(self.last_part)
