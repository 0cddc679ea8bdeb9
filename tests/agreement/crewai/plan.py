"""A generated project before it is written. A mistake changes the plan, so that it can reach YAML and Python alike."""

from dataclasses import dataclass, field

from .releases import Release


class Verbatim(str):
    """YAML that is written as it stands, such as an alias or a value that does not parse."""


@dataclass
class Member:
    """A method that makes an agent or a task.

    key        its entry in the YAML, or None if all its settings are arguments
    config     the source of the argument that passes the entry, in which `ENTRIES` and `KEY` are filled in
    arguments  the source of each keyword argument
    body       the method's source, in which `CALL`, `ENTRIES` and `KEY` are filled in
    """

    method: str
    constructor: str
    decorator: str
    key: str | None
    config: str = "config=ENTRIES[KEY]"
    arguments: dict = field(default_factory=dict)
    body: str = "return CALL"
    is_inherited: bool = False

    @property
    def is_agent(self):
        """Whether it makes an agent."""
        return self.constructor == "Agent"

    @property
    def call(self):
        """The source of a call of the method."""
        return f"self.{self.method}()"


@dataclass
class CrewClass:
    """A `@CrewBase` class. `tasks` is in the order of the methods, and `arguments` are those of `Crew`.

    attributes  the source of each class attribute's value
    methods     the source of each other method, by name
    """

    name: str
    module: str
    agents: list = field(default_factory=list)
    tasks: list = field(default_factory=list)
    arguments: dict = field(default_factory=dict)
    attributes: dict = field(default_factory=dict)
    methods: dict = field(default_factory=dict)
    crew_decorator: str = "@crew"
    parent: str = ""

    @property
    def members(self):
        """Its agents, then its tasks."""
        return self.agents + self.tasks


@dataclass
class Kickoff:
    """How `main.py` starts a crew. `route` and `source` name templates in writing_main.py.

    inputs     the source of each input's value
    arguments  the source of the call's arguments, in which `INPUTS` is filled in
    """

    crew: str
    route: str
    source: str
    inputs: dict
    method: str = "kickoff"
    arguments: str = "inputs=INPUTS"


@dataclass
class Style:
    """How the files are written, which changes nothing that they mean."""

    prose: str
    has_flow_lists: bool
    indent: str
    line_end: str
    has_one_line_calls: bool
    prefix: str
    base_module: str


@dataclass
class Plan:
    """A whole project. The first of `crews` is the one that any others copy or extend.

    package       the folder of `main.py`
    crew_folder   the folder of the crews' modules, which `agents_path` and `tasks_path` start from
    placeholders  the names that a text may use
    other_files   texts by path, which replace what would be written there. None removes a file.
    """

    release: Release
    style: Style
    package: str
    crew_folder: str
    agents_path: str = "config/agents.yaml"
    tasks_path: str = "config/tasks.yaml"
    agent_entries: dict = field(default_factory=dict)
    task_entries: dict = field(default_factory=dict)
    crews: list = field(default_factory=list)
    kickoffs: list = field(default_factory=list)
    training_inputs: dict | None = None
    placeholders: list = field(default_factory=list)
    other_files: dict = field(default_factory=dict)

    @property
    def crew(self):
        """The first class."""
        return self.crews[0]

    def entries_of(self, member):
        """The entries of the file that a member reads."""
        if member.is_agent:
            return self.agent_entries
        return self.task_entries

    def entry_of(self, member):
        """A member's entry. One that has none gets a mapping that is written nowhere."""
        return self.entries_of(member).get(member.key, {})

    def set_in_yaml(self, member, key, value):
        """Gives a member a setting in its entry, and takes away the argument that would beat it."""
        if member.key is not None:
            self.entry_of(member)[key] = value
            member.arguments.pop(key, None)

    def set_literal(self, random, member, key, value):
        """Gives a member a setting, mostly in its entry and otherwise as an argument."""
        if member.key is None or random.random() < 0.25:
            member.arguments[key] = repr(value)
        else:
            self.set_in_yaml(member, key, value)

    def remove(self, member, key):
        """Takes a setting out of a member's entry and its arguments."""
        self.entry_of(member).pop(key, None)
        member.arguments.pop(key, None)


def list_of_calls(members):
    """The source of a list that calls each member's method."""
    calls = ", ".join(member.call for member in members)
    return f"[{calls}]"
