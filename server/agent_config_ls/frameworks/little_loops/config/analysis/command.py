"""The analysis of a project's command, in `.claude/commands/ll`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.symbols import Reference
from agent_config_ls.syntax.document import ParseError

from ..locate import config_in_use, root_of_command
from ..resolve.settings import ProjectSettings
from ..rules.findings import command_findings
from ..rules.placeholders import unreadable_command_finding
from ..scopes.references import placeholder_references
from .layer import ProjectAnalysis


class CommandAnalysis(ProjectAnalysis):
    """A command: plain text, in which only the `{{config.a.b}}` placeholders mean anything to us."""

    title = "little-loops command"

    def __init__(self, files: Files, path: Path) -> None:
        root = root_of_command(path)
        settings = ProjectSettings(files, root, config_in_use(files, root))
        super().__init__(settings, files.document(path, "text"))

    @cached_property
    def references(self) -> list[Reference]:
        return list(placeholder_references(self.settings, self.document))

    def findings(self) -> Iterator[Finding]:
        return command_findings(self.source, self.references)

    def finding_for_parse_error(self, error: ParseError) -> Finding:
        return unreadable_command_finding(error)
