"""Names: what a file defines, what it refers to, and the scopes that join the two."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from agent_config_ls.syntax.source import Source, Span
from agent_config_ls.syntax.tree import ABSENT, Entry, Node, Scalar

from .description import Description
from .editing import change_to, set_text
from .findings import ERROR, Edit, Finding, Fix, Severity
from .node_cache import cached_on
from .typos import KnownNames
from .wording import code, sentences


@dataclass(eq=False, slots=True)
class Symbol:
    """Something that has a name, such as an agent or a file."""

    kind: str
    name: str
    # Where the name is written: in no source for a built-in, and at the file's start for a file.
    span: Span = ABSENT.span
    # Returns the hover. It runs only on demand.
    describe: Callable[[], Description] | None = None
    # One line for lists, which is cheap to compute.
    summary: str = ""
    # The span of all the definition, for the outline.
    full_span: Span | None = None
    is_file: bool = False
    # Whether this is the name of a Python function, class or variable, whose uses in Python a rename changes too.
    is_python_name: bool = False
    # Why the symbol cannot be renamed at all, if it cannot.
    rename_refusal: str = ""
    # Returns why the symbol cannot take a certain new name, or None if it can.
    new_name_refusal: Callable[[str], str | None] | None = None
    # For a file that is renamed with its name: returns the path that goes with a new name.
    path_for_name: Callable[[str], Path] | None = None


def file_symbol(kind: str, name: str, path: Path, describe: Callable[[], Description] | None = None) -> Symbol:
    """The symbol for a file or folder. It does not read the file."""
    refusal = f"This {kind} is named by its file. Rename or move the file, and the references follow."
    return Symbol(kind, name, Source(path, "").first_line, describe, is_file=True, rename_refusal=refusal)


def key_symbol(kind: str, entry: Entry, describe: Callable[[], Description] | None = None) -> Symbol:
    """The symbol for a name that is the key of a mapping."""
    summary = entry.value.get("description").string or ""
    return Symbol(kind, str(entry.name), entry.key.inner_span, describe, summary, entry.span)


@dataclass(eq=False, slots=True)
class Reference:
    """A string, or the `part` of its value between two indexes, that names something in a scope.

    A reference that `is_unchecked` gets no finding if it does not resolve. One that `is_secondary` lies
    inside another, as an alias does in a URL, and serves only to find and rename its symbol. One that
    `has_own_name` leads to a symbol of another name, so that renaming either leaves the other alone.
    """

    scalar: Scalar
    scope: Scope
    part: tuple[int, int] | None = None
    is_unchecked: bool = False
    is_secondary: bool = False
    has_own_name: bool = False

    @property
    def name(self) -> str:
        """The name that is looked up."""
        text: str = self.scalar.value
        if self.part is None:
            return text
        start, end = self.part
        return text[start:end]

    @property
    def span(self) -> Span:
        """Where the name is written, without quotes."""
        if self.part is None:
            return self.scalar.inner_span
        return self.scalar.span_of(*self.part)

    @property
    def target(self) -> Symbol | None:
        """The symbol that the name stands for, or None if it does not resolve."""
        return self.scope.find(self.name)

    def change_to(self, name: str) -> Fix:
        """A fix that writes another name here."""
        return change_to(self.scalar, name, self.part)


class Scope:
    """Where one kind of name is looked up. A subclass sets the attributes and overrides at least `candidates`."""

    # What messages call such a name.
    kind = "name"
    # The rule and severity for a name that is not there, and a sentence on what the framework then does.
    rule = ""
    severity: Severity = ERROR
    consequence = ""

    def candidates(self, typed: str) -> Iterable[Symbol]:
        """The symbols that could be written here, each named as it would be written. `typed` is the text so far."""
        return ()

    @cached_property
    def known_names(self) -> KnownNames:
        """The names to suggest for an unknown one. Scopes that are made many times should share theirs."""
        return KnownNames(symbol.name for symbol in self.candidates(""))

    @property
    def unusable_names(self) -> tuple[str, ...]:
        """Those of the `known_names` that would not do here, such as a file's own as its parent."""
        return ()

    def find(self, name: str) -> Symbol | None:
        """The symbol of a name, or None if there is none."""
        for symbol in self.candidates(name):
            if symbol.name == name:
                return symbol
        return None

    def may_exist(self, name: str) -> bool:
        """Whether code or an unreadable file may define a name that `find` cannot see, so that it gets no finding."""
        return False

    def check(self, reference: Reference) -> Finding | None:
        """The finding for a reference, or None if there is nothing wrong with it."""
        name = reference.name
        if self.find(name) is not None or self.may_exist(name):
            return None
        return self.unresolved_finding(reference)

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        """The finding for a name that is not there, with the nearest name or else the known ones."""
        suggestion = self.known_names.nearest(reference.name, self.unusable_names)
        advice = ""
        if not suggestion:
            advice = self.known_names.sentence(self.unusable_names)
        return self.make_finding(reference, f"There is no {self.kind} {code(reference.name)}.", suggestion, advice)

    def make_finding(
        self, reference: Reference, problem: str, suggestion: str | None = None, advice: str = ""
    ) -> Finding:
        """A finding under this scope's rule. `suggestion` is a name that would work, which a fix then offers."""
        message = sentences(problem, self.consequence, advice)
        fixes = []
        if suggestion:
            message = sentences(message, f"Did you mean {code(suggestion)}?")
            fixes.append(reference.change_to(suggestion))
        fixes += self.extra_fixes(reference)
        # An empty name has only its quotes to underline.
        span = reference.span if reference.name else reference.scalar.span
        return Finding(self.rule, self.severity, span, message, tuple(fixes), unknown_name=reference.name)

    def extra_fixes(self, reference: Reference) -> Iterable[Fix]:
        """Fixes for an unresolved name other than changing it, such as creating what is missing."""
        return ()

    def name_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> str | None:
        """The name to write once files have moved, or None to leave it. `moved` returns any path's new location."""
        return None

    def edit_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> Edit | None:
        """The edit that writes `name_after_move`. Either raises `Unavailable` if no name would work any more."""
        name = self.name_after_move(reference, moved)
        if name is None or name == reference.name:
            return None
        return set_text(reference.scalar, name, reference.part)

    def renamed_part(self, reference: Reference) -> Reference:
        """The part of a reference that a rename changes, as a reference to where that part is defined.

        In a key that is made of a file's path and a name, it is the name.
        """
        return reference

    def edit_for_rename(self, reference: Reference, name: str) -> Edit | None:
        """The edit that gives a reference a new name, or None if that only takes the place of the old one."""
        return None

    def new_name_refusal(self, name: str) -> str | None:
        """Why a symbol of this scope cannot be renamed to `name`, or None if it can."""
        if self.find(name):
            return f"The {self.kind} {code(name)} already exists."
        return None


