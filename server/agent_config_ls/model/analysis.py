"""What a framework makes of one file. Every feature is written over this."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.syntax.document import Document, ParseError
from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.repairs.causes import explained_errors
from agent_config_ls.syntax.source import Source, Span
from agent_config_ls.syntax.tree import Entry, KeyPath, Node
from agent_config_ls.syntax.yaml_splice import parse_edited

from .conventions import Conventions
from .editing import repair_fix
from .effective_parts import EffectiveParts
from .files import Files
from .findings import ERROR, WARNING, Edit, Finding, Fix
from .llms.uses import ModelUse
from .schema import Schema
from .symbols import Reference, Symbol, unresolved_findings
from .violations import Violation, find_violations


class Framework(NamedTuple):
    """A framework's entry in the list of those that we serve.

    `rule_packages` each hold a `rules.toml`. `file_description` tells users which files the framework takes.
    `recognise` returns the analysis of a file, or None if the file is not the framework's.
    """

    name: str
    rule_packages: tuple[str, ...]
    file_description: str
    recognise: Callable[[Files, Path], Analysis | None]


class Analysis:
    """One file as its framework sees it. A framework overrides what applies to that kind of file.

    Everything is computed on demand, so that a hover pays for nothing that only diagnostics need.
    """

    # What users call this kind of file, such as "orxhestra spec".
    title = ""
    # How such a file is written. None for one that is not ours alone, such as Python or `pyproject.toml`.
    conventions: Conventions | None = None
    # Whether the framework's parser fails on a byte order mark.
    rejects_bom = False
    # Whether a file that does not parse gets a finding for that. Python's own tools report its syntax errors.
    reports_parse_errors = True
    # Whether a repeated key is marked where its value is lost, rather than where it is repeated.
    marks_lost_keys = False

    def __init__(self, files: Files, document: Document, schema: Schema | None = None) -> None:
        self.files = files
        self.document = document
        self.schema = schema
        self.source = document.source
        self.root = document.root
        self.path = document.source.path

    @property
    def why_unread(self) -> str:
        """A sentence on why the framework never reads this file, if it does not. Every finding is then a hint."""
        return ""

    @cached_property
    def symbols(self) -> list[Symbol]:
        """The names that this file defines."""
        return []

    @cached_property
    def references(self) -> list[Reference]:
        """The names that this file uses. One that it inherits counts too, as it may resolve differently here."""
        return []

    @cached_property
    def model_uses(self) -> list[ModelUse]:
        """The places where this file chooses a language model or gives it options."""
        return []

    def references_near(self, offset: int) -> Iterable[Reference]:
        """The references at an offset, and any others. A framework with large files can return fewer than all."""
        return self.references

    def model_uses_near(self, offset: int) -> Iterable[ModelUse]:
        """The uses of models at an offset, and any others."""
        return self.model_uses

    def symbols_near(self, offset: int) -> Iterable[Symbol]:
        """The symbols at an offset, and any others."""
        return self.symbols

    def findings(self) -> Iterator[Finding]:
        """Every finding except syntax errors and repeated keys. One may lie in another file: see `local_span_for`."""
        if self.schema and self.root.is_written:
            yield from self.schema_findings(self.root, self.schema)
        yield from unresolved_findings(self.references)

    def schema_findings(self, node: Node, schema: Schema) -> Iterator[Finding]:
        """The findings for a node's violations of a schema."""
        for violation in find_violations(node, schema):
            finding = self.finding_for_violation(violation)
            if finding is not None:
                yield finding

    def finding_for_violation(self, violation: Violation) -> Finding | None:
        """The finding for a violation of the schema, or None if it does no harm. `schema_findings` calls this."""
        raise NotImplementedError

    def finding_for_parse_error(self, error: ParseError) -> Finding:
        """The finding for a parse error. Override it if the framework does not simply fail."""
        return parse_error_finding(error)

    def local_span_for(self, finding: Finding) -> Span | None:
        """Where this file shows a finding that lies in another, such as on its `base`. None to not show it here."""
        return None

    def effective(self, agent: str | None = None) -> Node:
        """The config as the framework ends up with it, or one agent's. Raises `Unavailable` if there is none."""
        raise Unavailable(f"A {self.title} has no effective config.")

    @property
    def assumption(self) -> str:
        """A sentence on what `effective` takes for granted, such as the framework's release, or an empty string."""
        return ""

    def checked_effective(self, agent: str | None) -> Node:
        """The same as `effective`, but raises `Unavailable` for a file that the framework cannot parse."""
        self.require_parsable()
        return self.effective(agent)

    def effective_parts(self) -> EffectiveParts | None:
        """What `diff` compares, or None if the file is no config of its own. It may raise `Unavailable`."""
        return None

    def companions(self) -> Iterable[Path]:
        """The configs that a change to this file may break although they do not name it."""
        return ()

    def require_parsable(self) -> None:
        """Raise `Unavailable` if the framework cannot parse this file."""
        require_no_parse_error(self.document)
        if self.rejects_bom and self.files.has_bom(self.source):
            raise Unavailable(f"{self.path.name} starts with a byte order mark, which its parser rejects.")

    def parse_edited(self, source: Source) -> Document:
        """The values and errors that this file would have with another text. Its spans are not to be used."""
        if self.document.language == "yaml":
            return parse_edited(self.document, source)
        return parse_document(source, self.document.language)

    def effective_entry(self, path: KeyPath) -> Entry | None:
        """The entry that is in effect for the key written at a path, with those that it overrode. None if none is."""
        return self.root.entry_at(path)

    def offers_key(self, path: KeyPath) -> bool:
        """Whether completion should offer a key that the schema allows."""
        return True

    def inlay_hints(self, start: int, end: int) -> Iterable[InlayHint]:
        """Labels that say what the entries between two offsets inherit."""
        return ()

    def refactorings(self, offset: int) -> Iterable[Fix]:
        """The code actions at an offset that need no finding."""
        return ()

    def edits_after_move(self, moved: Callable[[Path], Path]) -> Iterable[Edit]:
        """Edits that keep what this file inherits working once files move. They win over `Scope.name_after_move`."""
        return ()

    def graph(self) -> Graph:
        """What the `graph` command draws. Raises `Unavailable` for a kind of file that has no graph."""
        raise Unavailable(f"A {self.title} has no graph.")


