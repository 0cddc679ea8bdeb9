"""The scopes of a crew's methods: those that YAML names, and those that code calls."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial

from agent_config_ls.model.findings import Finding, Fix
from agent_config_ls.model.symbols import Reference, Scope, Symbol
from agent_config_ls.model.typos import KnownNames
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Entry

from ...catalog.constants import AGENTS, TASKS
from ..python.classes import Member
from ..resolve.crew import Crew
from .hovers import describe_method
from .new_code import add_decorator, create_method
from .renaming import method_refusal

_RULES = {"agent": "unknown-agent", "task": "unknown-task", "tool": "unknown-tool"}
_SECTIONS = {"agent": AGENTS, "task": TASKS}


def method_symbol(crew: Crew, method: Member) -> Symbol:
    """The symbol for a method. It is of the kind that its decorator says, or else of what it builds."""
    build = crew.built_by(method)
    kind = method.decorator or "method"
    summary = ""
    if build is not None:
        kind = method.decorator or build.class_name.lower()
        summary = build.values.get("role").string or build.values.get("description").string or ""
    symbol = Symbol(kind, method.name, method.identifier.span, partial(describe_method, crew, method), summary)
    symbol.new_name_refusal = partial(method_refusal, crew, method)
    return symbol


class OneMethodScope(Scope):
    """One method, whatever name leads to it: a call in Python, or the key of the entry that it reads."""

    def __init__(self, crew: Crew, method: Member) -> None:
        self.crew = crew
        self.method = method

    def find(self, name: str) -> Symbol:
        return method_symbol(self.crew, self.method)

    def new_name_refusal(self, name: str) -> None:
        return None


class DecoratedScope(Scope):
    """The methods that have one decorator. Completion leaves out those that build the task `owner`."""

    def __init__(self, crew: Crew, decorator: str, owner: Entry | None = None) -> None:
        self.crew = crew
        self.decorator = decorator
        self.owner = owner
        self.kind = f"`@{decorator}` method"
        self.rule = _RULES.get(decorator, "unknown-method")
        self.consequence = f"{crew.instantiation} raises a KeyError."
        self._shared = self

    def seen_from(self, task: Entry) -> DecoratedScope:
        """The scope of the names in the `context` of a task, which cannot name itself."""
        scope = DecoratedScope(self.crew, self.decorator, task)
        scope._shared = self
        return scope

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for method in self.crew.python.decorated(self.decorator):
            if method.name not in self.unusable_names:
                yield method_symbol(self.crew, method)

    @cached_property
    def known_names(self) -> KnownNames:
        if self._shared is not self:
            return self._shared.known_names
        return KnownNames(method.name for method in self.crew.python.decorated(self.decorator))

    @cached_property
    def unusable_names(self) -> tuple[str, ...]:
        if self.owner is None:
            return ()
        return tuple(dict.fromkeys(method.name for method in self._methods_reading(self.owner.name)))

    def find(self, name: str) -> Symbol | None:
        method = self.crew.python_class.members.get(name)
        if method is None or method.decorator != self.decorator:
            return None
        return method_symbol(self.crew, method)

    def may_exist(self, name: str) -> bool:
        python_class = self.crew.python_class
        member = python_class.members.get(name)
        if member is not None:
            return member.may_be_decorated
        if python_class.has_unseen_members or python_class.assignments(name):
            return True
        return any(name in text for text in self.crew.python.unparsed_texts) or self.crew.python.is_changed_later(name)

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        name = reference.name
        problem = f"{code(self.crew.name)} has no {self.kind} {code(name)}."
        member = self.crew.python_class.members.get(name)
        if member is not None and member.is_plain_method and member.decorator is None:
            finding = self.make_finding(reference, problem, advice=f"Add {code('@' + self.decorator)} to that method.")
            return replace(finding, fixes=tuple(add_decorator(self.crew, member, self.decorator)))
        readers = [method for method in self._methods_reading(name) if method.name not in self.unusable_names]
        if readers:
            advice = "This takes the name of the method, not its key in the YAML."
            return self.make_finding(reference, problem, readers[0].name, advice)
        suggestion = self.known_names.nearest(name, self.unusable_names)
        advice = ""
        if self.decorator == "tool" and not suggestion:
            advice = "Pass the tool in Python with `tools=[...]`, or return it from a method of this name."
        elif not suggestion:
            advice = self.known_names.sentence(self.unusable_names)
        return self.make_finding(reference, problem, suggestion, advice)

    def extra_fixes(self, reference: Reference) -> Iterator[Fix]:
        section = _SECTIONS.get(self.decorator)
        if section is None or self.crew.configs[section].reads_by_key.get(reference.name):
            return
        # A task in a context must run first, and methods run in their order.
        before = None
        if self.unusable_names:
            before = self.crew.python_class.members[self.unusable_names[0]]
        yield from create_method(self.crew, self.crew.configs[section], reference.name, before)

    def new_name_refusal(self, name: str) -> None:
        return None

    def _methods_reading(self, key: object) -> list[Member]:
        section = _SECTIONS.get(self.decorator)
        if section is None:
            return []
        reads = self.crew.configs[section].reads_by_key.get(key, [])
        members = self.crew.python_class.members
        readers = [read.method for read in reads if read.method.decorator == self.decorator]
        return [method for method in readers if members[method.name] is method]
