"""The analysis of `.ll/ll.local.md`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import WARNING, Finding
from agent_config_ls.model.symbols import Reference
from agent_config_ls.model.violations import Violation
from agent_config_ls.syntax.tree import Mapping, ParseError, descendants

from ..locate import config_in_use, root_of
from ..resolve.settings import ProjectSettings
from ..rules.front_matter import early_end, fence_fault, indented_block, not_a_mapping, unparsable
from ..scopes.settings import OverriddenKey
from .layer import LayerAnalysis


class LocalAnalysis(LayerAnalysis):
    title = "little-loops local file"

    def __init__(self, files: Files, path: Path) -> None:
        root = root_of(path)
        settings = ProjectSettings(files, root, config_in_use(files, root))
        super().__init__(settings, settings.local.document)

    @cached_property
    def references(self) -> list[Reference]:
        base = self.settings.base
        keys = ((path, entry.key) for path, entry, _ in descendants(self.root) if entry and entry.key.string)
        overrides = (Reference(key, OverriddenKey(base, path), is_secondary=True) for path, key in keys)
        return [*super().references, *overrides]

    def findings(self) -> Iterator[Finding]:
        matter = self.settings.local
        if fault := fence_fault(matter, self.settings.schema):
            yield fault
            return
        cut = early_end(matter)
        if fault := cut or not_a_mapping(matter):
            yield fault
        if isinstance(self.root, Mapping) and not indented_block(matter):
            # A value that the dashes cut in two is not the user's own mistake.
            line = cut and cut.span.line
            yield from (
                found for found in super().findings() if found.span.path != self.path or found.span.line != line
            )

    def finding_for_violation(self, breach: Violation) -> Finding | None:
        is_deleted = breach.node.is_null and self.settings.merged.get(*breach.path) is not breach.node
        if is_deleted and breach.kind in ("wrong-type", "invalid-value"):
            return None
        return super().finding_for_violation(breach)

    def finding_for_parse_error(self, problem: ParseError) -> Finding:
        if problem.rule == "syntax-error":
            matter = self.settings.local
            return early_end(matter) or indented_block(matter) or unparsable(problem)
        finding = super().finding_for_parse_error(problem)
        # The loader passes over a file that it cannot open, and raises on one that it cannot decode.
        return finding if self.source.text else finding.downgraded(WARNING, "Its overrides are dropped.")

    def spared(self, error: Finding) -> Finding:
        return error.downgraded(WARNING, "That does no harm while this override is not applied.")
