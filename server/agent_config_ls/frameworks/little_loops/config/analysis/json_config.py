"""The analysis of `ll-config.json`, wherever it lies."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.effective_parts import EffectiveParts
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.merging import only_keys
from agent_config_ls.model.project_roots import project_root
from agent_config_ls.model.symbols import Reference
from agent_config_ls.model.walk import is_project_file
from agent_config_ls.syntax.document import ParseError

from ..conventions import JSON_CONVENTIONS
from ..locate import config_in_use_for, root_of_config
from ..resolve.effective import effective_config
from ..resolve.settings import ProjectSettings
from ..rules.findings import json_findings, unread_json_findings
from ..rules.unread_config import downgraded_as_unread
from ..scopes.references import value_references
from .layer import LayerAnalysis


class JsonAnalysis(LayerAnalysis):
    """A JSON config. `settings` has this file as its base, whether or not little-loops reads it."""

    title = "little-loops config"
    conventions = JSON_CONVENTIONS

    def __init__(self, files: Files, path: Path) -> None:
        settings = ProjectSettings(files, root_of_config(files, path), path)
        super().__init__(settings, files.document(path, "json"))
        self.config_in_use = config_in_use_for(files, path)
        self.is_read = path == self.config_in_use
        self.rejects_bom = self.is_read

    @cached_property
    def settings_in_use(self) -> ProjectSettings:
        if self.is_read:
            return self.settings
        return ProjectSettings(self.files, self.settings.root, self.config_in_use)

    def effective_parts(self) -> EffectiveParts | None:
        if not self.is_read:
            return None
        effective = self.checked_effective(None)
        # A local file that git ignores is one person's, and must not hide what changes for the others.
        local = self.settings.local.document.source.path
        if self.files.is_file(local) and not is_project_file(self.files, project_root(self.files, local), local):
            effective = effective_config(self.settings.base, self.settings.schema, self.settings.root)
        return EffectiveParts(effective)

    def references_near(self, offset: int) -> list[Reference]:
        """The references in the section that has a string value at the offset, or none if no section has."""
        located = self.document.scalar_at(offset)
        if located is None or located.is_key or located.scalar.string is None:
            return []
        return value_references(self.settings, only_keys(self.root, located.path[0]))

    def findings(self) -> Iterator[Finding]:
        if self.is_read:
            return json_findings(self.settings, self.document, self.references)
        return unread_json_findings(self.settings, self.document, self.references, self.config_in_use)

    def finding_for_parse_error(self, error: ParseError) -> Finding:
        finding = super().finding_for_parse_error(error)
        if self.is_read:
            return finding
        return downgraded_as_unread(finding)
