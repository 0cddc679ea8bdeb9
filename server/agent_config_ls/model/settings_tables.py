"""Finding the table of settings that applies in a folder."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import ABSENT, Node

from .files import Files

TOOL = "agent-config-ls"
SETTINGS_FILE = f"{TOOL}.toml"
# Most of a `pyproject.toml` is other tools' settings, so it is parsed only if it comes near our name.
_NEAR_OUR_NAME = re.compile(r"agent.?conf|conf[a-z]*.?ls", re.I)
# As many as `agent-config` has.
_MAX_TYPOS = 3


class SettingsTable(NamedTuple):
    """The `table` of settings in a document. With `misspelt_name`, its name is nearly ours, and it is not read."""

    document: Document
    table: Node
    misspelt_name: Node | None = None


def nearest_table(files: Files, folder: Path) -> SettingsTable | None:
    """The settings in a folder or in the nearest above it, or None if there are none."""
    return files.memo(_nearest_table, folder)


def _nearest_table(files: Files, folder: Path) -> SettingsTable | None:
    if files.is_file(folder / SETTINGS_FILE):
        document = files.document(folder / SETTINGS_FILE, "toml")
        return SettingsTable(document, document.root)
    table = _table_in_pyproject(files, folder / "pyproject.toml")
    if table is not None or folder.parent == folder:
        return table
    return nearest_table(files, folder.parent)


def _table_in_pyproject(files: Files, path: Path) -> SettingsTable | None:
    if not files.is_file(path) or not _NEAR_OUR_NAME.search(files.text(path)):
        return None
    document = files.document(path, "toml")
    tools = document.root.get("tool")
    if tools.entry(TOOL) is not None or (document.has_errors and TOOL in document.source.text):
        return SettingsTable(document, tools.get(TOOL))

    from rapidfuzz.distance import OSA

    for entry in (*tools.pairs(), *document.root.get("tools").pairs(), *document.root.pairs()):
        if OSA.distance(str(entry.name).lower(), TOOL) <= _MAX_TYPOS:
            return SettingsTable(document, ABSENT, misspelt_name=entry.key)
    return None
