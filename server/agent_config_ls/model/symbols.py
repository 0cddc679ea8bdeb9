"""Names: what a file defines, what it refers to, and the scopes that join the two."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from agent_config_ls.syntax.source import Source, Span
from agent_config_ls.syntax.tree import ABSENT, Entry, Node, Scalar

from .description import Description
from .editing import change_to
from .findings import ERROR, Finding, Fix, Severity
from .wording import code, code_list, nearest


@dataclass(eq=False, slots=True)
class Symbol:
    """`span` is where the name is written: nowhere for a built-in, and the file's start for a file.

    `summary` is one cheap line for lists; `describe` gives the hover, and runs only on demand.
    `fixed` is the reason, if there is one, that the symbol cannot be renamed; `objection`, for one new name.
    """

    kind: str
    name: str
    span: Span = ABSENT.span
    describe: Callable[[], Description] | None = None
    summary: str = ""
    full_span: Span | None = None
    is_file: bool = False
    rename_refusal: str = ""
    new_name_refusal: Callable[[str], str | None] | None = None


def file_symbol(kind: str, name: str, path: Path, describe: Callable[[], Description] | None = None) -> Symbol:
    """A file or folder as a whole, which need not be read to be pointed at."""
    fixed = f"This {kind} is named by its file. Rename or move the file, and the references follow."
    return Symbol(kind, name, Source(path, "").first_line, describe, is_file=True, rename_refusal=fixed)


def key_symbol(kind: str, entry: Entry, describe: Callable[[], Description] | None = None) -> Symbol:
    """A name that is the key of a mapping."""
    summary = entry.value.get("description").string or ""
    return Symbol(kind, str(entry.name), entry.key.inner_span, describe, summary, entry.span)


@dataclass(eq=False, slots=True)
class Reference:
    """A string, or the `part` of one, that names something in a scope.

    A reference that `is_unchecked` draws no finding when it misses. One that `is_secondary` lies
    inside another, as an alias does in a URL, and serves only to find and rename its symbol.
    """

    scalar: Scalar
    scope: Scope
    part: tuple[int, int] | None = None
    is_unchecked: bool = False
    is_secondary: bool = False

    @property
    def name(self) -> str:
        text: str = self.scalar.value
        return text if self.part is None else text[self.part[0] : self.part[1]]

    @property
    def span(self) -> Span:
        return self.scalar.inner_span if self.part is None else self.scalar.span_of(*self.part)

    @property
    def target(self) -> Symbol | None:
        return self.scope.find(self.name)

    def change_to(self, name: str) -> Fix:
        return change_to(self.scalar, name, self.part)


class Scope:
    """Where a name is looked up. `consequence` says what the framework does when it is not there."""

    kind = "name"
    rule = ""
    severity: Severity = ERROR
    consequence = ""

    def candidates(self, typed: str) -> Iterable[Symbol]:
        """What could be written here, each named as it would be written. `typed` is the text so far."""
        return ()

    def find(self, name: str) -> Symbol | None:
        return next((symbol for symbol in self.candidates(name) if symbol.name == name), None)

    def may_exist(self, name: str) -> bool:
        """Whether code or an unreadable file may define the name, so that a miss is no mistake."""
        return False

    def check(self, reference: Reference) -> Finding | None:
        name = reference.name
        return None if self.find(name) is not None or self.may_exist(name) else self.unresolved_finding(reference)

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        names = [symbol.name for symbol in self.candidates(reference.name)]
        meant = nearest(reference.name, names)
        advice = f"Known: {code_list(names)}." if names and not meant else ""
        return self.make_finding(reference, f"There is no {self.kind} {code(reference.name)}.", meant, advice)

    def make_finding(self, reference: Reference, fault: str, meant: str | None = None, advice: str = "") -> Finding:
        """A miss in this scope's usual form. `meant` is the name that would work."""
        question = f"Did you mean {code(meant)}?" if meant else ""
        message = " ".join(filter(None, (fault, self.consequence, advice, question)))
        fixes = (*([reference.change_to(meant)] if meant else []), *self.extra_fixes(reference))
        span = reference.span if reference.name else reference.scalar.span
        return Finding(self.rule, self.severity, span, message, fixes, unknown_name=reference.name)

    def extra_fixes(self, reference: Reference) -> Iterable[Fix]:
        """Fixes for a miss other than another name, such as creating what is missing."""
        return ()

    def name_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> str | None:
        """The name to write once files have moved, if it must change. `moved` gives any path's new place."""
        return None

    def new_name_refusal(self, name: str) -> str | None:
        """Why a symbol of this scope cannot be renamed to `name`."""
        return f"The {self.kind} {code(name)} already exists." if self.find(name) else None


class KeyScope(Scope):
    """The keys of one mapping. `describe` gives the hover of an entry."""

    def __init__(
        self, kind: str, mapping: Node, consequence: str, describe: Callable[[Entry], Description] | None = None
    ) -> None:
        self.kind, self.rule, self.consequence = kind, f"unknown-{kind}", consequence
        self.mapping, self.describe = mapping, describe

    def symbol(self, entry: Entry) -> Symbol:
        describe = self.describe
        return key_symbol(self.kind, entry, describe and (lambda: describe(entry)))

    def candidates(self, typed: str) -> Iterable[Symbol]:
        return [self.symbol(entry) for entry in self.mapping.pairs() if type(entry.name) is str]

    def find(self, name: str) -> Symbol | None:
        entry = self.mapping.entry(name)
        return self.symbol(entry) if entry else None

    def check(self, reference: Reference) -> Finding | None:
        return None if self.mapping.entry(reference.name) else super().check(reference)


def unresolved_findings(references: Iterable[Reference]) -> Iterator[Finding]:
    for reference in references:
        if not (reference.is_unchecked or reference.is_secondary) and (found := reference.scope.check(reference)):
            yield found
