"""Which files and findings a run of `check` is about, after its options, the settings and the baseline."""

from __future__ import annotations

import os
from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from agent_config_ls.features.diagnostics import findings_before_baseline
from agent_config_ls.features.recognition import why_unchecked
from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.baseline import Baseline, Matches, read_baseline
from agent_config_ls.model.finding_keys import FindingKey
from agent_config_ls.model.findings import INFO, Finding
from agent_config_ls.model.paths import canonical
from agent_config_ls.model.settings import Settings

from .arguments import UsageError
from .output import with_progress
from .rule_names import rule_selection
from .targets import targets_of_check


@dataclass
class Results:
    """The `findings` to report in the files that were `checked`. `listed` are those that each baseline held back."""

    checked: list[Analysis] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    listed: dict[Baseline, dict[str, Counter[FindingKey]]] = field(default_factory=lambda: defaultdict(dict))

    @property
    def paths(self) -> list[Path]:
        """The files that were checked."""
        return [analysis.path for analysis in self.checked]

    @property
    def listed_count(self) -> int:
        """How many findings the baselines held back."""
        return sum(keys.total() for by_name in self.listed.values() for keys in by_name.values())


class Checker:
    """Checks what a command line asks for. Making one raises `UsageError` if that is not there."""

    def __init__(self, arguments: Namespace) -> None:
        self.targets = targets_of_check(arguments)
        self.workspace = self.targets.workspace
        self.rules = rule_selection(self.workspace, arguments)
        # This takes the place of the one in the settings.
        self._given_baseline: Baseline | None = None
        if arguments.write_baseline is not None:
            self._given_baseline = Baseline()
        elif arguments.baseline is not None:
            self._given_baseline = read_baseline(self.workspace.files, canonical(arguments.baseline.absolute()))
            if self._given_baseline.error:
                raise UsageError(self._given_baseline.error)

    def configs(self, activity: str) -> Iterator[Analysis]:
        """The analysis of each file to check. A long run shows the `activity` on a progress bar."""
        for path in with_progress(sorted(self.targets.paths), activity):
            analysis = self.workspace.analysis(path)
            if analysis is not None and not why_unchecked(self.workspace, analysis):
                yield analysis

    def matches(self, analysis: Analysis) -> Matches:
        """A file's findings under the selected rules, hints included, split by whether its baseline lists them."""
        findings = findings_before_baseline(self.workspace, analysis)
        selected = [finding for finding in findings if self.rules.has(finding.rule)]
        return self._baseline_under(self.workspace.settings(analysis)).match(analysis.document, selected)

    def run(self) -> Results:
        """The results for all the files."""
        results = Results()
        for analysis in self.configs("Checking"):
            matches = self.matches(analysis)
            results.checked.append(analysis)
            results.findings += [finding for finding in matches.new if finding.severity <= INFO]
            if matches.listed:
                baseline = self._baseline_under(self.workspace.settings(analysis))
                results.listed[baseline][baseline.name_of(analysis.path)] = matches.listed
        return results

    @cached_property
    def settings(self) -> list[Settings]:
        """The settings of all the files, even of those that a mistake in them keeps from being checked."""
        folders = dict.fromkeys([*self.targets.folders, *(path.parent for path in sorted(self.targets.paths))])
        by_path = {settings.path: settings for settings in map(self.workspace.settings_in, folders)}
        return list(by_path.values())

    def bad_settings(self) -> list[str]:
        """A message for each setting that is not followed."""
        uses_own_baseline = self._given_baseline is None
        messages = (settings.problems if uses_own_baseline else settings.errors for settings in self.settings)
        return list(dict.fromkeys(message for in_one_file in messages for message in in_one_file))

    def count_stale_entries(self, results: Results) -> int:
        """How many entries of the baselines matched no finding, though this run would have found theirs."""
        # A file that does not parse holds most of its findings back.
        broken = {analysis.path for analysis in results.checked if analysis.document.has_errors}
        count = 0
        for baseline in {self._baseline_under(settings) for settings in self.settings}:
            for name, keys in baseline.entries.items():
                path = baseline.path_of(name)
                unused = keys - results.listed.get(baseline, {}).get(name, Counter())
                if path not in broken:
                    count += sum(self.has_looked_for(path, key) for key in unused.elements())
        return count

    def has_looked_for(self, path: Path, key: FindingKey) -> bool:
        """Whether this run covers the file and the rule of a baseline's entry."""
        is_gone = self.targets.cover(path) and not os.path.lexists(path)
        return (path in self.targets.paths or is_gone) and self.rules.has(key.rule)

    def _baseline_under(self, settings: Settings) -> Baseline:
        return self._given_baseline or settings.baseline
