"""What the analyses of a crew file and of an agent file share."""

from __future__ import annotations

from agent_config_ls.model.analysis import Analysis

from ...catalog import changes
from ...shared.effective import release_sentence
from ..resolve.blocks import Agent
from ..resolve.crew import Crew


class JsonFileAnalysis(Analysis):
    """A file that holds one agent or one crew."""

    marks_lost_keys = True

    def __init__(self, block: Agent | Crew) -> None:
        super().__init__(block.folder.files, block.document, block.schema)
        self.release = block.release
        self.rejects_bom = not block.release.has(changes.BOM_IS_SKIPPED)

    @property
    def assumption(self) -> str:
        return release_sentence(self.release)
