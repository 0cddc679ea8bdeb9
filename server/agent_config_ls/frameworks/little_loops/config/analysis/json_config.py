"""The analysis of `ll-config.json`, wherever it lies."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import WARNING, Finding
from agent_config_ls.model.symbols import Reference
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Entry, KeyPath, Node, ParseError

from ..locate import CONFIG_NAME, HOST_FOLDERS, OLD_FOLDER, STATE_FOLDER, config_in_use, root_of
from ..resolve.settings import ProjectSettings
from .layer import LayerAnalysis, ProjectAnalysis

_NOT_READ = "That does no harm while this file is not read."


class JsonAnalysis(LayerAnalysis):
    """A host's config is judged as it is when that host runs. One that is never read is judged as if it were moved."""

    title = "little-loops config"

    def __init__(self, files: Files, path: Path) -> None:
        root = root_of(path)
        super().__init__(ProjectSettings(files, root, path), files.document(path, "json"))
        self.config_in_use = path if path.parent.name in HOST_FOLDERS else config_in_use(files, root)
        self.is_read = self.rejects_bom = path == self.config_in_use

    def references_near(self, offset: int) -> list[Reference]:
        spot = self.document.scalar_at(offset)
        return self.references if spot and spot.scalar.string is not None and not spot.is_key else []

    def findings(self) -> Iterator[Finding]:
        if not self.is_read:
            yield self._unread()
        if self.root.is_written:
            yield from map(self._as_read, super().findings())

    def finding_for_parse_error(self, problem: ParseError) -> Finding:
        return self._as_read(super().finding_for_parse_error(problem))

    def spared(self, error: Finding) -> Finding:
        return error.downgraded(WARNING, "Only the override in `.ll/ll.local.md` prevents that here.")

    def require_parsable(self) -> None:
        self._in_use.require_readable()

    def effective(self, agent: str | None = None) -> Node:
        return ProjectAnalysis(self._in_use, self.document).effective(agent)

    def effective_entry(self, path: KeyPath) -> Entry | None:
        return self._in_use.entry(path)

    @cached_property
    def _in_use(self) -> ProjectSettings:
        return self.settings if self.is_read else ProjectSettings(self.files, self.settings.root, self.config_in_use)

    def _as_read(self, finding: Finding) -> Finding:
        return finding if self.is_read else finding.downgraded(WARNING, _NOT_READ)

    def _unread(self) -> Finding:
        wanted = f"{STATE_FOLDER}/{CONFIG_NAME}"
        if self.path.parent.name == OLD_FOLDER:
            fault = f"little-loops no longer reads its config from {code(OLD_FOLDER)}, and does not say so."
        else:
            fault = f"This file is not read: {code(wanted)} comes first, and the two are never merged."
        if self.config_in_use is None:
            advice = f"Move this file to {code(wanted)}."
        else:
            advice = f"Move what you need to {code(self.config_in_use.relative_to(self.settings.root).as_posix())}."
        return Finding("unread-config", WARNING, self.source.first_line, f"{fault} {advice}", is_local=True)
