"""Both verdicts on one workspace, how they differ, and the count over a run."""

import json
import shutil
import traceback
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field

from contract import Difference, Failure, Trial
from oracle_process import jsonable

from agent_config_ls.model.findings import ERROR
from support.marked import write_files
from support.project import Project

LEAST_SHARE_CAUGHT = 0.99
_MISSED, _FALSE_ERROR, _WRONG_VALUE, _CRASH = "missed", "false error", "wrong value", "crash"
_ABSENT = "<absent>"


@dataclass
class Outcome:
    """`faults` maps each way of disagreeing to its first instance; `exceptions` names those that were needed."""

    fails: bool = False
    is_caught: bool = False
    values_compared: int = 0
    faults: dict = field(default_factory=dict)
    exceptions: set = field(default_factory=set)


@contextmanager
def run_trial(sample, oracle, scratch):
    """The oracle comes last, as a framework may write into the workspace."""
    root = scratch / "workspace"
    project, crash = Project(root, sample.files), {}
    try:
        findings = project.findings()
    except Exception:
        findings, crash = [], {"product_fault": traceback.format_exc()}
    yield Trial(sample.name, sample.history, sample.files, {**oracle.judge(root), **crash}, project, findings)
    shutil.rmtree(root)


def compare(kind, trial):
    outcome = Outcome()
    if crash := trial.report.get("oracle_fault") or trial.report.get("product_fault"):
        outcome.faults[_CRASH] = crash
        return outcome

    def unexcused(subjects, predicate):
        left = []
        for subject in subjects:
            chosen = next((one for one in kind.exceptions if getattr(one, predicate)(trial, subject)), None)
            outcome.exceptions.add(chosen.name) if chosen else left.append(subject)
        return left

    failed = trial.report["failures"]
    errors = [finding for finding in trial.findings if finding.severity == ERROR]
    # A failure with an error in its own file needs no excuse. An excused one vouches for no error elsewhere.
    met = {trial.project.name(error.span.path) for error in errors} & set(failed)
    unmet = unexcused([Failure(*failure) for failure in failed.items() if failure[0] not in met], "failure")
    outcome.fails = bool(met or unmet)
    outcome.is_caught = outcome.fails and bool(errors)
    if outcome.fails and not errors:
        outcome.faults[_MISSED] = f"{unmet[0].file}: {unmet[0].message}"
    if not outcome.fails and (false_errors := unexcused(errors, "error")):
        outcome.faults[_FALSE_ERROR] = _spelt(trial, false_errors[0])
    try:
        for label, theirs, ours in kind.values(trial):
            outcome.values_compared += 1
            for path, expected, found in unexcused(
                differences((label,), jsonable(theirs), jsonable(ours)), "difference"
            ):
                place = ".".join(map(str, path))
                outcome.faults.setdefault(_WRONG_VALUE, f"{place} is {expected!r}, and we say {found!r}")
    except Exception:
        outcome.faults[_CRASH] = traceback.format_exc()
    return outcome


def differences(path, theirs, ours):
    """`1` equals `1.0`, and neither equals `true`."""
    if isinstance(theirs, dict) and isinstance(ours, dict):
        for key in {**theirs, **ours}:
            yield from differences((*path, key), theirs.get(key, _ABSENT), ours.get(key, _ABSENT))
    elif isinstance(theirs, list) and isinstance(ours, list) and len(theirs) == len(ours):
        for index, pair in enumerate(zip(theirs, ours, strict=True)):
            yield from differences((*path, index), *pair)
    elif theirs != ours or isinstance(theirs, bool) != isinstance(ours, bool):
        yield Difference(path, theirs, ours)


def _spelt(trial, finding):
    place = f"{trial.project.name(finding.span.path)}:{finding.span.line}"
    return f"{place}: {finding.severity.name.lower()} {finding.rule}: {finding.message}"


class Tally:
    """Counts workspaces, and keeps each one that shows a fault in `folder`, with a report beside it."""

    def __init__(self, name, kind, folder):
        self.name, self.kind, self.folder = name, kind, folder
        self.counts, self.exceptions = Counter(), Counter()
        shutil.rmtree(folder, ignore_errors=True)

    def add(self, trial, outcome):
        self.counts.update(workspaces=1, values=outcome.values_compared)
        self.counts.update(fails=outcome.fails, caught=outcome.is_caught)
        self.counts.update(list(outcome.faults))
        self.exceptions.update(outcome.exceptions)
        for fault, detail in outcome.faults.items():
            line = " ".join((detail.splitlines()[-1] if fault == _CRASH else detail).split())
            print(
                f"{self.name} {trial.name} ({'; '.join(trial.history) or 'as made'}) {fault}: {line[:300]}", flush=True
            )
        if outcome.faults:
            self._keep(trial, outcome)

    @property
    def passes(self):
        counts = self.counts
        is_faultless = not (counts[_FALSE_ERROR] or counts[_WRONG_VALUE] or counts[_CRASH])
        return is_faultless and counts["caught"] >= LEAST_SHARE_CAUGHT * counts["fails"]

    def summary(self):
        counts = self.counts
        share = f" ({counts['caught'] / counts['fails']:.1%})" if counts["fails"] else ""
        lines = [
            f"{self.name}: {'agrees' if self.passes else f'DISAGREES, see {self.folder}'}",
            f"workspaces          {counts['workspaces']}",
            f"framework failures  {counts['fails']}",
            f"caught              {counts['caught']}{share}",
            f"false errors        {counts[_FALSE_ERROR]}",
            f"wrong values        {counts[_WRONG_VALUE]} ({counts['values']} compared)",
            f"crashes             {counts[_CRASH]}",
            *(f"exception {one.name}: {self.exceptions[one.name]}" for one in self.kind.exceptions),
        ]
        return "\n  ".join(lines)

    def _keep(self, trial, outcome):
        write_files(self.folder / trial.name, trial.files)
        findings = [_spelt(trial, finding) for finding in trial.findings]
        report = {"history": trial.history, "faults": outcome.faults, "ours": findings, "theirs": trial.report}
        text = json.dumps(report, indent=2, ensure_ascii=False)
        (self.folder / f"{trial.name}.json").write_text(text, encoding="utf-8", errors="backslashreplace")
