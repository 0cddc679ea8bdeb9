"""What a framework makes of one file. Every feature is written over this."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Document, Entry, KeyPath, Node, ParseError

from .files import Files
from .findings import ERROR, WARNING, Edit, Finding, Fix
from .schema import Schema
from .symbols import Reference, Symbol, unresolved_findings
from .violations import Violation, find_violations


class Unavailable(Exception):
    """A request that this file cannot answer. The message gives the user the reason."""


def parse_error_finding(problem: ParseError) -> Finding:
    severity = WARNING if problem.rule == "limit-exceeded" else ERROR
    fixes = (Fix("Remove the comma", (Edit(problem.span, ""),)),) if problem.is_stray_comma else ()
    return Finding(problem.rule, severity, problem.span, problem.message, fixes)


def require_no_parse_error(document: Document) -> None:
    for problem in document.errors:
        raise Unavailable(f"{problem.span.path.name}:{problem.span.line}: {problem.message}")


class InlayHint(NamedTuple):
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
            yield from self.schema_findings(self.root, self.schema)
        yield from unresolved_findings(self.references)

    def schema_findings(self, node: Node, schema: Schema) -> Iterator[Finding]:
        return filter(None, map(self.finding_for_violation, find_violations(node, schema)))

    def finding_for_violation(self, breach: Violation) -> Finding | None:
        """What the framework does about a breach of its schema; None if it does no harm."""
        raise NotImplementedError

    def finding_for_parse_error(self, problem: ParseError) -> Finding:
        """What the framework does about a file that it cannot parse."""
        return parse_error_finding(problem)

    def local_span_for(self, finding: Finding) -> Span | None:
        """The line through which trouble in another file reaches this one; None to leave it to that file."""
        return None

    def effective(self, agent: str | None = None) -> Node:
        """The config as the framework ends up with it, or one agent's."""
        raise Unavailable(f"A {self.title} has no effective config.")

    def checked_effective(self, agent: str | None) -> Node:
        self.require_parsable()
        return self.effective(agent)

    def require_parsable(self) -> None:
        """Refuse to speak of the whole of a file that the framework cannot parse."""
        require_no_parse_error(self.document)
        if self.rejects_bom and self.files.has_bom(self.source):
            raise Unavailable(f"{self.path.name} starts with a byte order mark, which its parser rejects.")

    def effective_entry(self, path: KeyPath) -> Entry | None:
        """The entry that is in effect for the key written at a path, with those that it overrode."""
        return self.root.entry_at(path)

    def offers_key(self, path: KeyPath) -> bool:
        """Whether completion should offer a key that the schema allows."""
        return True

    def inlay_hints(self, start: int, end: int) -> Iterable[InlayHint]:
        """What the things written between two offsets inherit."""
        return ()

    def refactorings(self, offset: int) -> Iterable[Fix]:
        """Refactorings that need no finding."""
        return ()

    def edits_after_move(self, moved: Callable[[Path], Path]) -> Iterable[Edit]:
        """Edits for what this file inherits, once files have moved. They win over `Scope.after_move`."""
        return ()

    def graph(self) -> Graph:
        raise Unavailable(f"A {self.title} has no graph.")


class Framework(NamedTuple):
    """`packages` each hold a `rules.toml`. `files` says in a phrase which files it takes."""

    name: str
    rule_packages: tuple[str, ...]
    file_description: str
    recognise: Callable[[Files, Path], Analysis | None]
