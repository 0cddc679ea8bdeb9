"""What a comparison has found, with the effects of each cause gathered."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from agent_config_ls.model.findings import Finding
from agent_config_ls.syntax.tree import KeyPath

from .values import Place, Value

# `broken` and `repaired` say that a config cannot be loaded on one side, and `unknown` on either.
Status = Literal["changed", "added", "removed", "broken", "repaired", "unknown"]


class Effect(NamedTuple):
    """A config, or its agent, task or state of a `kind` and a `name`. A changed value has its `key` in there."""

    config: Path
    kind: str = ""
    name: str = ""
    key: KeyPath = ()
    is_secondary: bool = False


class Cause(NamedTuple):
    """What has happened: to a value, which is `old` and `new`, or else to what is defined at a `place`.

    `reason` says why a config cannot be loaded, or why a default differs.
    """

    status: Status
    old: Value | None = None
    new: Value | None = None
    place: Place | None = None
    reason: str = ""

    @property
    def is_at_revision(self) -> bool:
        """Whether `place` counts the lines of the old file, as it does for something that is gone."""
        if self.status == "changed":
            return self.place is not None and (self.new is None or self.new.origin is None)
        return self.status == "removed"

    @property
    def files(self) -> list[Path]:
        """The files that hold it, now or at the revision."""
        places = [self.place, *(value.origin for value in (self.old, self.new) if value is not None)]
        return [place.path for place in places if place is not None]


class Change(NamedTuple):
    """A cause with all its effects."""

    cause: Cause
    effects: list[Effect]


@dataclass
class Report:
    """How the working tree of a `repository` differs from a `revision`, which is the `commit`."""

    repository: Path
    revision: str
    commit: str
    changes: list[Change] = field(default_factory=list)
    new_findings: list[Finding] = field(default_factory=list)

    @property
    def has_differences(self) -> bool:
        """Whether anything is known to have changed."""
        return bool(self.new_findings) or any(change.cause.status != "unknown" for change in self.changes)

    def name_of(self, path: Path) -> str:
        """A path from the top of the repository, or in full if it lies outside."""
        if path.is_relative_to(self.repository):
            path = path.relative_to(self.repository)
        return path.as_posix()
