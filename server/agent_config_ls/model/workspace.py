"""What a front end holds: the folders, the open buffers, and the analysis of any file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from .analysis import Analysis, Framework
from .files import Files
from .paths import link_target, real_path
from .rules import Rule, load_rules
from .settings import Settings, settings_for
from .store import Buffer, Store
from .walk import CONFIG_SUFFIXES, project_files


class Workspace:
    """The configs under some folders, with the unsaved edits to them.

    Paths given to it must be `canonical`. An analysis is good until the next edit or `refresh`.
    """

    def __init__(self, frameworks: Iterable[Framework], roots: Iterable[Path] = ()) -> None:
        self.frameworks = tuple(frameworks)
        self.store = Store(real_path(root) for root in roots)
        self._rule_packages = tuple(chain.from_iterable(framework.rule_packages for framework in self.frameworks))

    @property
    def files(self) -> Files:
        """A view for reading files."""
        return Files(self.store)

    @property
    def rules(self) -> dict[str, Rule]:
        """Every rule, by name."""
        return load_rules(self._rule_packages)

    def set_roots(self, roots: Iterable[Path]) -> None:
        """Replace the workspace folders. This clears the cache, which does not track who read them."""
        self.store.roots = [real_path(root) for root in roots]
        self.store.cells.clear()

    def edit(self, path: Path, text: str) -> None:
        """Set the text of a file's buffer, opening one if need be."""
        self.store.buffers[link_target(path)] = Buffer(text)
        self.store.start_revision()

    def close(self, path: Path) -> None:
        """Drop a file's buffer, so that it is read from disk again."""
        self.store.buffers.pop(link_target(path), None)
        self.store.live_trees.pop(path, None)
        self.store.start_revision()

    def refresh(self, allow_stale: bool = False) -> None:
        """Look at the disk anew. With `allow_stale`, results of `Files.memo_allowing_stale` are not checked."""
        self.store.start_revision(allow_stale)

    @contextmanager
    def temporary_text(self, path: Path, text: str) -> Iterator[None]:
        """Give a file another text for the length of a `with` block."""
        original = self.store.buffers.get(link_target(path))
        self.edit(path, text)
        try:
            yield
        finally:
            if original is None:
                self.close(path)
            else:
                self.edit(path, original.text)

    def with_aliases_expanded(self) -> Workspace:
        """A workspace of the same files as they are now, in which each use of a YAML alias is a node of its own."""
        expanded = Workspace(self.frameworks, self.store.roots)
        expanded.store.buffers = dict(self.store.buffers)
        expanded.store.expands_aliases = True
        return expanded

    def settings(self, path: Path) -> Settings:
        """The settings that apply to a file."""
        return self.files.memo(settings_for, path.parent, self._rule_packages)

    def analysis(self, path: Path) -> Analysis | None:
        """The analysis of a file, or None if it belongs to no framework."""
        return self.files.memo(_recognise, self.frameworks, path)

    def analyses(self, near: Path | None = None) -> Iterator[Analysis]:
        """The analysis of every config in the workspace folders, in the project of the file `near`, or in a buffer."""
        files = self.files
        folders = list(self.store.roots)
        if near is not None:
            folders.append(files.project_root(near))
        paths = []
        for folder in dict.fromkeys(folders):
            paths += project_files(files, folder, CONFIG_SUFFIXES)
        paths += self.store.buffers
        for path in self.store.progress("Indexing configs", list(dict.fromkeys(paths))):
            analysis = self.analysis(path)
            if analysis is not None:
                yield analysis


def _recognise(files: Files, frameworks: tuple[Framework, ...], path: Path) -> Analysis | None:
    if not files.is_file(path):
        return None
    for framework in frameworks:
        analysis = framework.recognise(files, path)
        if analysis is not None:
            return analysis
    return None
