"""The `check` command."""

from __future__ import annotations

import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from agent_config_ls.features.diagnostics import shown_findings
from agent_config_ls.frameworks import ANY_FRAMEWORK
from agent_config_ls.model.findings import ERROR, INFO, WARNING, Finding
from agent_config_ls.model.paths import canonical, real_path
from agent_config_ls.model.walk import project_files
from agent_config_ls.model.wording import printable
from agent_config_ls.model.workspace import Workspace

from . import machine_reports
from .output import reader_may_leave
from .text_report import display_path, print_text

_SECONDS_BEFORE_PROGRESS = 1.0


class UsageError(Exception):
    """The command line asks for something that is not there."""


@dataclass
class _Results:
    """What a run found and did. `notices` are for standard error, such as a bad setting."""

    findings: list[Finding] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    files_checked: int = 0
    fixes_made: int = 0


def check(workspace: Workspace, arguments: Namespace) -> int:
    """Print the findings for the given paths, and return the exit code."""
    paths = _files_to_check(workspace, arguments.paths or [Path()])
    results = _Results()
    # A fix in one file can change the findings of another, so all fixes come first.
    if arguments.fix:
        _fix_files(workspace, paths, results)
    _check_files(workspace, paths, results)

    # A reader such as `head` may leave early, which changes nothing about the result.
    with reader_may_leave():
        _print_results(workspace, results, arguments.format)

    mildest_failing = WARNING if arguments.strict else ERROR
    if any(finding.severity <= mildest_failing for finding in results.findings):
        return 1
    return 0


def _print_results(workspace: Workspace, results: _Results, output_format: str) -> None:
    for notice in dict.fromkeys(results.notices):
        print(f"agent-config-ls: {printable(notice)}", file=sys.stderr)
    if output_format != "text":
        report = machine_reports.FORMATS[output_format]
        sys.stdout.write(report(workspace, results.findings))
    elif results.files_checked:
        fixable = 0 if results.fixes_made else _count_fixable(workspace, results.findings)
        print_text(results.findings, results.files_checked, results.fixes_made, fixable)


def _count_fixable(workspace: Workspace, findings: list[Finding]) -> int:
    with_safe_fix = [finding for finding in findings if any(fix.is_safe for fix in finding.fixes)]
    if not with_safe_fix:
        return 0
    # Imported on first use, which keeps the guard out of most runs.
    from .fixing import count_fixable

    return count_fixable(workspace, with_safe_fix)


def _files_to_check(workspace: Workspace, arguments: list[Path]) -> list[Path]:
    """The files that are named, even if git ignores them, and the possible configs in the folders that are."""
    files = workspace.files
    paths = []
    for path in arguments:
        if files.is_dir(path):
            folder = real_path(path)
            if not folder.is_relative_to(Path.cwd()):
                workspace.set_roots([*files.roots, folder])
            paths += project_files(files, folder)
        elif files.is_file(path):
            paths.append(canonical(path.absolute()))
        else:
            raise UsageError(f"There is no file or folder {path}.")
    return sorted(set(paths))


def _fix_files(workspace: Workspace, paths: list[Path], results: _Results) -> None:
    from .fixing import fix_file

    for path in _with_progress(paths, "Fixing"):
        try:
            applied = fix_file(workspace, path)
        except OSError as error:
            results.notices.append(f"{path} was not fixed: {error.strerror}.")
            continue
        results.fixes_made += applied.fixes
        for finding, reason in applied.refusals:
            results.notices.append(f"{display_path(path)}:{finding.span.line} was not fixed. {reason}")


def _check_files(workspace: Workspace, paths: list[Path], results: _Results) -> None:
    for path in _with_progress(paths, "Checking"):
        analysis = workspace.analysis(path)
        if analysis is None:
            continue
        settings = workspace.settings(analysis)
        if settings.excludes(path):
            continue
        results.files_checked += 1
        results.notices += settings.errors
        findings = shown_findings(workspace, analysis)
        results.findings += [finding for finding in findings if finding.severity <= INFO]
    if not results.files_checked:
        results.notices.append(f"Found no config of {ANY_FRAMEWORK} to check.")


def _with_progress(paths: list[Path], title: str) -> Iterator[Path]:
    """The paths, with a progress bar on a terminal once they have taken long enough to need one."""
    show_after = time.monotonic() + _SECONDS_BEFORE_PROGRESS
    for done, path in enumerate(paths):
        if time.monotonic() > show_after and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import track

            console = Console(stderr=True)
            yield from track(paths[done:], title, total=len(paths), completed=done, console=console, transient=True)
            return
        yield path
