"""Scopes for the paths in a manifest."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.model.findings import WARNING, Finding
from agent_config_ls.model.path_scope import PathScope
from agent_config_ls.model.symbols import Reference, Symbol
from agent_config_ls.model.wording import code

from ..locate.packages import MANIFEST_NAMES, manifest_in

_SEARCH_DEPTH = 3


class FolderScope(PathScope):
    kind, rule, severity, consequence = "folder", "missing-path", WARNING, "LLLM skips it."
    separator, other_separator = " under ", " as "

    def definition_path(self, path: Path) -> Path | None:
        return path if self.files.is_dir(path) else None

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        if self.other_separator not in reference.name:
            return super().unresolved_finding(reference)
        fault = f"{code(self.other_separator.strip())} means nothing here, so all of this is taken for a path."
        meant = reference.name.replace(self.other_separator, self.separator)
        return self.make_finding(reference, fault, meant if self.find(meant.partition(self.separator)[0]) else None)

    def describe_missing(self, name: str) -> str:
        if self.files.is_file(self.bases[0] / name):
            return f"{code(name)} is a file, and only a folder will do."
        return f"There is no folder {code(name)}." + (" Patterns are not expanded." if "*" in name else "")


class DependencyScope(FolderScope):
    kind, consequence = "package", "LLLM warns and skips this dependency."
    separator, other_separator = " as ", " under "

    def definition_path(self, path: Path) -> Path | None:
        return manifest_in(self.files, path)

    def candidates(self, typed: str) -> Iterator[Symbol]:
        """The packages in the folder typed so far, and a few levels below it."""
        pending = [(typed[: typed.rfind("/") + 1], 1)]
        for lead, depth in pending:
            for folder in super().candidates(lead):
                if (found := self.find(folder.name)) and found.span.path.parent != self.bases[0]:
                    yield found
                elif depth < _SEARCH_DEPTH and not Path(folder.name).name.startswith("."):
                    pending.append((f"{folder.name}/", depth + 1))

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        folder, _, name = reference.name.rpartition("/")
        if name in MANIFEST_NAMES and folder and self.find(folder):
            return self.make_finding(reference, self.describe_missing(reference.name), folder)
        return super().unresolved_finding(reference)

    def describe_missing(self, name: str) -> str:
        return (
            f"{code(name)} holds no `lllm.toml`."
            if self.files.is_dir(self.bases[0] / name)
            else super().describe_missing(name)
        )
