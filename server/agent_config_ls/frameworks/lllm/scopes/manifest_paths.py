"""Scopes for the paths in a manifest."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.findings import WARNING, Finding, Fix, NewFile
from agent_config_ls.model.path_scope import PathScope, folder_part
from agent_config_ls.model.project_roots import project_root
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.model.wording import code
from agent_config_ls.model.writing import inline_text

from ..catalog import MANIFEST_NAMES
from ..locate.packages import manifest_in

_MAX_SEARCH_DEPTH = 3
_PLAIN_PATH = re.compile(r"[\w ./-]+")


class FolderScope(PathScope):
    """The folders that a section's `paths` can list.

    `separator` stands between a path and its label in this list. `wrong_separator` is the one of the
    other kind of list, which is easily mixed up with it.
    """

    kind = "folder"
    rule = "missing-path"
    severity = WARNING
    consequence = "LLLM warns and skips it."
    separator = " under "
    wrong_separator = " as "

    def definition_path(self, path: Path) -> Path | None:
        if self.files.is_dir(path):
            return path
        return None

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        if self.wrong_separator not in reference.name:
            return super().unresolved_finding(reference)
        problem = f"{code(self.wrong_separator.strip())} has no meaning here, so LLLM reads it as part of the path."
        corrected_item = reference.name.replace(self.wrong_separator, self.separator)
        corrected_path = corrected_item.partition(self.separator)[0]
        if self.find(corrected_path):
            return self.make_finding(reference, problem, corrected_item)
        return self.make_finding(reference, problem)

    def extra_fixes(self, reference: Reference) -> list[Fix]:
        """A fix that creates the folder, if it would lie in the project."""
        name = reference.name
        folder = self.files.real_path(self.bases[0] / name)
        is_in_project = folder.is_relative_to(project_root(self.files, reference.span.path))
        if not is_in_project or not _PLAIN_PATH.fullmatch(name) or self.wrong_separator in name:
            return []
        if any(self.files.is_file(path) for path in (folder, *folder.parents)):
            return []
        return [Fix(f"Create the {self.kind} {code(name)}", new_files=(self.first_file(folder, reference),))]

    def first_file(self, folder: Path, reference: Reference) -> NewFile:
        """The file that a new folder starts with. An editor can create only files, and git keeps no empty folder."""
        return NewFile(folder / ".gitkeep", "")

    def describe_missing(self, name: str) -> str:
        if self.files.is_file(self.bases[0] / name):
            return f"{code(name)} is a file, and LLLM needs a folder here."
        problem = f"There is no folder {code(name)}."
        if "*" in name:
            problem += " Wildcards are not expanded."
        return problem


class DependencyScope(FolderScope):
    """The folders that `dependencies.packages` can list: those with a manifest."""

    kind = "package"
    consequence = "LLLM warns and skips this dependency."
    separator = " as "
    wrong_separator = " under "

    def definition_path(self, path: Path) -> Path | None:
        return manifest_in(self.files, path)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        """The other packages in the folder typed so far, and a few levels below it."""
        typed_folder = folder_part(typed)
        pending = deque([(typed_folder, 1)])
        while pending:
            parent, depth = pending.popleft()
            for folder in super().candidates(parent):
                package = self.find(folder.name)
                if package is not None and package.span.path.parent != self.bases[0]:
                    yield package
                elif depth < _MAX_SEARCH_DEPTH and not Path(folder.name).name.startswith("."):
                    pending.append((f"{folder.name}/", depth + 1))

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        """For the path of a manifest, the finding suggests its folder."""
        folder, _, file_name = reference.name.rpartition("/")
        if file_name in MANIFEST_NAMES and folder and self.find(folder):
            return self.make_finding(reference, self.describe_missing(reference.name), folder)
        return super().unresolved_finding(reference)

    def first_file(self, folder: Path, reference: Reference) -> NewFile:
        source = reference.scalar.source
        lines = ["[package]", f"name = {inline_text(folder.name, source)}", ""]
        return NewFile(folder / MANIFEST_NAMES[0], source.newline.join(lines))

    def describe_missing(self, name: str) -> str:
        if self.files.is_dir(self.bases[0] / name):
            return f"{code(name)} has no `lllm.toml`."
        return super().describe_missing(name)
