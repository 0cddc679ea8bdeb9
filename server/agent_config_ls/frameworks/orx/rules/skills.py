"""Skills that do not load."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, Finding, Related
from agent_config_ls.model.skill_files import front_matter
from agent_config_ls.syntax.tree import Node

from ..catalog import LOADING_FAILS
from ..locate import Project
from .tools import mcp_findings


def skill_findings(project: Project, skill: Node) -> Iterator[Finding]:
    """The findings for a skill's `mcp`, and for a SKILL.md that does not name the skill."""
    yield from mcp_findings(skill.get("mcp"))

    directory = skill.get("directory")
    skill_file = project.skill_file(directory.string)
    if skill_file is None:
        return
    document = front_matter(project.files, skill_file)
    # Behind a byte order mark, orxhestra sees no front matter at all.
    if document is None or document.has_errors or document.source.has_bom:
        return
    if document.root.get("name").string is None:
        message = f"The front matter of this skill's SKILL.md has no `name`. {LOADING_FAILS} Add one there."
        related = (Related(document.source.first_line, "The front matter."),)
        yield Finding("missing-key", ERROR, directory.span, message, related=related)
