"""The loops that ship with little-loops: those of the project's own release if it has one, or else our index.

The index is `builtins.json`, which `scripts/sync_little_loops.py` writes.
"""

from __future__ import annotations

import json
from functools import cache, cached_property
from importlib import resources
from pathlib import Path
from typing import Any

from agent_config_ls.model.files import Files
from agent_config_ls.model.releases import installed_package
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source

from .loop_files import loop_files

# What the index holds in place of a prompt or a script.
ELIDED = "…"
# The folder that the files of the index are said to lie in. It does not exist, so nothing offers to open or edit one.
INDEX_FOLDER = Path(Path(__file__).anchor, "site-packages", "little-loops", "built-in")


class BuiltIns:
    """The built-in loops and libraries that the project at `root` can use."""

    def __init__(self, files: Files, root: Path) -> None:
        self.files = files
        self.root = root

    @cached_property
    def folder(self) -> Path:
        """The loops folder of the installed release, or `INDEX_FOLDER` if there is none."""
        package = installed_package(self.files, self.root, "little_loops")
        if package is not None and self.files.is_dir(package / "loops"):
            return package / "loops"
        return INDEX_FOLDER

    def find(self, name: str) -> Path | None:
        """The built-in file with a name such as `lib/common.yaml`, or None if there is none."""
        if self.folder is INDEX_FOLDER:
            name = Path(name).as_posix()
            exists = name in load_index()
        else:
            exists = self.files.is_file(self.folder / name)
        if exists:
            return self.folder / name
        return None

    def paths(self) -> list[Path]:
        """Every built-in file."""
        if self.folder is INDEX_FOLDER:
            return [INDEX_FOLDER / name for name in load_index()]
        return list(loop_files(self.files, self.folder))

    def contains(self, path: Path) -> bool:
        """Whether a path lies among the built-in files."""
        return path.is_relative_to(self.folder)


def is_in_index(path: Path) -> bool:
    """Whether a path stands for a file of the index, and not for one on disk."""
    return path.parts[: len(INDEX_FOLDER.parts)] == INDEX_FOLDER.parts


@cache
def document_from_index(path: Path) -> Document:
    """The document of a file of the index."""
    skeleton = load_index()[path.relative_to(INDEX_FOLDER).as_posix()]
    text = json.dumps(skeleton, ensure_ascii=False)
    return parse_document(Source(path, text, has_lines=False), "json")


@cache
def load_index() -> dict[str, Any]:
    """The structure of each built-in file, without its prompts and scripts, by the file's name."""
    this_package = __name__.rpartition(".")[0]
    content = resources.files(this_package).joinpath("builtins.json").read_bytes()
    skeletons: dict[str, Any] = json.loads(content)["files"]
    return skeletons
