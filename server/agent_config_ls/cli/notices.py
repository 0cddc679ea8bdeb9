"""What `check` says on standard error of all that it has not checked, so that no pass is taken for more than it is."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.features.dependents import dependents
from agent_config_ls.features.recognition import why_not_ours, why_unchecked
from agent_config_ls.frameworks import ANY_FRAMEWORK
from agent_config_ls.model.file_system import FileSystem
from agent_config_ls.model.included_files import inclusions
from agent_config_ls.model.project_roots import is_marked
from agent_config_ls.model.wording import code, code_list, counted

from .checker import Checker
from .output import display_path


def notices(checker: Checker, checked: list[Path]) -> Iterator[str]:
    """The messages for a run that has checked some files."""
    yield from checker.bad_settings()
    yield from _rules_that_are_off(checker)
    yield from _patterns_that_include_nothing(checker, checked)
    for repository, reason in checker.workspace.store.git_failures.items():
        yield f"Only the `.gitignore` files of {repository} were read, which may skip other files than git. {reason}"
    for folder in sorted(filter(checker.targets.cover, checker.workspace.store.file_system.closed_folders)):
        yield f"{display_path(folder)} was not checked. There is no permission to read this folder."
    for path in dict.fromkeys(checker.targets.named_files):
        reason = _why_skipped(checker, path)
        if reason:
            yield f"{display_path(path)} was not checked. {reason}"
    if not checked:
        yield f"Found no config of {ANY_FRAMEWORK} to check."


def dependents_notices(checker: Checker, checked: list[Path]) -> Iterator[str]:
    """A message on the configs that those named may break and that were left out, if there are any."""
    targets = checker.targets
    # A folder with a `pyproject.toml` or the like stands by itself, which spares a search of all around it.
    inner_folders = [folder for folder in targets.folders if not is_marked(checker.workspace.files, folder)]
    in_inner_folders = [path for path in checked if any(path.is_relative_to(folder) for folder in inner_folders)]
    left_out = dependents(checker.workspace, [*targets.named_files, *in_inner_folders], targets.paths)
    if left_out:
        names = code_list([display_path(path) for path in left_out])
        yield (
            f"{counted(len(left_out), 'other config')} may break with what you named, and went unchecked: {names}. "
            "Check the project's folder to cover them."
        )


def _why_skipped(checker: Checker, path: Path) -> str:
    workspace = checker.workspace
    if not workspace.files.is_file(path) and FileSystem().status(path) is not None:
        return "git does not track it."
    analysis = workspace.analysis(path)
    if analysis is None:
        return why_not_ours(workspace)
    return why_unchecked(workspace, analysis)


def _rules_that_are_off(checker: Checker) -> Iterator[str]:
    for settings in checker.settings:
        for rule in sorted(checker.rules.selected or ()):
            if rule in settings.severities and settings.severities[rule] is None:
                yield f"{settings.path} turns off {code(rule)}, which `--select` does not turn on again."


def _patterns_that_include_nothing(checker: Checker, checked: list[Path]) -> Iterator[str]:
    for settings in checker.settings:
        if settings.path is None or not checker.targets.cover(settings.path.parent):
            continue
        for inclusion in inclusions(checker.workspace.files, settings.path.parent).values():
            below = [path for path in checked if path.is_relative_to(inclusion.folder)]
            for pattern in inclusion.patterns_that_match_none(below):
                yield f"{settings.path}: The pattern {code(pattern)} of `include` matches no config to check."
