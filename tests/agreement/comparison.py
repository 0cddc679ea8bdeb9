"""Runs the product and the framework on one workspace, and finds where they disagree."""

import shutil
import traceback
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import attrgetter

from contract import ABSENT, Difference, Failure, Trial
from oracle_process import jsonable

from agent_config_ls.model.findings import ERROR
from support.project import Project

# The types of disagreement, as the output names them.
MISSED = "missed"
FALSE_ERROR = "false error"
WRONG_VALUE = "wrong value"
CRASH = "crash"


@dataclass
class Outcome:
    """The result of comparing one workspace.

    framework_fails  whether the framework raised, leaving out what a known exception allows
    is_caught        whether it did, and we report an error
    disagreements    a description of the first disagreement of each type
    exceptions       the names of the known exceptions that were needed
    """

    framework_fails: bool = False
    is_caught: bool = False
    values_compared: int = 0
    disagreements: dict = field(default_factory=dict)
    exceptions: set = field(default_factory=set)


@contextmanager
def run_trial(sample, oracle, scratch):
    """Writes a sample under `scratch` and yields its `Trial`. The files are removed afterwards."""
    root = scratch / "workspace"
    project = Project(root, sample.files)
    findings = []
    crash = None
    try:
        findings = project.findings()
    except Exception:
        crash = traceback.format_exc()
    # The framework comes last, as it may write into the workspace.
    report = oracle.run_framework(root)
    if crash:
        report["product_crash"] = crash
    yield Trial(sample.name, sample.history, sample.files, report, project, findings)
    shutil.rmtree(root)


def compare(kind, trial):
    """The `Outcome` of a trial. Nothing is compared if either side crashed."""
    outcome = Outcome()
    crash = trial.report.get("oracle_crash") or trial.report.get("product_crash")
    if crash:
        outcome.disagreements[CRASH] = crash
        return outcome
    _compare_errors(kind, trial, outcome)
    try:
        _compare_values(kind, trial, outcome)
    except Exception:
        outcome.disagreements[CRASH] = traceback.format_exc()
    return outcome


def describe_finding(trial, finding):
    """A finding on one line, as `file:line: severity rule: message`."""
    location = f"{trial.file_of(finding)}:{finding.span.line}"
    return f"{location}: {finding.severity.name.lower()} {finding.rule}: {finding.message}"


def _compare_errors(kind, trial, outcome):
    """Records whether the framework fails, and any failure that we miss or error that we report falsely."""
    errors = [finding for finding in trial.findings if finding.severity == ERROR]
    files_with_errors = {trial.file_of(error) for error in errors}
    failures = [Failure(file, message) for file, message in trial.report["failures"].items()]

    # A failure with an error in its own file needs no exception. One that an exception allows does not count as
    # a failure, and so justifies no error in another file.
    reported = [failure for failure in failures if failure.file in files_with_errors]
    unreported = [failure for failure in failures if failure.file not in files_with_errors]
    unreported = _not_allowed(unreported, attrgetter("allows_failure"), kind, trial, outcome)
    outcome.framework_fails = bool(reported or unreported)

    if not outcome.framework_fails:
        false_errors = _not_allowed(errors, attrgetter("allows_error"), kind, trial, outcome)
        if false_errors:
            outcome.disagreements[FALSE_ERROR] = describe_finding(trial, false_errors[0])
    elif errors:
        outcome.is_caught = True
    else:
        outcome.disagreements[MISSED] = f"{unreported[0].file}: {unreported[0].message}"


def _compare_values(kind, trial, outcome):
    """Counts the effective values, and records the first that differs."""
    for pair in kind.value_pairs(trial):
        outcome.values_compared += 1
        differences = _differences((pair.label,), jsonable(pair.theirs), jsonable(pair.ours))
        for difference in _not_allowed(differences, attrgetter("allows_difference"), kind, trial, outcome):
            dotted_path = ".".join(str(step) for step in difference.path)
            description = f"{dotted_path} is {difference.theirs!r}, and we say {difference.ours!r}"
            outcome.disagreements.setdefault(WRONG_VALUE, description)


def _not_allowed(subjects, predicate_of, kind, trial, outcome):
    """The failures, errors or differences that no known exception allows. Each exception that is used is recorded."""
    remaining = []
    for subject in subjects:
        for exception in kind.exceptions:
            allows = predicate_of(exception)
            if allows(trial, subject):
                outcome.exceptions.add(exception.name)
                break
        else:
            remaining.append(subject)
    return remaining


def _differences(path, theirs, ours):
    """Yields the innermost parts in which two values differ. `1` equals `1.0`, and neither equals `true`."""
    if isinstance(theirs, dict) and isinstance(ours, dict):
        for key in theirs | ours:
            yield from _differences((*path, key), theirs.get(key, ABSENT), ours.get(key, ABSENT))
    elif isinstance(theirs, list) and isinstance(ours, list) and len(theirs) == len(ours):
        for index in range(len(theirs)):
            yield from _differences((*path, index), theirs[index], ours[index])
    elif theirs != ours or isinstance(theirs, bool) != isinstance(ours, bool):
        yield Difference(path, theirs, ours)
