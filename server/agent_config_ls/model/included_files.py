"""The `include` setting, which gives a framework to files that it would not take by their place or their text."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from agent_config_ls.syntax.tree import string_scalars

from .files import Files
from .patterns import compile_patterns, is_valid_pattern
from .settings_tables import nearest_table

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_WILDCARD = re.compile(r"[*?[]")


class Inclusion(NamedTuple):
    """The `patterns` that the settings in `folder` list for a framework."""

    folder: Path
    patterns: tuple[str, ...]

    def pattern_for(self, path: Path) -> str | None:
        """The pattern that includes a file at or below the folder, or None if none does."""
        match = _matcher(self.patterns).check_file(path.relative_to(self.folder))
        if not match.include or match.index is None:
            return None
        return self.patterns[match.index]

    def patterns_that_match_none(self, paths: list[Path]) -> list[str]:
        """The patterns, other than exceptions with `!`, that match none of some files at or below the folder."""
        names = [path.relative_to(self.folder) for path in paths]
        including = [pattern for pattern in self.patterns if not pattern.startswith("!")]
        return [pattern for pattern in including if not any(map(_matcher((pattern,)).match_file, names))]


def inclusions(files: Files, folder: Path) -> dict[str, Inclusion]:
    """What the settings that apply in a folder include, by the name of the framework in lower case."""
    return files.fact(_inclusions, folder)


def included_folder(files: Files, path: Path, framework: str) -> Path | None:
    """The folder that the pattern names which gives a file to a framework, or None if no pattern does.

    That is the part before any wildcard, or else the file's own folder.
    """
    inclusion = inclusions(files, path.parent).get(framework)
    pattern = inclusion and inclusion.pattern_for(path)
    if inclusion is None or not pattern:
        return None
    names = takewhile(lambda name: not _WILDCARD.search(name), pattern.split("/"))
    folder = inclusion.folder.joinpath(*names)
    if folder != inclusion.folder and folder in path.parents:
        return folder
    return path.parent


def _inclusions(files: Files, folder: Path) -> dict[str, Inclusion]:
    found = nearest_table(files, folder)
    if found is None or found.document.has_errors:
        return {}
    by_framework = {}
    for entry in found.table.get("include").pairs():
        patterns = [item.value for item in string_scalars(entry.value.elements())]
        valid = tuple(pattern for pattern in patterns if pattern and is_valid_pattern(pattern))
        by_framework[str(entry.name).lower()] = Inclusion(found.document.source.path.parent, valid)
    return by_framework


@lru_cache(maxsize=32)
def _matcher(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    return compile_patterns(list(patterns))
