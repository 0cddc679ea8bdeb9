"""The analysis of a crew file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.analysis import Graph
from agent_config_ls.model.effective_parts import EffectiveParts
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.syntax.tree import Entry, KeyPath, Node

from ..conventions import CREW_CONVENTIONS
from ..editor.graph import task_graph
from ..resolve.blocks import Task
from ..resolve.crew import Crew
from ..resolve.effective import crew_parts, effective_agent, effective_block, effective_crew
from ..resolve.folder import CrewFolder
from ..resolve.project import is_crew
from ..rules.findings import crew_findings
from ..scopes.references import CrewReferences
from ..scopes.symbols import crew_symbols
from ..scopes.tasks import task_symbol
from .json_file import JsonFileAnalysis


def crew_analysis(files: Files, path: Path) -> CrewAnalysis | None:
    """The analysis of a JSON file, or None if it is no crew."""
    if not is_crew(files, path):
        return None
    return CrewAnalysis(Crew(CrewFolder(files, path.parent), path))


class CrewAnalysis(JsonFileAnalysis):
    """A crew and its tasks."""

    title = "CrewAI crew file"
    conventions = CREW_CONVENTIONS

    def __init__(self, crew: Crew) -> None:
        super().__init__(crew)
        self.crew = crew
        self.crew_references = CrewReferences(crew)

    @property
    def why_unread(self) -> str:
        return self.crew.why_unread

    @cached_property
    def symbols(self) -> list[Symbol]:
        return list(crew_symbols(self.crew))

    @cached_property
    def references(self) -> list[Reference]:
        return [*self.crew_references.outside_tasks(), *self.crew_references.in_tasks(self.crew.tasks)]

    def symbols_near(self, offset: int) -> Iterable[Symbol]:
        tasks = self._tasks_near(offset)
        if not tasks:
            return self.symbols
        return [task_symbol(task) for task in tasks if task.name is not None]

    def references_near(self, offset: int) -> Iterable[Reference]:
        tasks = self._tasks_near(offset)
        if not tasks:
            return self.crew_references.outside_tasks()
        return self.crew_references.in_tasks(tasks)

    def findings(self) -> Iterator[Finding]:
        return self.without_guesses(crew_findings(self.crew_references))

    def effective(self, agent: str | None = None) -> Node:
        if agent is None:
            return effective_crew(self.crew)
        if agent in self.crew.tasks_by_name and not self.crew.loads(agent):
            return effective_block(self.crew.tasks_by_name[agent][-1])
        return effective_agent(self.crew, agent)

    def effective_parts(self) -> EffectiveParts:
        self.require_parsable()
        return crew_parts(self.crew)

    def companions(self) -> list[Path]:
        return [agent.path for agent in self.crew.listed_agents.values()]

    def effective_entry(self, path: KeyPath) -> Entry | None:
        task = self._task_at(path)
        in_effect = None
        if task is not None:
            in_effect = effective_block(task).entry_at(path[2:])
        elif path != ("tasks",):
            in_effect = effective_block(self.crew).entry_at(path)
        return in_effect or super().effective_entry(path)

    def offers_key(self, path: KeyPath) -> bool:
        task = self._task_at(path)
        return task is None or path[2:] != ("condition",) or task.is_conditional

    def graph(self) -> Graph:
        return task_graph([self.crew])

    def _tasks_near(self, offset: int) -> list[Task]:
        return [task for task in self.crew.tasks if task.node.start <= offset <= task.node.end]

    def _task_at(self, path: KeyPath) -> Task | None:
        """The task in which a path lies, or None."""
        return next((task for task in self.crew.tasks if path[:2] == ("tasks", task.index)), None)
