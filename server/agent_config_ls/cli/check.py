"""The `check` command."""

from __future__ import annotations

import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from agent_config_ls.features.diagnostics import diagnose
from agent_config_ls.frameworks import ANY_FRAMEWORK
from agent_config_ls.model.findings import ERROR, INFO, WARNING, Finding
from agent_config_ls.model.paths import canonical, real_path
from agent_config_ls.model.walk import CONFIG_SUFFIXES, project_files
from agent_config_ls.model.wording import printable
from agent_config_ls.model.workspace import Workspace

from . import machine_reports
from .fixing import fix_file
from .text_report import print_text

_SECONDS_BEFORE_PROGRESS = 1.0


class WrongCall(Exception):
    """The command line asks for something that is not there."""


def check(workspace: Workspace, arguments: Namespace) -> int:
    findings: list[Finding] = []
    complaints: list[str] = []
    checked = fixed = 0
    paths = _paths(workspace, arguments.paths or [Path()])
    # A fix in one file can change the findings of another, so all fixes come first.
    for path in _with_progress(paths, "Fixing") if arguments.fix else ():
        try:
            fixed += fix_file(workspace, path)
        except OSError as error:
            complaints.append(f"{path} was not fixed: {error.strerror}.")
    for path in _with_progress(paths, "Checking"):
        if workspace.analysis(path) is None or (settings := workspace.settings(path)).excludes(path):
            continue
        checked += 1
        complaints += settings.errors
        findings += [finding for finding in diagnose(workspace, path) or () if finding.severity <= INFO]
    if not checked:
        complaints.append(f"Found no config of {ANY_FRAMEWORK} to check.")
    for complaint in dict.fromkeys(complaints):
        print(f"agent-config-ls: {printable(complaint)}", file=sys.stderr)
    if arguments.format != "text":
        sys.stdout.write(machine_reports.FORMATS[arguments.format](workspace, findings))
    elif checked:
        print_text(findings, checked, fixed)
    return int(any(finding.severity <= (WARNING if arguments.strict else ERROR) for finding in findings))


def _paths(workspace: Workspace, given: list[Path]) -> list[Path]:
    """A file that is named is checked even if git ignores it."""
    files, paths = workspace.files, []
    for path in given:
        if files.is_dir(path):
            folder = real_path(path)
            if not folder.is_relative_to(Path.cwd()):
                workspace.set_roots([*workspace.store.roots, folder])
            paths += project_files(files, folder, CONFIG_SUFFIXES)
        elif files.is_file(path):
            paths.append(canonical(path.absolute()))
        else:
            raise WrongCall(f"There is no file or folder {path}.")
    return sorted(set(paths))


def _with_progress(paths: list[Path], title: str) -> Iterator[Path]:
    due = time.monotonic() + _SECONDS_BEFORE_PROGRESS
    for done, path in enumerate(paths):
        if time.monotonic() > due and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import track

            rest = paths[done:]
            yield from track(rest, title, len(paths), done, console=Console(stderr=True), transient=True)
            return
        yield path
