"""The scope of a skill's `directory`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from agent_config_ls.model.findings import Fix, NewFile
from agent_config_ls.model.new_paths import creatable_path
from agent_config_ls.model.path_scope import PathScope
from agent_config_ls.model.skill_files import SKILL_FILE
from agent_config_ls.model.symbols import Reference
from agent_config_ls.model.wording import code
from agent_config_ls.model.writing import block_lines


class SkillFolderScope(PathScope):
    """The folders that hold a SKILL.md."""

    kind = "skill directory"
    rule = "missing-skill-folder"
    consequence = "Loading the spec fails with a FileNotFoundError."

    def definition_path(self, path: Path) -> Path | None:
        if not self.files.is_file(path / SKILL_FILE):
            return None
        return path / SKILL_FILE

    def may_exist(self, name: str) -> bool:
        # An absolute path may be meant for another machine.
        if not PureWindowsPath(name).root:
            return False
        path = Path(name)
        return not path.root or not self.files.exists(path.parent)

    def describe_missing(self, name: str) -> str:
        if any(self.files.is_dir(base / name) for base in self.bases):
            return f"The directory {code(name)} has no {SKILL_FILE}."
        problem = f"There is no directory {code(name)}."
        if name.startswith("~") or "$" in name:
            problem += " `~` and variables are not expanded here."
        return problem

    def extra_fixes(self, reference: Reference) -> Iterator[Fix]:
        """A fix that creates the SKILL.md: in the folder if there is one, and otherwise beside the spec."""
        name = reference.name
        base = next((base for base in self.bases if self.files.is_dir(base / name)), self.bases[0])
        folder = creatable_path(self.files, base, name)
        if folder is None:
            return
        source = reference.scalar.source
        front_matter = block_lines({"name": folder.name, "description": "Say when to use this skill."}, source)
        lines = ["---", *front_matter, "---", "", "Write the skill's instructions here."]
        file = NewFile(folder / SKILL_FILE, "".join(line + source.newline for line in lines))
        yield Fix(f"Create {code(Path(name, SKILL_FILE).as_posix())}", new_files=(file,))
