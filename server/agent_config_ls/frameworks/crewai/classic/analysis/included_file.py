"""The analysis of YAML that the `include` setting gives to CrewAI, and that no crew class is known to read."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Unavailable
from agent_config_ls.model.effective_parts import EffectiveParts, NamedPart
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.merging import mapping_of
from agent_config_ls.model.pinned_releases import project_pin
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Entry, Node

from ...catalog.constants import AGENTS, REQUIRED_KEYS, TASKS, Section
from ...catalog.release import release_for
from ...catalog.schemas import file_schema
from ...shared.effective import release_sentence
from ..conventions import CONVENTIONS_BY_SECTION
from ..resolve.effective import with_defaults
from ..rules.findings import included_entry_findings


class IncludedAnalysis(Analysis):
    """Agents or tasks by their names. With no Python to go by, only their keys and the types of values are checked."""

    def __init__(self, files: Files, path: Path) -> None:
        document = files.document(path)
        self.release = release_for(project_pin(files, path.parent, "crewai"))
        self.section = _section_of(path, document.root)
        super().__init__(files, document, file_schema(self.section, self.release))
        self.title = f"CrewAI {self.section.kind}s file"
        self.conventions = CONVENTIONS_BY_SECTION[self.section]

    @property
    def assumption(self) -> str:
        return release_sentence(self.release)

    def findings(self) -> Iterator[Finding]:
        for entry in self.root.pairs():
            yield from included_entry_findings(self.release, self.section, entry)

    def effective(self, agent: str | None = None) -> Node:
        class_name = self.section.class_name
        entries = [
            Entry(entry.key, with_defaults(class_name, self.release, entry.value)) for entry in self.root.pairs()
        ]
        whole = mapping_of(entries)
        if agent is None:
            return whole
        if whole.entry(agent) is None:
            raise Unavailable(f"There is no {self.section.kind} {code(agent)}.")
        return whole.get(agent)

    def effective_parts(self) -> EffectiveParts:
        entries = self.checked_effective(None).pairs()
        kind = self.section.kind
        return EffectiveParts(
            named=[NamedPart(kind, str(entry.name), entry.key.span, entry.value) for entry in entries]
        )


def _section_of(path: Path, root: Node) -> Section:
    """Whether a file holds agents or tasks: by the required keys that its entries have more of, else by its name."""
    keys = [inner.name for entry in root.pairs() for inner in entry.value.pairs()]
    agent_keys = sum(key in REQUIRED_KEYS["Agent"] for key in keys)
    task_keys = sum(key in REQUIRED_KEYS["Task"] for key in keys)
    if task_keys > agent_keys or (task_keys == agent_keys and "task" in path.name.lower()):
        return TASKS
    return AGENTS
