"""What a framework makes of one file. Every feature is written over this."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Document, Entry, KeyPath, Node, Problem

from .files import Files
from .findings import ERROR, WARNING, Edit, Finding, Fix
from .schema import Schema
from .symbols import Reference, Symbol, misses
from .violations import Breach, breaches


class Unavailable(Exception):
    """A request that this file cannot answer. The message gives the user the reason."""


def problem_finding(problem: Problem) -> Finding:
    severity = WARNING if problem.rule == "limit-exceeded" else ERROR
    fixes = (Fix("Remove the comma", (Edit(problem.span, ""),)),) if problem.is_stray_comma else ()
    return Finding(problem.rule, severity, problem.span, problem.message, fixes)


def require_parsed(document: Document) -> None:
    for problem in document.problems:
        raise Unavailable(f"{problem.span.path.name}:{problem.span.line}: {problem.message}")


class Hint(NamedTuple):
    """A label to show after a span."""

    span: Span
    label: str


class Edge(NamedTuple):
    source: str
    target: str
    label: str = ""


@dataclass
class Graph:
    """`nodes` maps each name to a second line for its box. `ends` are drawn as final."""

    nodes: dict[str, str] = field(default_factory=dict)
    edges: list[Edge] = field(default_factory=list)
    start: str | None = None
    ends: set[str] = field(default_factory=set)


class Analysis:
    """Lazy throughout: a hover pays for nothing that only diagnostics need."""

    title = ""
    rejects_bom = False

    def __init__(self, files: Files, document: Document, schema: Schema | None = None) -> None:
        self.files, self.document, self.schema = files, document, schema
        self.source, self.root, self.path = document.source, document.root, document.source.path

    @cached_property
    def symbols(self) -> list[Symbol]:
        """What this file defines."""
        return []

    @cached_property
    def references(self) -> list[Reference]:
        """The names that this file uses. One that it inherits counts too, as it may resolve differently here."""
        return []

    def references_near(self, offset: int) -> Iterable[Reference]:
        """At least the references at an offset. A framework with large files can give fewer than all."""
        return self.references

    def symbols_near(self, offset: int) -> Iterable[Symbol]:
        """At least the symbols at an offset."""
        return self.symbols

    def findings(self) -> Iterator[Finding]:
        """Everything wrong beyond syntax and repeated keys. A span may lie in another file: see `doorway`."""
        if self.schema and self.root.is_written:
            yield from self.shape_findings(self.root, self.schema)
        yield from misses(self.references)

    def shape_findings(self, node: Node, schema: Schema) -> Iterator[Finding]:
        return filter(None, map(self.judge, breaches(node, schema)))

    def judge(self, breach: Breach) -> Finding | None:
        """What the framework does about a breach of its schema; None if it does no harm."""
        raise NotImplementedError

    def judge_problem(self, problem: Problem) -> Finding:
        """What the framework does about a file that it cannot parse."""
        return problem_finding(problem)

    def doorway(self, finding: Finding) -> Span | None:
        """The line through which trouble in another file reaches this one; None to leave it to that file."""
        return None

    def effective(self, agent: str | None = None) -> Node:
        """The config as the framework ends up with it, or one agent's."""
        raise Unavailable(f"A {self.title} has no effective config.")

    def checked_effective(self, agent: str | None) -> Node:
        self.require_sound()
        return self.effective(agent)

    def require_sound(self) -> None:
        """Refuse to speak of the whole of a file that the framework cannot parse."""
        require_parsed(self.document)
        if self.rejects_bom and self.files.has_bom(self.source):
            raise Unavailable(f"{self.path.name} starts with a byte order mark, which its parser rejects.")

    def setting(self, path: KeyPath) -> Entry | None:
        """The entry that is in effect for the key written at a path, with those that it overrode."""
        return self.root.entry_at(path)

    def offers_key(self, path: KeyPath) -> bool:
        """Whether completion should offer a key that the schema allows."""
        return True

    def hints(self, start: int, end: int) -> Iterable[Hint]:
        """What the things written between two offsets inherit."""
        return ()

    def actions(self, offset: int) -> Iterable[Fix]:
        """Refactorings that need no finding."""
        return ()

    def after_move(self, moved: Callable[[Path], Path]) -> Iterable[Edit]:
        """Edits for what this file inherits, once files have moved. They win over `Scope.after_move`."""
        return ()

    def graph(self) -> Graph:
        raise Unavailable(f"A {self.title} has no graph.")


class Framework(NamedTuple):
    """`packages` each hold a `rules.toml`. `files` says in a phrase which files it takes."""

    name: str
    packages: tuple[str, ...]
    files: str
    recognise: Callable[[Files, Path], Analysis | None]
