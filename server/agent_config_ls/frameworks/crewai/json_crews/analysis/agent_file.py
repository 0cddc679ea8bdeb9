"""The analysis of a file under `agents/`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.analysis import Graph, Unavailable
from agent_config_ls.model.effective_parts import EffectiveParts
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Entry, KeyPath, Node

from ..conventions import AGENT_CONVENTIONS
from ..editor.graph import task_graph
from ..resolve.blocks import Agent
from ..resolve.crew import Crew
from ..resolve.effective import effective_block
from ..resolve.folder import CrewFolder
from ..resolve.project import crews_beside, crews_that_load, why_agent_is_unread
from ..rules.findings import agent_findings
from ..scopes.agents import agent_symbol
from ..scopes.references import agent_references
from .json_file import JsonFileAnalysis


def agent_analysis(files: Files, path: Path) -> AgentAnalysis | None:
    """The analysis of a JSON file, or None if it does not lie under `agents/` beside a crew."""
    crews = crews_beside(files, path)
    if not crews:
        return None
    return AgentAnalysis(Agent(CrewFolder(files, crews[0].folder.path), path), crews)


class AgentAnalysis(JsonFileAnalysis):
    """An agent, and the `crews` beside its folder, whether they load it or not."""

    title = "CrewAI agent file"
    conventions = AGENT_CONVENTIONS

    def __init__(self, agent: Agent, crews: list[Crew]) -> None:
        super().__init__(agent)
        self.agent = agent
        self.name = agent.folder.agent_name(agent.path)
        self.crews = crews

    @cached_property
    def users(self) -> list[Crew]:
        """The crews that load the agent."""
        return crews_that_load(self.agent, self.crews)

    @property
    def why_unread(self) -> str:
        return why_agent_is_unread(self.agent, self.crews)

    @cached_property
    def symbols(self) -> list[Symbol]:
        return [agent_symbol(self.agent.folder, self.name, self.path)]

    @cached_property
    def references(self) -> list[Reference]:
        return list(agent_references(self.agent, self.users or self.crews))

    def findings(self) -> Iterator[Finding]:
        return self.without_guesses(agent_findings(self.agent, self.crews))

    def effective(self, agent: str | None = None) -> Node:
        if agent not in (None, self.name):
            raise Unavailable(f"{code(self.path.name)} holds only the agent {code(self.name)}.")
        return effective_block(self.agent)

    def effective_parts(self) -> EffectiveParts:
        return EffectiveParts(self.checked_effective(None), is_secondary=True)

    def companions(self) -> list[Path]:
        return [crew.path for crew in self.users]

    def effective_entry(self, path: KeyPath) -> Entry | None:
        merged_path = path[1:] if path[:1] == ("settings",) else path
        # A value that `settings` replaces is lost whole, so what lies inside it stands only for itself.
        if len(merged_path) > 1:
            return super().effective_entry(path)
        return effective_block(self.agent).entry_at(merged_path)

    def graph(self) -> Graph:
        return task_graph(self.users)
