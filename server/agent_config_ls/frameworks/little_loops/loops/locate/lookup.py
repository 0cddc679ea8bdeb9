"""Finding the file that the name of a loop or a library stands for, in the order that little-loops tries them."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.files import Files
from agent_config_ls.syntax.document import Document

from .built_ins import INDEX_FOLDER, BuiltIns, document_from_index, is_in_index
from .project import Project

LOOP_SUFFIXES = (".fsm.yaml", ".yaml")


class FileLookup:
    """Finds and reads the loops and libraries of one project.

    A name may lead to a folder: little-loops takes the first path that exists, and then fails to open it.
    """

    def __init__(self, files: Files, project: Project) -> None:
        self.files = files
        self.project = project
        self.built_ins = BuiltIns(files, project.root)

    def find_loop(self, name: str, folder: Path) -> Path | None:
        """The path that a `from` or a `loop` leads to from a folder, or None if it leads nowhere."""
        return self.files.memo(_find_loop, self.project, name, folder)

    def find_library(self, name: str, folder: Path) -> Path | None:
        """The path that an item of `import` leads to from a folder, or None if it leads nowhere."""
        return self.files.memo(_find_library, self.project, name, folder)

    def document(self, path: Path) -> Document:
        """The parsed file, from the disk or from the index of built-in loops."""
        if is_in_index(path):
            return document_from_index(path)
        return self.files.document(path)

    def is_folder(self, path: Path) -> bool:
        """Whether a path that was found is a folder, which little-loops cannot open."""
        return self.files.is_dir(path)


def _find_loop(files: Files, project: Project, name: str, folder: Path) -> Path | None:
    in_folder = [folder / f"{name}{suffix}" for suffix in LOOP_SUFFIXES]
    return (
        _first_existing(files, project.root / name, *in_folder)
        or _find_built_in_loop(BuiltIns(files, project.root), name, folder)
        or _first_existing(files, folder / "runs" / name / "workflow.yaml")
        or _find_generated_loop(files, name, folder / "runs")
    )


def _find_library(files: Files, project: Project, name: str, folder: Path) -> Path | None:
    return _first_existing(files, folder / name) or BuiltIns(files, project.root).find(name)


def _find_built_in_loop(built_ins: BuiltIns, name: str, folder: Path) -> Path | None:
    # The files beside one of the index are not on disk, so they are looked for here.
    if is_in_index(folder):
        sibling = built_ins.find(f"{folder.relative_to(INDEX_FOLDER)}/{name}.yaml")
        if sibling is not None:
            return sibling
    return built_ins.find(f"{name}.yaml")


def _find_generated_loop(files: Files, name: str, runs_folder: Path) -> Path | None:
    """The newest loop that a run generated with this `name`, or None. The folders of runs are named by their time."""
    for run in reversed(files.listing(runs_folder).folders):
        path = runs_folder / run / "workflow.yaml"
        # Searching the text first spares parsing the other files.
        if name in files.text(path) and files.document(path).root.get("name").string == name:
            return path
    return None


def _first_existing(files: Files, *paths: Path) -> Path | None:
    for path in paths:
        if files.is_file(path):
            return files.canonical(path)
        if files.exists(path):
            return files.real_path(path)
    return None
