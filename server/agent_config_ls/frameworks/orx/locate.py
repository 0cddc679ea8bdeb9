"""The folders in which a spec's Python modules and skills are looked for."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.paths import real_path
from agent_config_ls.model.skill_files import SKILL_FILE


class Project:
    """The project around a spec. `search_folders` are the spec's own and each above it, up to the project's `root`."""

    def __init__(self, files: Files, spec_path: Path) -> None:
        self.files = files
        self.root = files.project_root(spec_path)
        self.search_folders = tuple(folder for folder in spec_path.parents if folder.is_relative_to(self.root))

    def skill_file(self, directory: str | None) -> Path | None:
        """The SKILL.md that a skill's `directory` leads to, or None if there is none."""
        if not directory:
            return None
        for folder in self.search_folders:
            path = real_path(folder / directory) / SKILL_FILE
            if self.files.is_file(path):
                return path
        return None
