"""The figures of a run, and whether it passes."""

import json
import shutil
from collections import Counter

from comparison import CRASH, FALSE_ERROR, WRONG_VALUE, describe_finding

from support.marked import write_files

MIN_SHARE_CAUGHT = 0.99
_MAX_PRINTED_CHARACTERS = 300


class Tally:
    """Counts one kind's workspaces. Each that shows a disagreement is kept in `folder`, with a report beside it."""

    def __init__(self, name, kind, folder):
        self.name = name
        self.kind = kind
        self.folder = folder
        self.workspaces = 0
        self.framework_failures = 0
        self.caught = 0
        self.values_compared = 0
        self.disagreements = Counter()
        self.exceptions = Counter()
        shutil.rmtree(folder, ignore_errors=True)

    def add(self, trial, outcome):
        """Counts a workspace, and prints a line for each of its disagreements."""
        self.workspaces += 1
        self.values_compared += outcome.values_compared
        if outcome.framework_fails:
            self.framework_failures += 1
        if outcome.is_caught:
            self.caught += 1
        self.exceptions.update(outcome.exceptions)
        for disagreement, description in outcome.disagreements.items():
            self.disagreements[disagreement] += 1
            self._print_disagreement(trial, disagreement, description)
        if outcome.disagreements:
            self._keep_workspace(trial, outcome)

    @property
    def passes(self):
        """Whether there is no false error, wrong value or crash, and enough of the framework's failures are caught."""
        if self.disagreements[FALSE_ERROR] or self.disagreements[WRONG_VALUE] or self.disagreements[CRASH]:
            return False
        return self.caught >= MIN_SHARE_CAUGHT * self.framework_failures

    def summary(self):
        """The figures as text, under a line that says whether the run passes."""
        result = "agrees"
        if not self.passes:
            result = f"DISAGREES, see {self.folder}"
        caught = str(self.caught)
        if self.framework_failures:
            caught += f" ({self.caught / self.framework_failures:.1%})"
        lines = [
            f"{self.name}: {result}",
            f"workspaces          {self.workspaces}",
            f"framework failures  {self.framework_failures}",
            f"caught              {caught}",
            f"false errors        {self.disagreements[FALSE_ERROR]}",
            f"wrong values        {self.disagreements[WRONG_VALUE]} ({self.values_compared} compared)",
            f"crashes             {self.disagreements[CRASH]}",
        ]
        for exception in self.kind.exceptions:
            lines.append(f"exception {exception.name}: {self.exceptions[exception.name]}")
        return "\n  ".join(lines)

    def _print_disagreement(self, trial, disagreement, description):
        if disagreement == CRASH:
            # The last line of a traceback names the exception.
            description = description.splitlines()[-1]
        line = " ".join(description.split())
        history = "; ".join(trial.history) or "as made"
        print(f"{self.name} {trial.name} ({history}) {disagreement}: {line[:_MAX_PRINTED_CHARACTERS]}", flush=True)

    def _keep_workspace(self, trial, outcome):
        write_files(self.folder / trial.name, trial.files)
        report = {
            "history": trial.history,
            "disagreements": outcome.disagreements,
            "ours": [describe_finding(trial, finding) for finding in trial.findings],
            "theirs": trial.report,
        }
        text = json.dumps(report, indent=2, ensure_ascii=False)
        (self.folder / f"{trial.name}.json").write_text(text, encoding="utf-8", errors="backslashreplace")
