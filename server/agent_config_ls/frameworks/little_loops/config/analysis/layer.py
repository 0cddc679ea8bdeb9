"""What the analyses of a project's config files have in common."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.model.walk import every_file
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import Entry, KeyPath, Node

from ..catalog.constants import COMMANDS_FOLDER, CONFIG_NAME, LOCAL_NAME, STATE_FOLDER
from ..catalog.keywords import current_spelling
from ..resolve.models import model_uses
from ..resolve.settings import ProjectSettings, require_no_agent
from ..scopes.references import value_references
from ..scopes.symbols import key_symbols_at, section_symbols


class ProjectAnalysis(Analysis):
    """A file that depends on a project's config. All of a project's files show the same effective config."""

    def __init__(self, settings: ProjectSettings, document: Document) -> None:
        super().__init__(settings.files, document)
        self.settings = settings

    @cached_property
    def settings_in_use(self) -> ProjectSettings:
        """The settings that little-loops runs with. They differ from `settings` for a file that it does not read."""
        return self.settings

    def require_parsable(self) -> None:
        self.settings_in_use.require_readable()

    def effective(self, agent: str | None = None) -> Node:
        require_no_agent(agent)
        return self.settings_in_use.effective


class LayerAnalysis(ProjectAnalysis):
    """A file that holds settings: the JSON config or the local file."""

    def __init__(self, settings: ProjectSettings, document: Document) -> None:
        super().__init__(settings, document)
        self.schema = settings.schema

    @cached_property
    def symbols(self) -> list[Symbol]:
        return section_symbols(self.root)

    def symbols_near(self, offset: int) -> list[Symbol]:
        return key_symbols_at(self.document, offset)

    @cached_property
    def references(self) -> list[Reference]:
        return value_references(self.settings, self.root)

    @cached_property
    def model_uses(self) -> list[ModelUse]:
        return list(model_uses(self.settings, self.root))

    def effective_entry(self, path: KeyPath) -> Entry | None:
        return self.settings_in_use.effective_entry(path)

    def companions(self) -> Iterator[Path]:
        root = self.settings.root
        yield root / STATE_FOLDER / CONFIG_NAME
        yield root / STATE_FOLDER / LOCAL_NAME
        yield from every_file(self.files, root.joinpath(*COMMANDS_FOLDER), (".md",))

    def offers_key(self, path: KeyPath) -> bool:
        """Whether the key is other than an old spelling."""
        return current_spelling(self.settings.schema.at(path, self.root)) is None
