"""What is wrong with a file, and the edits that mend it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Node


class Severity(IntEnum):
    """The framework fails; it warns or silently does something else; worth knowing; harmless."""

    ERROR = 1
    WARNING = 2
    INFO = 3
    HINT = 4


ERROR, WARNING, INFO, HINT = Severity


class Edit(NamedTuple):
    span: Span
    text: str


class NewFile(NamedTuple):
    """A tree, which only `Analysis.actions` may give, is written as YAML with its origins."""

    path: Path
    text: str | Node


@dataclass(frozen=True)
class Fix:
    """`is_safe` marks a fix that cannot change what the user meant, which `check --fix` applies unasked."""

    title: str
    edits: tuple[Edit, ...] = ()
    new_files: tuple[NewFile, ...] = ()
    is_safe: bool = False


class Related(NamedTuple):
    span: Span
    message: str


@dataclass(frozen=True)
class Finding:
    """`subject` is the name that was not known, which the `known-names` setting may vouch for.

    `is_local` says that the finding rests on its own lines alone, so that it is still true when
    another part of the file does not parse.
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

    def downgraded(self, severity: Severity, reason: str) -> Finding:
        """The same finding about something that is not in use, with the reason that it does no harm yet."""
        if self.severity >= severity:
            return self
        return replace(self, severity=severity, message=f"{self.message} {reason}")


def apply_edits(text: str, edits: list[Edit]) -> str:
    pieces, position = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.span.start, edit.span.end)):
        pieces += [text[position : edit.span.start], edit.text]
        position = edit.span.end
    return "".join(pieces) + text[position:]
