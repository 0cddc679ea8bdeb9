"""A generated project before it is written. A mistake changes the plan, so that it need not parse any JSONC."""

import posixpath
from dataclasses import dataclass, field
from typing import NamedTuple

CONDITIONAL_TYPES = (
    "conditional",
    "conditional_task",
    "ConditionalTask",
    "crewai.tasks.conditional_task.ConditionalTask",
)


class Style(NamedTuple):
    """How a project's JSON is written.

    comments       those that take turns above the keys, with None for a key that has none
    inline_length  the most characters that a list or an object may have to be written on one line
    """

    indent: str
    comments: tuple
    has_trailing_commas: bool
    inline_length: int


class Block(NamedTuple):
    """The keys of the crew, of an agent or of a task. `sort` is one of those three words."""

    sort: str
    keys: dict


@dataclass
class Plan:
    """Everything that a project's files are written from.

    definition     the TOML of the value of `definition`, or None if the project has no such key
    package        the dotted path, from the crew's folder, of the package with the project's Python. It may be empty.
    has_reexports  whether references name the package itself, which imports from its modules
    agents         the keys of each agent that the crew reads, the manager among them, by name
    other_files    texts by their path from the project's folder
    """

    crew_file: str
    definition: str | None
    agent_suffix: str
    style: Style
    package: str
    has_reexports: bool
    placeholders: list
    crew: dict = field(default_factory=dict)
    agents: dict = field(default_factory=dict)
    other_files: dict = field(default_factory=dict)

    @property
    def tasks(self):
        """The keys of each task."""
        return self.crew["tasks"]

    @property
    def blocks(self):
        """A `Block` for the crew, and for each agent and task."""
        agents = [Block("agent", agent) for agent in self.agents.values()]
        tasks = [Block("task", task) for task in self.tasks]
        return [Block("crew", self.crew), *agents, *tasks]

    def any_agent(self, random):
        """The keys of one agent."""
        return random.choice(list(self.agents.values()))

    def any_keys(self, random, sort):
        """The keys of the crew, of one agent or of one task."""
        return random.choice([block.keys for block in self.blocks if block.sort == sort])

    def beside_the_crew(self, path):
        """The place in the project of a path that starts from the crew's folder."""
        return posixpath.join(posixpath.dirname(self.crew_file), path)

    def agent_file(self, name):
        """The place in the project of an agent's file."""
        return self.beside_the_crew(f"agents/{name}{self.agent_suffix}")


def put(keys, key, value):
    """Sets a key so that it takes effect: an agent's `settings` no longer replace it."""
    keys[key] = value
    settings = keys.get("settings") or {}
    settings.pop(key, None)