class Unavailable(Exception):
    """A request that this file cannot answer. The message gives the user the reason."""


class InlayHint(NamedTuple):
    """A label to show after a span."""

    span: Span
    label: str


class Edge(NamedTuple):
    """An arrow between two nodes of a graph, by their names."""

    source: str
    target: str
    label: str = ""


@dataclass
class Graph:
    """Boxes and arrows. `nodes` maps each name to a second line for its box. `ends` are drawn as final."""

    nodes: dict[str, str] = field(default_factory=dict)
    edges: list[Edge] = field(default_factory=list)
    start: str | None = None
    ends: set[str] = field(default_factory=set)


def parse_error_finding(error: ParseError) -> Finding:
    """The usual finding for a parse error. A file past one of our limits may be valid, so it gets a warning."""
    severity = WARNING if error.rule == "limit-exceeded" else ERROR
    fixes: tuple[Fix, ...] = ()
    if error.is_stray_comma:
        fixes = (Fix("Remove the comma", (Edit(error.span, ""),)),)
    if error.missing_comma_at is not None:
        gap = error.span.source.span(error.missing_comma_at, error.missing_comma_at)
        fixes = (Fix("Add the comma", (Edit(gap, ","),)),)
    if error.repair is not None:
        fixes = (repair_fix(error.repair),)
    return Finding(error.rule, severity, error.span, error.message, fixes)


def require_no_parse_error(document: Document) -> None:
    """Raise `Unavailable` with a document's first parse error, if it has one."""
    if document.errors:
        error = explained_errors(document)[0]
        raise Unavailable(f"{error.span.path.name}:{error.span.line}: {error.message}")
