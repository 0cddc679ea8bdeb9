"""The folder of a crew file, from which agents, custom tools and Python references are found."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.pinned_releases import project_pin
from agent_config_ls.model.python_values import ValueResolver
from agent_config_ls.model.walk import every_file

from ...catalog.release import Release, release_for
from ..catalog.constants import AGENT_SUFFIXES, TOOLS_FOLDER
from ..catalog.tools import PACKAGE
from ..locate import AGENTS_FOLDER, project_folder
from ..python.loaders import Loads, loads_in
from ..python.tool_classes import ToolFile, read_tool_file


class CrewFolder:
    """The folder at `path`, which several crews may share."""

    def __init__(self, files: Files, path: Path) -> None:
        self.files = files
        self.path = path
        self.agents_path = files.spelling(path / AGENTS_FOLDER)
        self.tools_path = files.spelling(path / TOOLS_FOLDER)
        self.resolver = ValueResolver(files, ("crewai", PACKAGE, "pydantic"))
        self._agent_files: dict[str, Path | None] = {}
        self._tool_files: dict[Path, ToolFile] = {}

    @cached_property
    def release(self) -> Release:
        """The CrewAI release that the project uses."""
        return release_for(project_pin(self.files, self.path, "crewai"))

    @cached_property
    def project(self) -> Path:
        """The folder in which `crewai run` is called."""
        return project_folder(self.files, self.path)

    @property
    def import_roots(self) -> tuple[Path, ...]:
        """Where the module of a `module:Class` tool may lie, if it is the project's own."""
        return tuple(dict.fromkeys((self.project, self.project / "src", self.path)))

    @property
    def loads(self) -> Loads:
        """What the project's Python loads."""
        return loads_in(self.files, self.project)

    @cached_property
    def agent_names(self) -> list[str]:
        """The name of each agent that has a file."""
        names = [self.agent_name(path) for path in every_file(self.files, self.agents_path, AGENT_SUFFIXES)]
        return list(dict.fromkeys(names))

    @cached_property
    def tool_stems(self) -> list[str]:
        """The names that may follow `custom:`."""
        stems = [name.removesuffix(".py") for name in self.files.listing(self.tools_path).files if name.endswith(".py")]
        return [stem for stem in stems if stem.isidentifier() and not stem.startswith("__")]

    def agent_name(self, path: Path) -> str:
        """What a crew calls a file under `agents/`."""
        return path.relative_to(self.agents_path).with_suffix("").as_posix()

    def agent_file(self, name: str) -> Path | None:
        """The file that is read for an agent's name, or None if there is none."""
        if name not in self._agent_files:
            paths = (self.agents_path / f"{name}{suffix}" for suffix in AGENT_SUFFIXES)
            existing = (self.files.canonical(path) for path in paths if name and self.files.is_file(path))
            self._agent_files[name] = next(existing, None)
        return self._agent_files[name]

    def tool_path(self, stem: str) -> Path | None:
        """The file of the tool `custom:STEM`, or None if there is none or the stem is not allowed."""
        path = self.tools_path / f"{stem}.py"
        if stem.isascii() and stem.isidentifier() and self.files.is_file(path):
            return self.files.canonical(path)
        return None

    def tool_file(self, path: Path) -> ToolFile:
        """The tool classes of a file in `tools/`."""
        if path not in self._tool_files:
            self._tool_files[path] = read_tool_file(self.resolver, path)
        return self._tool_files[path]
