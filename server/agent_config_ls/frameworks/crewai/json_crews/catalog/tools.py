"""The tools of the package `crewai_tools`. `scripts/sync_crewai_tools.py` writes their table."""

from __future__ import annotations

import json
from functools import cache
from importlib import resources
from typing import NamedTuple

from packaging.version import Version

PACKAGE = "crewai_tools"


class ShippedTools(NamedTuple):
    """What one release has: each tool class with the arguments that it needs, and the names that are no tool."""

    release: Version
    tools: dict[str, list[str]]
    modules: list[str]
    other_exports: list[str]

    def export_for(self, written: str) -> str | None:
        """The name in the package that a bare tool name leads to, which may be a module's. None if there is none."""
        in_pascal_case = "".join(word.capitalize() for word in written.split("_"))
        spellings = [written, f"{in_pascal_case}Tool"]
        if not written.endswith("Tool"):
            spellings.insert(1, f"{written}Tool")
        for name in spellings:
            if name in self.tools or name in self.modules or name in self.other_exports:
                return name
        return None


@cache
def shipped_tools() -> ShippedTools:
    """The content of `tools.json`."""
    table = json.loads(resources.files(__package__).joinpath("tools.json").read_bytes())
    return ShippedTools(Version(table["release"]), table["tools"], table["modules"], table["other_exports"])
