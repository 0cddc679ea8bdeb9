"""What a front end holds: the folders, the open buffers, and the analysis of any file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from agent_config_ls.syntax.source import ReadError

from .analysis import Analysis, Framework
from .buffers import Buffer
from .file_system import FileSystem
from .files import Files
from .inputs import NO_PATH, look_at
from .paths import link_target, real_path
from .patience import patiently
from .project_roots import project_root
from .rules import Rule
from .settings import Settings, rules_of, settings_for
from .steps import Progress, Steps, finish
from .store import Store
from .walk import walk_project

T = TypeVar("T")


class Workspace:
    """The configs under some folders, with the unsaved edits to them.

    Paths given to it must be `canonical`. An analysis is good until the next edit or `refresh`.
    """

    def __init__(
        self, frameworks: Iterable[Framework], roots: Iterable[Path] = (), file_system: FileSystem | None = None
    ) -> None:
        self.frameworks = tuple(frameworks)
        self.store = Store(map(real_path, roots), file_system or FileSystem())

    @property
    def files(self) -> Files:
        """A view for reading files."""
        return Files(self.store)

    @property
    def rules(self) -> dict[str, Rule]:
        """Every rule, by name."""
        return rules_of(self.frameworks)

    def set_roots(self, roots: Iterable[Path]) -> None:
        """Replace the workspace folders."""
        self.store.roots = tuple(real_path(root) for root in roots)
        self.store.start_revision()
        look_at(self.store, NO_PATH)

    def edit(self, path: Path, text: str, read_error: ReadError | None = None) -> None:
        """Set the text of a file's buffer, opening one if need be."""
        target = link_target(path)
        was_open = target in self.store.buffers
        self.store.buffers.set(target, Buffer(text, read_error))
        self.store.edits += 1
        if was_open:
            self.store.start_revision()
            look_at(self.store, target)
        else:
            finish(self.look_at_paths([target]))

    def close(self, path: Path) -> None:
        """Drop a file's buffer, so that it is read from disk again."""
        target = link_target(path)
        self.store.buffers.remove(target)
        self.store.live_trees.pop(path, None)
        self.store.edits += 1
        finish(self.look_at_paths([target]))

    def refresh(self) -> None:
        """Look anew at everything that has been read from disk."""
        finish(self.store.look_at_inputs())

    def look_at_paths(self, paths: Iterable[Path]) -> Steps[None]:
        """Look anew at some paths, and at the folders above them, in which they may have appeared or gone."""
        self.store.start_revision()
        seen = set()
        for path in paths:
            while path not in seen:
                seen.add(path)
                look_at(self.store, path)
                path = path.parent
            yield None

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

    def copy(self) -> Workspace:
        """A workspace of the same files as they are now, with a cache of its own."""
        copy = Workspace(self.frameworks, self.store.roots, self.store.file_system)
        for path, buffer in self.store.buffers.items():
            copy.store.buffers.set(path, buffer)
        return copy

    def with_aliases_expanded(self) -> Workspace:
        """A copy in which each use of a YAML alias is a node of its own."""
        expanded = self.copy()
        expanded.store.expands_aliases = True
        return expanded

    def settings(self, analysis: Analysis) -> Settings:
        """The settings that apply to a file."""
        return analysis.files.memo(settings_for, analysis.path.parent, self.frameworks)

    def settings_in(self, folder: Path) -> Settings:
        """The settings that apply to the files of a folder."""
        return self.files.memo(settings_for, folder, self.frameworks)

    def analysis(self, path: Path, files: Files | None = None) -> Analysis | None:
        """The analysis of a file, or None if it belongs to no framework. The view `files` records that it read it."""
        return (files or self.files).memo(_recognise, self.frameworks, path)

    def uncached_analysis(self, path: Path, files: Files) -> Analysis | None:
        """The same as `analysis`, but it reads through the view itself, and takes no memory once it is dropped."""
        return _recognise(files, self.frameworks, path)

    def ask(self, path: Path, question: Callable[[Analysis], T]) -> Steps[T | None]:
        """What a function gives for a file's analysis, or None if it has none. A pause may have it called again."""
        return patiently(self.store, self._answer, path, question)

    def visit(self, question: Callable[[Analysis], list[T] | None], near: Path | None = None) -> Steps[list[T]]:
        """All that a function gives for the configs in the workspace folders, in the project of `near`, or in a buffer.

        A pause may have it called again for the same config.
        """
        paths = yield from self._possible_configs(near)
        results: list[T] = []
        for done, path in enumerate(paths):
            answer = yield from self.ask(path, question)
            results += answer or []
            yield Progress(done, len(paths))
        return results

    def _possible_configs(self, near: Path | None) -> Steps[list[Path]]:
        files = self.files
        roots = list(files.roots)
        if near is not None:
            roots.append(project_root(files, near))
        paths: dict[Path, None] = {}
        for root in dict.fromkeys(roots):
            names_by_folder = yield from files.search_in_steps(walk_project, root)
            for folder, names in names_by_folder.items():
                for name in names:
                    paths[folder / name] = None
                    yield None
        paths.update(dict.fromkeys(self.store.buffers))
        return list(paths)

    def _answer(self, path: Path, question: Callable[[Analysis], T]) -> T | None:
        analysis = self.analysis(path)
        if analysis is None:
            return None
        return question(analysis)


def _recognise(files: Files, frameworks: tuple[Framework, ...], path: Path) -> Analysis | None:
    if not files.is_file(path):
        return None
    for framework in frameworks:
        analysis = framework.recognise(files, path)
        if analysis is not None:
            return analysis
    # Most of a project's text is in files that are read only to find that they are no configs.
    files.forget_text(path)
    return None
