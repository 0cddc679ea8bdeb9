"""Which files git ignores. In a repository, git tells. Elsewhere, or if it cannot, we read the `.gitignore` files."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .files import Files
from .git import GitError, git_output, git_records
from .patterns import compile_patterns, is_valid_pattern
from .project_roots import repository_of
from .spellings import RepositoryPaths
from .steps import Steps

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

# Beside the `.gitignore` files, these in git's own folder decide what it ignores.
_DECIDING_FILES = ("index", "info/exclude")


class IgnoreRules(NamedTuple):
    """What decides in a folder: git's `answer`, which has the names by folder, or else some folders' `.gitignore`."""

    answer: dict[Path, set[str]] | None = None
    gitignore_folders: tuple[Path, ...] = ()

    def with_gitignore(self, files: Files, folder: Path) -> IgnoreRules:
        """The rules in a folder that has a `.gitignore` of its own."""
        files.depend_on(folder / ".gitignore")
        return self._replace(gitignore_folders=(*self.gitignore_folders, folder))

    def ignored_names(self, files: Files, folder: Path) -> Steps[Collection[str]]:
        """The files and subfolders of a folder that are ignored."""
        if self.answer is not None:
            return self.answer.get(folder, ())
        if not self.gitignore_folders:
            return ()
        return (yield from files.search_in_steps(_matching_names, folder, self.gitignore_folders))


class _Gitignore(NamedTuple):
    """The patterns of a `.gitignore`, for a folder at or below it. `prefix` is the path that leads there."""

    patterns: GitIgnoreSpec
    prefix: str


def rules_of_repository(files: Files, repository: Path, only_under: str = ".") -> Steps[IgnoreRules]:
    """The rules at the top of a repository. git's answer is good until a file appears, which the caller must notice.

    With the name of a folder in `only_under`, git looks at no other, which counts if the repository is a home folder.
    """
    try:
        for path in (yield from _deciding_files(files, repository)):
            files.depend_on(path)
        options = ("--others", "--ignored", "--exclude-standard", "--directory")
        records = yield from git_records(repository, "ls-files", *options, "--", f":(literal){only_under}")
    except GitError as error:
        files.store.git_failures[repository] = str(error)
        return IgnoreRules()
    return IgnoreRules((yield from _names_by_folder(repository, records)))


def rules_around(files: Files, folder: Path) -> Steps[IgnoreRules]:
    """The rules that reach a folder from above. There are none for one that is ignored, as it is asked for by name."""
    repository = repository_of(files, folder)
    if repository is None or repository == folder:
        return IgnoreRules()
    names = folder.relative_to(repository).parts
    rules = yield from rules_of_repository(files, repository, only_under=names[0])
    above = repository
    for name in names:
        if files.is_file(above / ".gitignore"):
            rules = rules.with_gitignore(files, above)
        if name in (yield from rules.ignored_names(files, above)):
            return IgnoreRules()
        above /= name
    return rules


def _deciding_files(files: Files, repository: Path) -> Steps[list[Path]]:
    if files.is_dir(repository / ".git"):
        return [repository / ".git" / name for name in _DECIDING_FILES]
    # A submodule or a linked worktree has them elsewhere.
    options = [word for name in _DECIDING_FILES for word in ("--git-path", name)]
    output = yield from git_output(repository, "rev-parse", *options)
    return [repository / line for line in output.splitlines()]


def _names_by_folder(repository: Path, records: list[str]) -> Steps[dict[Path, set[str]]]:
    """The ignored names among those that git lists.

    It also lists a folder that merely holds nothing but ignored files, and then those too. A new file there counts.
    """
    names = defaultdict(set)
    paths = RepositoryPaths(repository)
    for record in records:
        path = paths.path(record)
        names[path.parent].add(path.name)
        yield None
    for folder in list(names):
        names[folder.parent].discard(folder.name)
    return dict(names)


def _matching_names(files: Files, folder: Path, gitignore_folders: tuple[Path, ...]) -> Steps[set[str]]:
    gitignores = []
    for above in gitignore_folders:
        prefix = "".join(f"{name}/" for name in folder.relative_to(above).parts)
        gitignores.append(_Gitignore(files.memo(_read_gitignore, above), prefix))
    listing = files.listing(folder)
    names = set()
    for name in (*listing.files, *(f"{name}/" for name in listing.folders)):
        if _is_ignored(name, gitignores):
            names.add(name.removesuffix("/"))
        yield None
    return names


def _read_gitignore(files: Files, folder: Path) -> GitIgnoreSpec:
    lines = files.text(folder / ".gitignore").splitlines()
    return compile_patterns([line for line in lines if is_valid_pattern(line)])


def _is_ignored(name: str, gitignores: list[_Gitignore]) -> bool:
    """Whether git ignores a file, or a folder if the name ends in `/`. The innermost matching pattern decides."""
    for patterns, prefix in reversed(gitignores):
        is_ignored = patterns.check_file(prefix + name).include
        if is_ignored is not None:
            return is_ignored
    return False
