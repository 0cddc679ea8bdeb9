"""Finding the file that a name stands for, in the order that little-loops tries them."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.model.paths import canonical, real_path
from agent_config_ls.syntax.tree import Document

from .built_ins import INDEXED, BuiltIns, document_of, is_indexed
from .loop_files import Home

LOOP_SUFFIXES = (".fsm.yaml", ".yaml")


class Lookup:
    """A result may be a folder: little-loops takes the first path that exists, and then fails to open it."""

    def __init__(self, files: Files, home: Home) -> None:
        self.files, self.home = files, home
        self.built_ins = BuiltIns(files, home.root)

    def loop(self, name: str, folder: Path) -> Path | None:
        return self.files.memo(_loop, self.home, name, folder)

    def library(self, name: str, folder: Path) -> Path | None:
        return self.files.memo(_library, self.home, name, folder)

    def document(self, path: Path) -> Document:
        return document_of(self.files, path)

    def is_folder(self, path: Path) -> bool:
        return self.files.is_dir(path)


def _loop(files: Files, home: Home, name: str, folder: Path) -> Path | None:
    built_ins = BuiltIns(files, home.root)
    return (
        _first(files, home.root / name, *(folder / f"{name}{suffix}" for suffix in LOOP_SUFFIXES))
        or (built_ins.find(f"{folder.relative_to(INDEXED)}/{name}.yaml") if is_indexed(folder) else None)
        or built_ins.find(f"{name}.yaml")
        or _first(files, folder / "runs" / name / "workflow.yaml")
        or _draft(files, name, folder / "runs")
    )


def _library(files: Files, home: Home, name: str, folder: Path) -> Path | None:
    return _first(files, folder / name) or BuiltIns(files, home.root).find(name)


def _first(files: Files, *paths: Path) -> Path | None:
    found = next(filter(files.exists, paths), None)
    return found and (canonical(found) if files.is_file(found) else real_path(found))


def _draft(files: Files, name: str, runs: Path) -> Path | None:
    """A generated loop goes by its `name`. The newest wins, and the folders of runs are named by their time."""
    drafts = (runs / run / "workflow.yaml" for run in reversed(files.listing(runs).folders))
    mentioning = (path for path in drafts if name in files.text(path))
    return next((path for path in mentioning if files.document(path).root.get("name").string == name), None)
