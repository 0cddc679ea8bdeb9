"""What the JSON config and the local file have in common."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.findings import ERROR, Finding
from agent_config_ls.model.symbols import Reference, Symbol, unresolved_findings
from agent_config_ls.model.violations import Violation
from agent_config_ls.syntax.tree import Document, Entry, KeyPath, Mapping, Node

from ..resolve.settings import ProjectSettings, setting_symbol
from ..rules.features import across_keys
from ..rules.schema_violations import raises, verdict
from ..scopes.references import extension_names, input_paths, malformed_extensions


class ProjectAnalysis(Analysis):
    """Any of a project's files shows the same effective config."""

    def __init__(self, settings: ProjectSettings, document: Document) -> None:
        super().__init__(settings.files, document)
        self.settings = settings

    def require_parsable(self) -> None:
        self.settings.require_readable()

    def effective(self, agent: str | None = None) -> Node:
        if agent is not None:
            raise Unavailable("A little-loops config has no agents.")
        return self.settings.effective


class LayerAnalysis(ProjectAnalysis):
    def __init__(self, settings: ProjectSettings, document: Document) -> None:
        super().__init__(settings, document)
        self.schema = settings.schema

    @cached_property
    def symbols(self) -> list[Symbol]:
        return [setting_symbol(str(entry.name), entry) for entry in self.root.pairs()]

    def symbols_near(self, offset: int) -> list[Symbol]:
        """Placeholders may name any key, though only the sections are worth an outline."""
        spot = self.document.scalar_at(offset)
        return [setting_symbol(str(spot.scalar.value), spot.entry)] if spot and spot.is_key else []

    @cached_property
    def references(self) -> list[Reference]:
        return [*input_paths(self.settings, self.root), *extension_names(self.settings, self.root)]

    def findings(self) -> Iterator[Finding]:
        yield from self.schema_findings(self.root, self.settings.schema)
        yield from malformed_extensions(self.root)
        yield from unresolved_findings(self.references)
        if not self.settings.is_base_broken:
            yield from across_keys(self.settings)

    def finding_for_violation(self, breach: Violation) -> Finding | None:
        """The loader checks only the merged config, so what one file lacks or spoils, the other may mend."""
        in_effect = self.settings.merged.get(*breach.path)
        if breach.kind == "missing-key" and isinstance(breach.parent, Mapping) and in_effect.entry(breach.detail):
            return None
        finding = verdict(breach, self.settings.merged)
        if finding.severity == ERROR and not _still_raises(breach, in_effect):
            return self.spared(finding)
        return finding

    def spared(self, error: Finding) -> Finding:
        """The finding for a value that would make the loader raise if it were the one in effect."""
        raise NotImplementedError

    def effective_entry(self, path: KeyPath) -> Entry | None:
        return self.settings.entry(path)

    def offers_key(self, path: KeyPath) -> bool:
        schema = self.settings.schema.at(path, self.root)
        return not (schema and "x-renamed" in schema.raw)


def _still_raises(breach: Violation, in_effect: Node) -> bool:
    """A mapping lives on in the merged one. Any other value is either in effect or gone."""
    if isinstance(breach.node, Mapping) and isinstance(in_effect, Mapping):
        return raises(breach._replace(node=in_effect))
    return breach.node is in_effect
