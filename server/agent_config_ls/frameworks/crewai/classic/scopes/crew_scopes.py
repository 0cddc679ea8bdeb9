"""All the scopes of one crew."""

from __future__ import annotations

from functools import cached_property

from ...catalog.constants import DECORATORS
from ..python.classes import Member
from ..resolve.builds import Build
from ..resolve.configs import WrittenName
from ..resolve.crew import Crew
from ..resolve.lineup import Lineup, lineups_of
from ..resolve.reachability import methods_that_run
from .entries import EntryScope
from .inputs import InputScope
from .methods import DecoratedScope


class CrewScopes:
    """Where each kind of name in a crew is looked up, with what several rules ask about the crew."""

    def __init__(self, crew: Crew) -> None:
        self.crew = crew
        self.entries = {section: EntryScope(crew, config) for section, config in crew.configs.items()}
        self.inputs = InputScope(crew)
        self._methods = {decorator: DecoratedScope(crew, decorator) for decorator in DECORATORS}

    def scope_of(self, name: WrittenName) -> DecoratedScope:
        """The methods that a name in YAML may stand for."""
        scope = self._methods[name.name_key.decorator]
        if name.key == "context":
            return scope.seen_from(name.entry)
        return scope

    @cached_property
    def lineups(self) -> dict[Build, Lineup]:
        """The lineup of each `Crew(...)` in the class."""
        return lineups_of(self.crew)

    @cached_property
    def methods_that_run(self) -> set[Member]:
        """The methods that anything calls."""
        return methods_that_run(self.crew)

    @cached_property
    def named_methods(self) -> dict[str, Member]:
        """The members that are part of the crew's config: YAML may name them, or they read an entry."""
        members = self.crew.python_class.members
        return {name: member for name, member in members.items() if self._is_named(member)}

    def named_method(self, name: str) -> Member | None:
        """One of the `named_methods`, found without going through them all."""
        member = self.crew.python_class.members.get(name)
        if member is None or not self._is_named(member):
            return None
        return member

    @cached_property
    def _readers(self) -> set[Member]:
        return {read.method for config in self.crew.configs.values() for read in config.reads.entries}

    def _is_named(self, member: Member) -> bool:
        if member.decorator is not None:
            return member.decorator not in ("crew", "before_kickoff", "after_kickoff")
        if member not in self._readers:
            return False
        build = self.crew.built_by(member)
        return build is not None and build.class_name != "Crew"
