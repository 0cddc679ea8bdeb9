"""The scope of the names in an agent's `skills`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from agent_config_ls.model.findings import WARNING, Finding
from agent_config_ls.model.project_roots import folders_up_to_root
from agent_config_ls.model.skill_files import SKILL_FILE, front_matter
from agent_config_ls.model.symbols import Reference, Scope, Symbol, file_symbol
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import ABSENT, Node

from ..resolve.resources import ResourceIndex


class SkillScope(Scope):
    """The local skills of the root packages, of the project and of the user's home folder."""

    kind = "skill"
    rule = "unknown-skill"
    severity = WARNING
    consequence = "LLLM looks in `.agents/skills` and `.claude/skills`, then warns and skips it."

    def __init__(self, resources: ResourceIndex) -> None:
        self.files = resources.files
        folders = [registry.root.folder for registry in resources.registries]
        folders += folders_up_to_root(self.files, resources.root.folder / "lllm.toml")
        folders.append(Path.home())
        self.search_roots = list(dict.fromkeys(folders))

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for search_root in self.search_roots:
            yield from self._skills_in(search_root / ".agents" / "skills")
            yield from self._skills_in(search_root / ".claude" / "skills")

    def may_exist(self, name: str) -> bool:
        """Whether a name is the id of a hosted skill or a URL, neither of which can be checked."""
        return name.startswith(("skill_", "http://", "https://"))

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        if reference.name == "*":
            advice = 'For every skill, write `skills: "*"`.'
            return self.make_finding(reference, "In a list, `*` is just a name.", advice=advice)
        for skill in self.candidates(reference.name):
            if skill.span.path.parent.name == reference.name:
                problem = (
                    f"A skill is named by the `name` in its {SKILL_FILE}, not by its folder {code(reference.name)}."
                )
                return self.make_finding(reference, problem, skill.name)
        return super().unresolved_finding(reference)

    def _skills_in(self, folder: Path) -> Iterator[Symbol]:
        listing = self.files.listing(folder)
        for name in (*listing.folders, *listing.links):
            skill_file = folder / name / SKILL_FILE
            if self.files.is_file(skill_file):
                yield self._symbol(self.files.spelling(skill_file))

    def _symbol(self, skill_file: Path) -> Symbol:
        metadata = self._metadata(skill_file)
        name = metadata.get("name").string or skill_file.parent.name
        return replace(
            file_symbol("skill", name, skill_file),
            summary=metadata.get("description").string or "",
            rename_refusal=f"A skill is named in its {SKILL_FILE}, which other tools read too.",
        )

    def _metadata(self, skill_file: Path) -> Node:
        """A skill's front matter, or `ABSENT` if it has none that parses."""
        document = front_matter(self.files, skill_file)
        if document is None or document.has_errors:
            return ABSENT
        return document.root
