"""Comparing every config of a repository with what it was at a revision."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.findings import Finding
from agent_config_ls.model.git import GitError
from agent_config_ls.model.snapshots import commit_of, files_at
from agent_config_ls.model.steps import Progress, Steps
from agent_config_ls.model.walk import walk_project
from agent_config_ls.model.wording import code
from agent_config_ls.model.workspace import Workspace

from .configs import Version, config_effects, findings_of, new_findings, version_of
from .report import Cause, Change, Effect, Report


def compare(workspace: Workspace, repository: Path, revision: str, paths: Sequence[Path] = ()) -> Steps[Report]:
    """How a workspace differs from a revision. Raises `Unavailable` if git cannot give the old files.

    With `paths`, it has only what changes in those files and folders, or because of a line in them.
    """
    try:
        commit = yield from commit_of(repository, revision)
        if commit is None:
            raise Unavailable(_unknown_revision(revision))
        report = Report(repository, revision, commit)
        with closing((yield from files_at(repository, commit))) as old_files:
            old = Workspace(workspace.frameworks, workspace.store.roots, old_files)
            _require_paths(old, workspace, revision, paths)
            yield from _fill(report, old, workspace, paths)
    except GitError as error:
        raise Unavailable(f"The files at {code(revision)} cannot be read. {error}") from None
    return report


def _unknown_revision(revision: str) -> str:
    if revision == "HEAD":
        return "The repository has no commit yet, so there is nothing to compare with."
    if ".." in revision:
        return f"{code(revision)} is a range. Name the one revision to compare the working tree with."
    return f"git knows no revision {code(revision)}. Check its name, or fetch it if the clone is shallow."


def _require_paths(old: Workspace, new: Workspace, revision: str, paths: Sequence[Path]) -> None:
    for path in paths:
        if not old.files.exists(path) and not new.files.exists(path):
            raise Unavailable(f"There is no file or folder {path}, neither now nor at {code(revision)}.")


def _fill(report: Report, old: Workspace, new: Workspace, paths: Sequence[Path]) -> Steps[None]:
    old_paths = yield from _possible_configs(old, report.repository, paths)
    new_paths = yield from _possible_configs(new, report.repository, paths)
    candidates = sorted({*old_paths, *new_paths})
    effects: list[tuple[Cause, Effect]] = []
    for done, path in enumerate(candidates):
        if not new.settings_in(path.parent).excludes(path):
            old_version = yield from _version(old, path)
            new_version = yield from _version(new, path)
            effects += config_effects(path, old_version, new_version)
            report.new_findings += yield from _new_findings(old, new, path, paths)
        yield Progress(done, len(candidates))
    report.changes = _selected(_gathered(effects), paths)


def _possible_configs(workspace: Workspace, repository: Path, paths: Sequence[Path]) -> Steps[list[Path]]:
    """The files of a repository that may be configs, and those that are named."""
    names_by_folder = yield from workspace.files.search_in_steps(walk_project, repository)
    named = [path for path in paths if workspace.files.is_file(path)]
    return named + [folder / name for folder, names in names_by_folder.items() for name in names]


def _version(workspace: Workspace, path: Path) -> Steps[Version]:
    version = yield from workspace.ask(path, version_of)
    return version or Version(is_file=workspace.files.is_file(path))


def _new_findings(old: Workspace, new: Workspace, path: Path, paths: Sequence[Path]) -> Steps[list[Finding]]:
    now = yield from new.ask(path, partial(findings_of, new))
    if now is None or not any(_is_finding_selected(finding, paths) for finding in now.findings):
        return []
    before = yield from old.ask(path, partial(findings_of, old))
    return [finding for finding in new_findings(before, now) if _is_finding_selected(finding, paths)]


def _gathered(effects: Iterable[tuple[Cause, Effect]]) -> list[Change]:
    """One change for each cause, in the order of their places."""
    changes: dict[Hashable, Change] = {}
    for cause, effect in effects:
        # Values are lists and mappings too, and the keys on one line may have equal values.
        identity = (repr(cause), effect.key[-1:])
        changes.setdefault(identity, Change(cause, [])).effects.append(effect)
    return sorted(changes.values(), key=_position)


def _position(change: Change) -> tuple[Path, int]:
    place = change.cause.place
    if place is None:
        return change.effects[0].config, 0
    return place.path, place.line or 0


def _selected(changes: list[Change], paths: Sequence[Path]) -> list[Change]:
    selected = []
    for cause, effects in changes:
        if not _is_selected(cause.files, paths):
            effects = [effect for effect in effects if _is_selected([effect.config], paths)]
        primary_effects = [effect for effect in effects if not effect.is_secondary]
        if effects:
            selected.append(Change(cause, primary_effects or effects))
    return selected


def _is_finding_selected(finding: Finding, paths: Sequence[Path]) -> bool:
    return _is_selected([finding.span.path, *(related.span.path for related in finding.related)], paths)


def _is_selected(files: list[Path], paths: Sequence[Path]) -> bool:
    """Whether one of some files is at or under one of the paths. With no paths, everything is."""
    return not paths or any(file.is_relative_to(path) for file in files for path in paths)
