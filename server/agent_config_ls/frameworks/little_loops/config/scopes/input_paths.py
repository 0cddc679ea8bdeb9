"""The scope of a setting that names an input file or folder."""

from __future__ import annotations

import re
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import HINT
from agent_config_ls.model.path_scope import PathScope

# A path that something expands before use: `~/notes`, `packages/*/src` or `$DOCS`.
_NOT_LITERAL = re.compile(r"^~|[*?$]")


class InputPathScope(PathScope):
    """Paths from the project's root. `kind` is `file` or `folder`.

    A missing one is only a hint: the loader checks no path, and its own defaults name some that most projects lack.
    """

    rule = "absent-input"
    severity = HINT
    consequence = "Paths start at the project's root."

    def __init__(self, files: Files, root: Path, kind: str) -> None:
        super().__init__(files, [root], lists_files=kind == "file")
        self.kind = kind

    def may_exist(self, name: str) -> bool:
        return _NOT_LITERAL.search(name) is not None
