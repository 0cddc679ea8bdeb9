"""SKILL.md, the file that makes a folder an agent skill."""

from __future__ import annotations

import re
from pathlib import Path

from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.parsing import parse_document

from .files import Files

SKILL_FILE = "SKILL.md"
_FRONT_MATTER = re.compile(r"---[ \t\r]*\n(.*?)\r?\n---\s*(?:\n|\Z)", re.S)


def front_matter(files: Files, skill_file: Path) -> Document | None:
    """The YAML block at the top of a skill's file, or None if there is no such block or file."""
    source = files.source(skill_file)
    if source is None:
        return None
    block = _FRONT_MATTER.match(source.text)
    if block is None:
        return None
    return parse_document(source, "yaml", block.start(1), block.end(1))
