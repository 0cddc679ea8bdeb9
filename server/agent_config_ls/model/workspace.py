"""What a front end holds: the folders, the open buffers, and the analysis of any file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .analysis import Analysis, Framework
from .files import Files
from .rules import Rule, rules_of
from .settings import Settings, settings_for
from .store import Buffer, Store, link_target, real_path
from .walk import CONFIG_SUFFIXES, project_files


class Workspace:
    """Paths given to it must be `canonical`. An analysis is good until the next change or `refresh`."""

    def __init__(self, frameworks: Iterable[Framework], roots: Iterable[Path] = ()) -> None:
        self.frameworks = tuple(frameworks)
        self.store = Store(map(real_path, roots))
        self._packages = tuple(package for framework in self.frameworks for package in framework.rule_packages)

    @property
    def files(self) -> Files:
        return Files(self.store)

    @property
    def rules(self) -> dict[str, Rule]:
        return rules_of(self._packages)

    def set_roots(self, roots: Iterable[Path]) -> None:
        self.store.roots = [real_path(root) for root in roots]
        self.store.cells.clear()

    def edit(self, path: Path, text: str) -> None:
        self.store.buffers[link_target(path)] = Buffer(text)
        self.store.advance()

    def close(self, path: Path) -> None:
        self.store.buffers.pop(link_target(path), None)
        self.store.live.pop(path, None)
        self.store.advance()

    def refresh(self, checks_surveys: bool = True) -> None:
        """Look at the disk anew."""
        self.store.advance(checks_surveys)

    @contextmanager
    def temporary_text(self, path: Path, text: str) -> Iterator[None]:
        """Let a file hold another text for a moment."""
        real = self.store.buffers.get(link_target(path))
        self.edit(path, text)
        try:
            yield
        finally:
            self.close(path) if real is None else self.edit(path, real.text)

    def settings(self, path: Path) -> Settings:
        return self.files.memo(settings_for, path.parent, self._packages)

    def analysis(self, path: Path) -> Analysis | None:
        """None for a file that belongs to no framework."""
        return self.files.memo(_recognise, self.frameworks, path)

    def analyses(self, near: Path | None = None) -> Iterator[Analysis]:
        """Every recognised file: in the workspace folders, in the project of `near`, or open."""
        files = self.files
        folders = dict.fromkeys([*self.store.roots, *([files.project_root(near)] if near else [])])
        found = [path for folder in folders for path in project_files(files, folder, CONFIG_SUFFIXES)]
        paths = list(dict.fromkeys([*found, *self.store.buffers]))
        return filter(None, map(self.analysis, self.store.progress("Indexing configs", paths)))


def _recognise(files: Files, frameworks: tuple[Framework, ...], path: Path) -> Analysis | None:
    if not files.is_file(path):
        return None
    return next(filter(None, (framework.recognise(files, path) for framework in frameworks)), None)
