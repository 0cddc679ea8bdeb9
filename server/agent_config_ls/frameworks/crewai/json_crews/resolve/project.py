"""Which JSON files are crews, and which crews an agent file lies beside."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.included_files import included_folder
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.json_comments import JSON_SUFFIXES

from ..locate import agents_folders_around, is_the_definition, looks_like_a_crew, may_be_a_crew, project_folder
from ..python.loaders import loads_in
from .blocks import Agent
from .crew import Crew
from .folder import CrewFolder


def is_crew(files: Files, path: Path) -> bool:
    """Whether a JSON file is a crew: something names it as one, or it looks like one."""
    return files.memo(_is_crew, path)


def crews_beside(files: Files, agent_file: Path) -> list[Crew]:
    """The crews beside the nearest `agents/` around a file that has any beside it. All of its files share them."""
    for folder in agents_folders_around(files, agent_file):
        crews = files.memo(_crews_in, folder.parent)
        if crews:
            return crews
    return []


def crews_that_load(agent: Agent, crews: list[Crew]) -> list[Crew]:
    """Those of `crews` that load an agent's file."""
    return [crew for crew in crews if crew.names_for(agent.path)]


def why_agent_is_unread(agent: Agent, crews: list[Crew]) -> str:
    """A sentence on why CrewAI never reads an agent file that lies beside `crews`, or an empty string if it may."""
    folder = agent.folder
    name = folder.agent_name(agent.path)
    users = crews_that_load(agent, crews)
    if users:
        return min((crew.why_unread for crew in users), key=len)
    if agent.path in folder.loads.agents:
        return ""
    if folder.agent_file(name) != agent.path:
        return f"CrewAI reads {code(agent.path.stem + '.jsonc')} in place of this file."
    if any(crew.document.has_errors for crew in crews):
        return ""
    return f"No crew has {code(name)} in `agents`, so CrewAI never reads this file."


def _is_crew(files: Files, path: Path) -> bool:
    is_included = included_folder(files, path, "crewai") is not None
    if not may_be_a_crew(files, path):
        # A pattern for a crew's folder matches its agent files too.
        return is_included and not agents_folders_around(files, path)
    if is_included or is_the_definition(files, path) or looks_like_a_crew(files, path):
        return True
    return path in loads_in(files, project_folder(files, path.parent)).crews


def _crews_in(files: Files, path: Path) -> list[Crew]:
    folder = CrewFolder(files, path)
    paths = [path / name for name in files.listing(path).files if name.endswith(JSON_SUFFIXES)]
    return [Crew(folder, crew_path) for crew_path in paths if is_crew(files, crew_path)]
