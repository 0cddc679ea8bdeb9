"""The scope for the `definition` in `pyproject.toml`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.path_scope import PathScope
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.json_comments import JSON_SUFFIXES

STOPS = "`crewai run` stops."


class DefinitionScope(PathScope):
    """The files inside a project's `folder`."""

    kind = "crew"
    rule = "bad-definition"
    consequence = STOPS

    def __init__(self, files: Files, folder: Path) -> None:
        super().__init__(files, [folder], lists_files=True)
        self.folder = folder

    def definition_path(self, path: Path) -> Path | None:
        if self.files.is_file(path):
            return path
        return None

    def find(self, name: str) -> Symbol | None:
        # CrewAI strips the text.
        return super().find(name.strip())

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for symbol in super().candidates(typed):
            if symbol.kind == "folder" or symbol.name.endswith(JSON_SUFFIXES):
                yield symbol

    def describe_missing(self, name: str) -> str:
        return f"There is no file {code(name)}."

    def check(self, reference: Reference) -> Finding | None:
        name = reference.name.strip()
        advice = "Write the path of the crew file from this folder."
        if not name:
            return self.make_finding(reference, "`definition` is empty.", advice=advice)
        if name.startswith(("~", "/")) or PureWindowsPath(name).is_absolute():
            return self.make_finding(reference, f"{code(name)} is not a relative path.", advice=advice)
        if not self.files.real_path(self.folder / name).is_relative_to(self.folder):
            return self.make_finding(reference, f"{code(name)} lies outside the project.", advice="Move the crew in.")
        if self.files.is_dir(self.folder / name):
            return self.make_finding(reference, f"{code(name)} is a folder.", advice=advice)
        if self.find(name) is not None:
            return None
        for suffix in JSON_SUFFIXES:
            if self.find(name + suffix) is not None:
                return self.make_finding(reference, self.describe_missing(name), name + suffix)
        return self.unresolved_finding(reference)
