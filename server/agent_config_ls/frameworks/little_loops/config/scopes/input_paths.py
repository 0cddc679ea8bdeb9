"""The scope of a setting that names an input file or folder."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import HINT, Fix, NewFile
from agent_config_ls.model.new_paths import creatable_path, create_folder_fixes
from agent_config_ls.model.path_scope import PathScope
from agent_config_ls.model.symbols import Reference
from agent_config_ls.model.wording import code

# A path that something expands before use: `~/notes`, `packages/*/src` or `$DOCS`.
_NOT_LITERAL = re.compile(r"^~|[*?$]")


class InputPathScope(PathScope):
    """Paths from the project's root. `kind` is `file` or `folder`.

    A missing one is only a hint: the loader checks no path, and its own defaults name some that most projects lack.
    """

    rule = "absent-input"
    severity = HINT
    consequence = "Paths are relative to the project root."

    def __init__(self, files: Files, root: Path, kind: str) -> None:
        super().__init__(files, [root], lists_files=kind == "file")
        self.kind = kind

    def may_exist(self, name: str) -> bool:
        return _NOT_LITERAL.search(name) is not None

    def extra_fixes(self, reference: Reference) -> Iterator[Fix]:
        name = reference.name
        if self.kind == "folder":
            yield from create_folder_fixes(self.files, self.bases[0], name)
            return
        path = creatable_path(self.files, self.bases[0], name)
        # An empty file is a start only for a document.
        if path is not None and path.suffix in (".md", ".txt", ".rst"):
            yield Fix(f"Create the file {code(name)}", new_files=(NewFile(path, ""),))
