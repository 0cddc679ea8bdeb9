"""The analysis of `.ll/ll.local.md`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.effective_parts import EffectiveParts
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.symbols import Reference
from agent_config_ls.syntax.document import Document, ParseError
from agent_config_ls.syntax.source import Source

from ..conventions import LOCAL_CONVENTIONS
from ..locate import config_in_use, root_of_config
from ..resolve.front_matter import parse_front_matter
from ..resolve.settings import ProjectSettings
from ..rules.findings import local_findings
from ..rules.front_matter import unparsable_front_matter_finding
from ..scopes.references import override_references, value_references
from .layer import LayerAnalysis


class LocalAnalysis(LayerAnalysis):
    """The local file. Its document is the front matter alone."""

    title = "little-loops local file"
    conventions = LOCAL_CONVENTIONS

    def __init__(self, files: Files, path: Path) -> None:
        root = root_of_config(files, path)
        settings = ProjectSettings(files, root, config_in_use(files, root))
        super().__init__(settings, settings.local.document)

    @cached_property
    def references(self) -> list[Reference]:
        return [*value_references(self.settings, self.root), *override_references(self.settings, self.root)]

    def effective_parts(self) -> EffectiveParts:
        return EffectiveParts(self.checked_effective(None), is_secondary=True)

    def findings(self) -> Iterator[Finding]:
        return local_findings(self.settings, self.references)

    def finding_for_parse_error(self, error: ParseError) -> Finding:
        return unparsable_front_matter_finding(self.settings.local, error)

    def parse_edited(self, source: Source) -> Document:
        return parse_front_matter(self.files, source).document
