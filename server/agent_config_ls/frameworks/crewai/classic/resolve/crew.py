"""A crew class with all that belongs to it: its release, its YAML, what it builds, and the code that uses it."""

from __future__ import annotations

import ast
from collections import defaultdict
from functools import cached_property
from itertools import islice
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.pinned_releases import project_pin
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.python_parser import PythonDocument

from ...catalog import changes
from ...catalog.constants import AGENTS, SECTIONS, TASKS, TEXT_KEYS
from ...catalog.release import release_for
from ..python.classes import Member, PythonClass
from ..python.config_reads import EntryRead
from ..python.crew_code import CrewCode
from ..python.inputs import Hook, hook_of
from .builds import Build
from .configs import Config


class Crew:
    """A `@CrewBase` class, or a subclass of one. The code that uses it is looked for under `root`.

    `user` is a file that uses it, whether the search finds that or not. Messages name the making of it `instantiation`.
    """

    def __init__(self, files: Files, python_class: PythonClass, root: Path, user: PythonDocument | None = None) -> None:
        self.python_class = python_class
        self.root = root
        self.python = python_class.cached(CrewCode, root, user)
        self.name = python_class.name
        self.instantiation = code(f"{self.name}()")
        self.code = python_class.code
        self.files = files
        self.release = release_for(project_pin(self.files, python_class.path.parent, "crewai"))
        self.configs = {section: Config(files, self.python, section, self.release) for section in SECTIONS}
        self.agents = self.configs[AGENTS]
        self.tasks = self.configs[TASKS]

    @cached_property
    def builds(self) -> dict[ast.AST, Build]:
        """What the methods of the class and of its bases build, by the call."""
        builds = {call: Build(written) for call, written in self.python.calls.items()}
        for config in self.configs.values():
            for read in config.reads.entries:
                for call in (*read.config_of, *read.spread_into):
                    builds[call].read = read
                    builds[call].config = config
                    builds[call].entry = config.root.entry(read.key.value)
                if read.fields:
                    _link_texts(config, read, builds)
        return builds

    @cached_property
    def _builds_by_entry(self) -> dict[tuple[Config | None, object], list[Build]]:
        by_entry = defaultdict(list)
        for build in self.builds.values():
            if build.entry is not None:
                by_entry[build.config, build.entry.name].append(build)
        return by_entry

    def builds_of(self, config: Config, key: object) -> list[Build]:
        """The calls that get an entry."""
        return self._builds_by_entry.get((config, key), [])

    def built_by(self, method: Member) -> Build | None:
        """What a method returns, or None unless that is surely one call of `Agent`, `Task` or `Crew`."""
        returned = self.python.call_returned_by(method)
        if returned is None:
            return None
        return self.builds[returned.call]

    def collected(self, decorator: str) -> list[Member]:
        """The `@agent`, `@task` or `@before_kickoff` methods that a `@crew` method gathers, in their order."""
        if not self.release.has(changes.ONLY_OWN_METHODS_JOIN):
            return self.python.decorated(decorator)
        owner = self.python_class
        if not self.release.has(changes.CREW_BASE_IS_A_METACLASS):
            owner = next(python_class for python_class in owner.lineage if python_class.is_decorated)
        return [member for member in owner.own_members.values() if member.decorator == decorator]

    @cached_property
    def hooks(self) -> list[Hook]:
        """The `@before_kickoff` methods that run."""
        if not self.release.has(changes.HOOKS_RUN):
            return []
        return [hook_of(self.code, method) for method in self.collected("before_kickoff")]


def _link_texts(config: Config, read: EntryRead, builds: dict[ast.AST, Build]) -> None:
    """Tell each call which of its arguments are texts of an entry, passed on unchanged."""
    entry = config.root.entry(read.key.value)
    if entry is None or config.is_changed_by_code(entry):
        return
    variables = read.method.document.variables
    for usage in read.fields:
        text = entry.value.get(usage.key and usage.key.value)
        if text.string is None:
            continue
        for use in variables.uses_of_value(usage.node):
            match list(islice(variables.ancestors(use), 2)):
                case [ast.keyword(key), call] if call in builds and key in TEXT_KEYS[builds[call].class_name]:
                    builds[call].texts_from_yaml[key] = text
