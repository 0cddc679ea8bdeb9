"""A key or a value with what the checks of slips need to know of it, and what they return."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.findings import ERROR, Finding, Fix
from agent_config_ls.model.schema import Schema
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import KeyPath

from ..written_text import WrittenText

_VALUE_RULES = ("wrong-type", "invalid-value")


@dataclass(frozen=True)
class Written(WrittenText):
    """A key or a single value, with the analysis of its file."""

    analysis: Analysis

    @property
    def key(self) -> str:
        """The nearest key at or above this."""
        return next((step for step in reversed(self.path) if isinstance(step, str)), "")

    @property
    def reach(self) -> Span:
        """The text in which a finding about this starts: from its key to its end."""
        start = self.scalar.start if self.entry is None else min(self.entry.key.start, self.scalar.start)
        return self.scalar.source.span(start, self.scalar.end)

    def schema_at(self, path: KeyPath) -> Schema | None:
        """The schema of the value at a path in the same file, or None if it has none."""
        if self.analysis.schema is None:
            return None
        return self.analysis.schema.at(path, self.analysis.root)

    def known_keys(self, path: KeyPath) -> dict[str, Schema]:
        """The keys that a mapping at a path in the same file takes by name."""
        schema = self.schema_at(path)
        mapping_schema = schema.of_type("object") if schema else None
        return mapping_schema.properties if mapping_schema else {}

    def is_rejected_by(self, finding: Finding) -> bool:
        """Whether a finding lies on this, and says that the framework does not know it or take it."""
        if finding.span.start > self.scalar.end or finding.span.end < self.scalar.start:
            return False
        return finding.severity is ERROR or finding.unknown_name is not None or finding.rule in _VALUE_RULES


class Slip(NamedTuple):
    """A slip, with sentences on its `problem`, its `consequence` and the `advice`.

    `explains` says whether one of the framework's findings comes of it. It is asked of those that start in
    `reach`, by default that of the slip's text. A slip with no `consequence` may be harmless, and is reported
    only together with such a finding.
    """

    rule: str
    span: Span
    problem: str
    consequence: str
    advice: str
    fixes: tuple[Fix, ...]
    explains: Callable[[Finding], bool]
    reach: Span | None = None
