"""The `check` command."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import nullcontext, redirect_stdout
from pathlib import Path

from agent_config_ls.features.json_text import json_text
from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.wording import counted, printable, sentences

from . import machine_reports
from .arguments import UsageError
from .checker import Checker, Results
from .notices import dependents_notices, notices
from .output import display_path, print_notice, reader_may_leave
from .statistics import print_statistics
from .text_report import Totals, print_text

# The formats of each option that prints something else than the findings.
_FORMATS_BY_OPTION = {
    "statistics": ("text", "json"),
    "show_files": ("text", "json"),
    "diff": ("text",),
    "write_baseline": ("text",),
}
_CLASHING_OPTIONS = (("write_baseline", "baseline"), ("write_baseline", "stdin_filename"), ("show_files", "fix"))


def check(arguments: Namespace) -> int:
    """Do what the arguments ask of `check`, and return the exit code."""
    _require_options_fit(arguments)
    checker = Checker(arguments)
    if arguments.show_files:
        return _show_files(checker, arguments.format)
    if arguments.diff:
        return _show_fixes(checker)

    # A fix in one file can change the findings of another, so all fixes come first.
    is_filter = arguments.fix and arguments.stdin_filename is not None
    fixes_made = _fix(checker, is_filter) if arguments.fix else 0
    results = checker.run()
    if arguments.write_baseline is not None:
        return _write_baseline(checker, results, arguments.write_baseline)

    # A reader such as `head` may leave early, which changes nothing about the result.
    with reader_may_leave(), redirect_stdout(sys.stderr) if is_filter else nullcontext():
        _print_notices(checker, results.paths, dependents_notices(checker, results.paths))
        _print_results(checker, results, arguments, fixes_made)

    mildest_failing = WARNING if arguments.strict else ERROR
    has_failed = any(finding.severity <= mildest_failing for finding in results.findings)
    if has_failed or (arguments.strict and checker.bad_settings()):
        return 1
    return 0


def _require_options_fit(arguments: Namespace) -> None:
    for option, formats in _FORMATS_BY_OPTION.items():
        if getattr(arguments, option) and arguments.format not in formats:
            raise UsageError(f"{_flag(option)} has no format `{arguments.format}`. Use `{'` or `'.join(formats)}`.")
    if arguments.write_baseline == Path("-"):
        raise UsageError("`--write-baseline` writes no baseline to standard output. Name a file.")
    for option, other in _CLASHING_OPTIONS:
        if getattr(arguments, option) and getattr(arguments, other):
            raise UsageError(f"{_flag(option)} does not go with {_flag(other)}. Leave one out.")


def _flag(option: str) -> str:
    return f"`--{option.replace('_', '-')}`"


def _print_notices(checker: Checker, checked: list[Path], more: Iterable[str] = ()) -> None:
    for notice in (*notices(checker, checked), *more):
        print_notice(notice)


def _print_results(checker: Checker, results: Results, arguments: Namespace, fixes_made: int) -> None:
    totals = Totals(
        files_checked=len(results.checked),
        fixes_made=fixes_made,
        listed=results.listed_count,
        stale_entries=checker.count_stale_entries(results),
        bad_settings=len(checker.bad_settings()),
    )
    if arguments.statistics:
        print_statistics(results.findings, _fixable(checker, results.findings), arguments.format)
    elif arguments.format != "text":
        report = machine_reports.FORMATS[arguments.format]
        sys.stdout.write(report(checker.targets, results.findings))
    elif results.checked:
        fixable = [] if fixes_made else _fixable(checker, results.findings)
        print_text(results.findings, totals._replace(fixable=len(fixable)))
        return
    if totals.baseline_sentences:
        print_notice(totals.baseline_sentences)


def _show_files(checker: Checker, output_format: str) -> int:
    titles = {analysis.path: analysis.title for analysis in checker.configs("Reading")}
    _print_notices(checker, list(titles))
    if output_format == "json":
        files = [{"path": display_path(path), "kind": title} for path, title in titles.items()]
        sys.stdout.write(json_text(files))
        return 0
    for path, title in titles.items():
        print(f"{printable(display_path(path))}: {title}")
    return 0


# The functions below import on first use, which keeps the guard out of most runs.


def _fixable(checker: Checker, findings: list[Finding]) -> list[Finding]:
    with_safe_fix = [finding for finding in findings if any(fix.is_safe for fix in finding.fixes)]
    if not with_safe_fix:
        return []
    from .fixing import fixable_findings

    return fixable_findings(checker.workspace, with_safe_fix)


def _fix(checker: Checker, is_filter: bool) -> int:
    """Apply the safe fixes, and return how many. A filter prints the text of standard input, fixed or not."""
    from .fixing import fix_files, print_source

    fixed_files = fix_files(checker, saves=not is_filter)
    if is_filter:
        print_source(checker.workspace, checker.targets.named_files[0])
    return sum(file.fixes for file in fixed_files)


def _show_fixes(checker: Checker) -> int:
    from .fixing import fix_files
    from .patches import patch

    fixed_files = fix_files(checker, saves=False)
    with reader_may_leave():
        _print_notices(checker, [analysis.path for analysis in checker.configs("Reading")])
        sys.stdout.write("".join(map(patch, fixed_files)))
        fixes = sum(file.fixes for file in fixed_files)
        print_notice(f"`--fix` would correct {counted(fixes, 'finding')} in {counted(len(fixed_files), 'file')}.")
    return 1 if fixed_files else 0


def _write_baseline(checker: Checker, results: Results, path: Path) -> int:
    from .baseline_writing import write_baseline

    _print_notices(checker, results.paths)
    count = write_baseline(checker, results, path)
    # Other tools go by the name of a file.
    advice = "" if path.suffix == ".toml" else "It is TOML, whatever its name."
    print(sentences(f"{printable(str(path))} now lists {counted(count, 'finding')}.", advice))
    return 0
