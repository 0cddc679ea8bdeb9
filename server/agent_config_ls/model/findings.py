"""What is wrong with a file, and the edits that fix it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Node

from .changes import Change


class Severity(IntEnum):
    """How grave a finding is. The numbers are the protocol's, so a lower one is graver."""

    ERROR = 1  # The framework fails.
    WARNING = 2  # It warns, or silently does something else.
    INFO = 3  # Worth knowing.
    HINT = 4  # Harmless.


ERROR, WARNING, INFO, HINT = Severity


class Edit(NamedTuple):
    """New text for a span, and the `changes` to values that it means. An edit that has any other effect is refused."""

    span: Span
    text: str
    changes: tuple[Change, ...] = ()


@dataclass(frozen=True)
class LazyEdits:
    """Edits that `make` works out only when they are wanted, so that a keystroke does not pay for a large fix."""

    make: Callable[[], Iterable[Edit]]

    def __iter__(self) -> Iterator[Edit]:
        return iter(self.make())


class NewFile(NamedTuple):
    """A file to create. `text` may be a tree only in `Analysis.refactorings`, and is then written as YAML."""

    path: Path
    text: str | Node


@dataclass(frozen=True)
class Fix:
    """A change to offer, once `features/fixes.py` has checked it.

    One that `is_safe` cannot alter what the user meant, so `check --fix` applies it. `placeholders` are
    texts that it writes for the user to replace. The editor selects the first that it finds.
    """

    title: str
    edits: Iterable[Edit] = ()
    new_files: tuple[NewFile, ...] = ()
    is_safe: bool = False
    placeholders: tuple[str, ...] = ()


class Related(NamedTuple):
    """Another span that helps to understand a finding."""

    span: Span
    message: str


@dataclass(frozen=True)
class Finding:
    """One mistake, as the editor and `check` report it.

    `unknown_name` is the name that was not found. Listing it under `known-names` silences the finding.
    `is_local` says that the finding rests on its own lines alone, so that it is still true when
    another part of the file does not parse. `is_unnecessary` makes the editor fade the text.
    `names` are those that it is about and that its span does not show, such as missing keys. A baseline records them.
    One that `is_about_file` lies on the first of many places that would do, so a baseline records none.
    """

    rule: str
    severity: Severity
    span: Span
    message: str
    fixes: tuple[Fix, ...] = ()
    related: tuple[Related, ...] = ()
    unknown_name: str | None = None
    is_local: bool = False
    is_unnecessary: bool = False
    names: tuple[str, ...] = ()
    is_about_file: bool = False

    def downgraded(self, severity: Severity, reason: str) -> Finding:
        """This finding at a milder severity, with the reason added to its message. One that mild is unchanged."""
        if self.severity >= severity:
            return self
        return replace(self, severity=severity, message=f"{self.message} {reason}")


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text after edits that do not overlap."""
    pieces = []
    position = 0
    for edit in sorted(edits, key=lambda edit: (edit.span.start, edit.span.end)):
        pieces.append(text[position : edit.span.start])
        pieces.append(edit.text)
        position = edit.span.end
    pieces.append(text[position:])
    return "".join(pieces)
