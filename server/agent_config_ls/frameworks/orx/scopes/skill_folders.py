"""The scope of a skill's `directory`."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.path_scope import PathScope
from agent_config_ls.model.skill_files import SKILL_FILE
from agent_config_ls.model.wording import code


class SkillFolderScope(PathScope):
    """The folders that hold a SKILL.md."""

    kind = "skill folder"
    rule = "missing-skill-folder"
    consequence = "The composer raises a FileNotFoundError."

    def definition_path(self, path: Path) -> Path | None:
        if not self.files.is_file(path / SKILL_FILE):
            return None
        return path / SKILL_FILE

    def may_exist(self, name: str) -> bool:
        # An absolute path may be meant for another machine.
        return name.startswith("/") and not self.files.exists(Path(name).parent)

    def describe_missing(self, name: str) -> str:
        if any(self.files.is_dir(base / name) for base in self.bases):
            return f"The folder {code(name)} has no {SKILL_FILE}."
        problem = f"There is no folder {code(name)}."
        if name.startswith("~") or "$" in name:
            problem += " `~` and variables are not expanded here."
        return problem
