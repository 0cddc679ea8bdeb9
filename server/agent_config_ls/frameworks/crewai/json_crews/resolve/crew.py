"""A crew file, with its tasks and the agents that it names."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Mapping, string_scalars

from ...catalog import changes
from ...shared.placeholders import Placeholder
from ..python.loaders import own_reader
from .blocks import Agent, Block, Task
from .folder import CrewFolder
from .placeholders import is_asked_for


class Crew(Block):
    """The crew of the file at `path`."""

    def __init__(self, folder: CrewFolder, path: Path) -> None:
        self.path = path
        self.document = folder.files.document(path, "jsonc")
        super().__init__(folder, "Crew", self.document.root)
        self.listed_names = dict.fromkeys(name.value for name in string_scalars(self.node.get("agents").elements()))
        self.manager_name = self.node.get("manager_agent").string
        self._agents: dict[Path, Agent] = {}

    @cached_property
    def why_unread(self) -> str:
        """A sentence on why CrewAI never reads the file, or an empty string if it does."""
        if self.release.is_known and not self.release.has(changes.JSON_CREWS):
            return f"CrewAI {self.release.version} reads no JSON crews, so this holds only from 1.15.0 on."
        reader = own_reader(self.folder.files, self.folder.project, self.path)
        if reader is not None:
            return f"{code(reader.name)} seems to read the crew itself, so this holds only for `crewai run`."
        return ""

    @cached_property
    def tasks(self) -> list[Task]:
        """The items of `tasks` that are objects."""
        items = enumerate(self.node.get("tasks").elements())
        return [Task(self.folder, item, index) for index, item in items if isinstance(item, Mapping)]

    @cached_property
    def tasks_by_name(self) -> dict[str, list[Task]]:
        """The tasks of each name, in order. CrewAI lets a name repeat."""
        by_name = defaultdict(list)
        for task in self.tasks:
            if task.name is not None:
                by_name[task.name].append(task)
        return dict(by_name)

    @property
    def process(self) -> str | None:
        """The process as it is written, or the default. None if it is not text."""
        if self.node.entry("process") is None:
            return "sequential"
        return self.node.get("process").string

    @cached_property
    def listed_agents(self) -> dict[str, Agent]:
        """The agents of `agents` that have a file, by name."""
        agents = {name: self.agent(name) for name in self.listed_names}
        return {name: agent for name, agent in agents.items() if agent is not None}

    @cached_property
    def assigned_names(self) -> set[str | None]:
        """The `agent` of each task. None stands for a task that has none."""
        return {task.node.get("agent").string for task in self.tasks}

    @cached_property
    def placeholders(self) -> dict[str, list[Placeholder]]:
        """The placeholders that a kickoff fills in, by name. Those of a manager that is not listed are not."""
        by_name = defaultdict(list)
        for block in (*self.tasks, *self.listed_agents.values()):
            for placeholder in block.placeholders_in_texts:
                by_name[placeholder.name].append(placeholder)
        return dict(by_name)

    @cached_property
    def inputs_asked_for(self) -> set[str]:
        """The inputs that `crewai run` asks for, unless they have a default."""
        return {name for name, uses in self.placeholders.items() if any(is_asked_for(use) for use in uses)}

    def agent(self, name: str) -> Agent | None:
        """The agent whose file has a name, whether the crew lists it or not. None if there is no such file."""
        path = self.folder.agent_file(name)
        if path is None:
            return None
        if path not in self._agents:
            self._agents[path] = Agent(self.folder, path)
        return self._agents[path]

    def loads(self, name: str) -> bool:
        """Whether the crew loads the agent of a name, which a task may then be given to."""
        return name in self.listed_names or name == self.manager_name

    def names_for(self, path: Path) -> list[str]:
        """The names under which the crew loads an agent file."""
        return self._names_by_file.get(path, [])

    def task_before(self, name: str, task: Task) -> Task | None:
        """The task that a name stands for in a task's `context`: the last of that name before it. Otherwise None."""
        namesakes = self.tasks_by_name.get(name, [])
        earlier_count = bisect_left(namesakes, task.index, key=lambda namesake: namesake.index)
        if earlier_count == 0:
            return None
        return namesakes[earlier_count - 1]

    @cached_property
    def _names_by_file(self) -> dict[Path | None, list[str]]:
        by_file = defaultdict(list)
        for name in dict.fromkeys([*self.listed_names, self.manager_name or ""]):
            by_file[self.folder.agent_file(name)].append(name)
        return dict(by_file)
