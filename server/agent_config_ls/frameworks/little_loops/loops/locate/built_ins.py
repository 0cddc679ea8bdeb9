"""The loops that ship with little-loops: the project's own release if it has one, or else our index."""

from __future__ import annotations

import json
from functools import cache, cached_property
from importlib import resources
from pathlib import Path
from typing import Any

from agent_config_ls.model.files import Files
from agent_config_ls.model.releases import installed_package
from agent_config_ls.syntax.parsing import parse_document
from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.tree import Document

from .loop_files import loop_files

# What the index holds in place of a prompt or a script.
ELIDED = "…"
# No such folder exists, so nothing offers to open or edit a file of the index.
INDEXED = Path(Path(__file__).anchor, "site-packages", "little-loops", "built-in")


class BuiltIns:
    def __init__(self, files: Files, root: Path) -> None:
        self.files, self.root = files, root

    @cached_property
    def folder(self) -> Path:
        package = installed_package(self.files, self.root, "little_loops")
        return package / "loops" if package and self.files.is_dir(package / "loops") else INDEXED

    def find(self, name: str) -> Path | None:
        """`name` has its extension."""
        if self.folder is INDEXED:
            name = Path(name).as_posix()
            return INDEXED / name if name in _index() else None
        return self.folder / name if self.files.is_file(self.folder / name) else None

    def paths(self) -> list[Path]:
        if self.folder is INDEXED:
            return [INDEXED / name for name in _index()]
        return list(loop_files(self.files, self.folder))

    def holds(self, path: Path) -> bool:
        return path.is_relative_to(self.folder)


def document_of(files: Files, path: Path) -> Document:
    return _indexed(path) if is_indexed(path) else files.document(path)


def is_indexed(path: Path) -> bool:
    return path.parts[: len(INDEXED.parts)] == INDEXED.parts


@cache
def _index() -> dict[str, Any]:
    text = (
        resources.files("agent_config_ls.frameworks.little_loops.loops.locate").joinpath("builtins.json").read_bytes()
    )
    skeletons: dict[str, Any] = json.loads(text)["files"]
    return skeletons


@cache
def _indexed(path: Path) -> Document:
    skeleton = _index()[path.relative_to(INDEXED).as_posix()]
    return parse_document(Source(path, json.dumps(skeleton, ensure_ascii=False), has_lines=False), "json")
