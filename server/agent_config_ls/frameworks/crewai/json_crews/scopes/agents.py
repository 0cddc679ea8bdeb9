"""The scopes for the names of agents, each of which is a file under `agents/`."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from agent_config_ls.model.additions import add_items
from agent_config_ls.model.description import Description
from agent_config_ls.model.findings import Finding, Fix, LazyEdits, NewFile
from agent_config_ls.model.placeholders import TEXT_PLACEHOLDER
from agent_config_ls.model.python_imports import modules_mentioning
from agent_config_ls.model.symbols import Reference, Scope, Symbol, file_symbol
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Sequence

from ...catalog.constants import REQUIRED_KEYS
from ..catalog.constants import AGENT_SUFFIXES, DOES_NOT_LOAD
from ..locate import AGENTS_FOLDER
from ..resolve.blocks import Agent
from ..resolve.crew import Crew
from ..resolve.folder import CrewFolder
from .hovers import describe_block

# A path that stays inside `agents/`, and that every system allows.
_FILE_NAME = re.compile(r"\w(?:[\w .-]*\w)?(?:/\w(?:[\w .-]*\w)?)*")


class AgentFileScope(Scope):
    """The names that `agents` and `manager_agent` take: those of all agent files."""

    kind = "agent"
    rule = "unknown-agent"
    consequence = DOES_NOT_LOAD

    def __init__(self, crew: Crew) -> None:
        self.crew = crew
        self.folder = crew.folder

    def candidates(self, typed: str) -> Iterator[Symbol]:
        yield from self._symbols_with_roles(self.folder.agent_names)

    def find(self, name: str) -> Symbol | None:
        path = self.folder.agent_file(name)
        if path is None:
            return None
        return agent_symbol(self.folder, name, path)

    def may_exist(self, name: str) -> bool:
        return self.folder.loads.moves_agents

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        name = reference.name
        stem = name.removeprefix(f"{AGENTS_FOLDER}/").removesuffix(".jsonc").removesuffix(".json")
        problem = f"There is no agent file {code(f'{AGENTS_FOLDER}/{name}.jsonc')}, nor a `.json`."
        if self.folder.agent_file(stem):
            return self.make_finding(reference, f"{problem} Leave out the folder and the suffix.", stem)
        suggestion = self.known_names.nearest(name)
        return self.make_finding(reference, problem, suggestion, "" if suggestion else self.known_names.sentence())

    def extra_fixes(self, reference: Reference) -> Iterable[Fix]:
        return self._creation(reference.name, is_to_be_listed=False)

    def name_after_move(self, reference: Reference, moved: Callable[[Path], Path]) -> str | None:
        path = self.folder.agent_file(reference.name)
        if path is None:
            return None
        new_path = moved(path)
        new_agents_path = moved(self.crew.path).parent / AGENTS_FOLDER
        if new_path == path or new_path.suffix not in AGENT_SUFFIXES or not new_path.is_relative_to(new_agents_path):
            return None
        return new_path.relative_to(new_agents_path).with_suffix("").as_posix()

    def _symbols_with_roles(self, names: Iterable[str]) -> Iterator[Symbol]:
        for name in names:
            agent = self.crew.agent(name)
            role = "" if agent is None else agent.values.get("role").string
            yield Symbol(self.kind, name, summary=role or "")

    def _creation(self, name: str, is_to_be_listed: bool) -> list[Fix]:
        """A fix that creates an agent's file, or none if the name cannot be a file's."""
        if not _FILE_NAME.fullmatch(name) or name.endswith(AGENT_SUFFIXES):
            return []
        relative = f"{AGENTS_FOLDER}/{name}{self.crew.path.suffix}"
        text = json.dumps(dict.fromkeys(REQUIRED_KEYS["Agent"], TEXT_PLACEHOLDER), indent=2) + "\n"
        new_file = NewFile(self.folder.path / relative, text.replace("\n", self.crew.node.source.newline))
        edits = self._listing(name) if is_to_be_listed else ()
        if edits is None:
            return []
        return [Fix(f"Create {code(relative)}", edits, (new_file,), placeholders=(TEXT_PLACEHOLDER,))]

    def _listing(self, name: str) -> LazyEdits | None:
        """The edit that adds a name to `agents`, or None if that is no list."""
        agents = self.crew.node.get("agents")
        if not isinstance(agents, Sequence):
            return None
        return LazyEdits(lambda: [add_items(agents, [name])])


class LoadedAgentScope(AgentFileScope):
    """The names that a task's `agent` takes: those in `agents`, and the manager's. Any agent file is still found."""

    def candidates(self, typed: str) -> Iterator[Symbol]:
        yield from self._symbols_with_roles(self.crew.listed_names)
        if self.crew.manager_name:
            yield from self._symbols_with_roles([self.crew.manager_name])

    def check(self, reference: Reference) -> Finding | None:
        name = reference.name
        # A missing `agents`, and a misspelling in it, have findings of their own.
        if self.crew.loads(name) or not self.crew.listed_names:
            return None
        suggestion = self.known_names.nearest(name)
        if self.folder.agent_file(name) is None:
            suggestion = suggestion or self._name_with_role(name)
            advice = "" if suggestion else self.known_names.sentence()
            return self.make_finding(reference, f"The crew has no agent {code(name)}.", suggestion, advice)
        if suggestion and self.folder.agent_file(suggestion) is None:
            return None
        return self.make_finding(reference, f"{code(name)} has a file, but is not in `agents`.", advice="Add it there.")

    def extra_fixes(self, reference: Reference) -> Iterable[Fix]:
        name = reference.name
        if self.folder.agent_file(name) is None:
            return self._creation(name, is_to_be_listed=True)
        return [Fix(f"Add {code(name)} to `agents`", self._listing(name) or ())]

    def _name_with_role(self, role: str) -> str | None:
        agents = self.crew.listed_agents.items()
        return next((name for name, agent in agents if agent.values.get("role").string == role), None)


def agent_symbol(folder: CrewFolder, name: str, path: Path) -> Symbol:
    """The symbol for an agent file, which is renamed with its name."""
    symbol = file_symbol("agent", name, path, partial(_describe_agent, folder, path))
    symbol.rename_refusal = ""
    symbol.new_name_refusal = partial(_new_name_refusal, folder, path)
    symbol.path_for_name = lambda new_name: folder.agents_path / f"{new_name}{path.suffix}"
    return symbol


def _describe_agent(folder: CrewFolder, path: Path) -> Description:
    return describe_block(Agent(folder, path))


def _new_name_refusal(folder: CrewFolder, path: Path, name: str) -> str | None:
    if not _FILE_NAME.fullmatch(name):
        return f"An agent is named by its file, which cannot be called {code(name)}."
    if folder.agent_file(name) is not None:
        return f"The agent {code(name)} already exists."
    for module in modules_mentioning(folder.files, folder.project, path.name):
        return (
            f"{code(module.source.path.name)} names the file {code(path.name)}, and would lose it. Rename it by hand."
        )
    return None
