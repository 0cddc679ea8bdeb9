"""What the analyses of a crew file and of an agent file share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.syntax.json_comments import without_comments

from ...catalog import changes
from ...shared.effective import release_sentence
from ...shared.models import model_uses_in
from ..resolve.blocks import Agent
from ..resolve.crew import Crew


class JsonFileAnalysis(Analysis):
    """A file that holds one agent or one crew."""

    marks_lost_keys = True

    def __init__(self, block: Agent | Crew) -> None:
        super().__init__(block.folder.files, block.document, block.schema)
        self.block = block
        self.release = block.release
        self.rejects_bom = not block.release.has(changes.BOM_IS_SKIPPED)

    @property
    def assumption(self) -> str:
        return release_sentence(self.release)

    @cached_property
    def model_uses(self) -> list[ModelUse]:
        return list(model_uses_in(self.release, self.block.values))

    def without_guesses(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        """The findings, but for those in the part of a broken file where we had to guess what is a key of what."""
        certain_end = self._end_of_certain_text()
        return (finding for finding in findings if finding.span.end <= certain_end)

    def _end_of_certain_text(self) -> int:
        text = self.source.text
        if not self.document.errors:
            return len(text)
        error = self.document.errors[0]
        if error.is_stray_comma or error.missing_comma_at is not None:
            return len(text)
        # An error at the very end may come of a bracket that was left open anywhere.
        if not without_comments(text)[error.span.end :].strip():
            return 0
        return self.source.line_start(error.span.start)
