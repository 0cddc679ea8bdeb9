"""The folders in which a spec's Python modules and skills are looked for."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.project_roots import folders_up_to_root, project_root
from agent_config_ls.model.skill_files import SKILL_FILE


class Project:
    """The project around a spec. `search_folders` are the spec's own and each above it, up to the project's `root`."""

    def __init__(self, files: Files, spec_path: Path) -> None:
        self.files = files
        self.spec_path = spec_path
        self.root = project_root(files, spec_path)
        self.search_folders = folders_up_to_root(files, spec_path)

    def skill_file(self, directory: str | None) -> Path | None:
        """The SKILL.md that a skill's `directory` leads to, or None if there is none."""
        if not directory:
            return None
        for folder in self.search_folders:
            path = self.files.real_path(folder / directory) / SKILL_FILE
            if self.files.is_file(path):
                return self.files.spelling(path)
        return None