class FoundScope(Scope):
    """The scope of a reference whose symbol is known."""

    def __init__(self, symbol: Symbol) -> None:
        self.symbol = symbol

    def find(self, name: str) -> Symbol:
        return self.symbol

    def new_name_refusal(self, name: str) -> str | None:
        return None


class KeyScope(Scope):
    """The keys of one mapping. `describe` returns the hover of an entry."""

    def __init__(
        self, kind: str, rule: str, consequence: str, mapping: Node, describe: Callable[[Entry], Description]
    ) -> None:
        self.kind = kind
        self.rule = rule
        self.consequence = consequence
        self.mapping = mapping
        self.describe = describe

    def symbol(self, entry: Entry) -> Symbol:
        """The symbol for one of the mapping's entries."""
        return key_symbol(self.kind, entry, partial(self.describe, entry))

    def candidates(self, typed: str) -> Iterable[Symbol]:
        return [self.symbol(entry) for entry in self.mapping.pairs() if type(entry.name) is str]

    @cached_property
    def known_names(self) -> KnownNames:
        return cached_on(self.mapping, _key_names)

    def find(self, name: str) -> Symbol | None:
        entry = self.mapping.entry(name)
        if entry is None:
            return None
        return self.symbol(entry)

    def check(self, reference: Reference) -> Finding | None:
        # Most names are there, and this builds no symbol for them.
        if self.mapping.entry(reference.name):
            return None
        return super().check(reference)


def unresolved_findings(references: Iterable[Reference]) -> Iterator[Finding]:
    """What each reference's scope finds wrong with it, leaving out the unchecked and the secondary ones."""
    for reference in references:
        if reference.is_unchecked or reference.is_secondary:
            continue
        finding = reference.scope.check(reference)
        if finding is not None:
            yield finding


def _key_names(mapping: Node) -> KnownNames:
    return KnownNames(entry.name for entry in mapping.pairs() if type(entry.name) is str)
