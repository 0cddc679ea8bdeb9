"""The project's settings for this tool, which the editor and the command line both read."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.syntax.tree import ABSENT, Entry, Mapping, Node, Sequence, string_scalars

from .analysis import Framework
from .baseline import Baseline, read_baseline
from .files import Files
from .findings import ERROR, HINT, INFO, WARNING, Severity
from .patterns import compile_patterns, is_valid_pattern
from .rules import Rule, load_rules
from .settings_tables import TOOL, SettingsTable, nearest_table
from .typos import nearest
from .wording import code, code_list

_KEYS = ("baseline", "exclude", "include", "known-names", "severity")
_SEVERITIES = {"error": ERROR, "warning": WARNING, "info": INFO, "hint": HINT, "off": None}
# As in `old\configs` or `configs\*.yaml`.
_BACKSLASH_AS_SEPARATOR = re.compile(r"\\(?:\w|\*[*.])")


@dataclass(eq=False)
class Settings:
    """The settings in the `table` of the file at `path`. A rule that is off has the severity None.

    `errors` has a message for each bad setting, which keeps its default.
    """

    path: Path | None = None
    table: Node = ABSENT
    severities: dict[str, Severity | None] = field(default_factory=dict)
    exclude: list[str] = field(default_factory=list)
    known_names: set[str] = field(default_factory=set)
    baseline: Baseline = field(default_factory=Baseline)
    errors: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._exclude_patterns = None
        if self.exclude:
            self._exclude_patterns = compile_patterns(self.exclude)

    @property
    def problems(self) -> list[str]:
        """The `errors`, and the reason if the baseline cannot be used."""
        return [problem for problem in (*self.errors, self.baseline.error) if problem]

    def excludes(self, path: Path) -> bool:
        """Whether the `exclude` setting turns off a file's findings."""
        if self.path is None or self._exclude_patterns is None:
            return False
        return self._exclude_patterns.match_file(path.relative_to(self.path.parent))


class _BadSetting(NamedTuple):
    node: Node
    message: str


def settings_for(files: Files, folder: Path, frameworks: tuple[Framework, ...]) -> Settings:
    """The nearest settings at or above a folder, which may name some frameworks and their rules."""
    found = nearest_table(files, folder)
    if found is None:
        return Settings()
    own_folder = found.document.source.path.parent
    if own_folder != folder:
        return files.memo(settings_for, own_folder, frameworks)
    return _settings_in(files, found, frameworks)


def rules_of(frameworks: tuple[Framework, ...]) -> dict[str, Rule]:
    """The rules of some frameworks and those that all share, by name."""
    return load_rules(tuple(package for framework in frameworks for package in framework.rule_packages))


def _settings_in(files: Files, found: SettingsTable, frameworks: tuple[Framework, ...]) -> Settings:
    document, table, misspelt_name = found
    path = document.source.path
    if document.has_errors:
        error = document.errors[0]
        return Settings(path, errors=[f"{path}:{error.span.line}: {error.message} No setting is read."])
    if misspelt_name is not None:
        problem = f"No setting in this table is read. Name it `[tool.{TOOL}]`."
        return Settings(path, errors=[f"{path}:{misspelt_name.span.line}: {problem}"])

    bad_settings = list(_bad_settings(table, frameworks))
    bad_nodes = {bad.node for bad in bad_settings}
    severity_entries = [entry for entry in table.get("severity").pairs() if entry.key not in bad_nodes]
    baseline_name = table.get("baseline").string
    baseline = Baseline()
    if baseline_name:
        baseline = files.memo(read_baseline, files.canonical(path.parent / baseline_name))
    return Settings(
        path=path,
        table=table,
        severities={entry.name: _SEVERITIES[entry.value.plain()] for entry in severity_entries},
        exclude=_valid_strings(table.get("exclude"), bad_nodes),
        known_names=set(_valid_strings(table.get("known-names"), bad_nodes)),
        baseline=baseline,
        errors=[f"{path}:{bad.node.span.line}: {bad.message} It is ignored." for bad in bad_settings],
    )


def _valid_strings(setting: Node, bad_nodes: set[Node]) -> list[str]:
    return [item.value for item in string_scalars(setting.elements()) if item not in bad_nodes]


def _bad_settings(table: Node, frameworks: tuple[Framework, ...]) -> Iterator[_BadSetting]:
    if not isinstance(table, Mapping):
        yield _BadSetting(table, f"{code(TOOL)} must be a table.")
    for entry in table.pairs():
        if entry.name not in _KEYS:
            yield _BadSetting(entry.key, f"{code(entry.name)} is not a setting: there are {code_list(_KEYS)}.")
        elif entry.name == "severity":
            yield from _bad_severities(entry, frameworks)
        elif entry.name == "include":
            yield from _bad_inclusions(entry, frameworks)
        elif entry.name != "baseline":
            yield from _bad_list_items(entry, are_patterns=entry.name == "exclude")
        elif not entry.value.string:
            yield _BadSetting(entry.key, "`baseline` must be the path of a file.")


def _bad_list_items(setting: Entry, are_patterns: bool) -> Iterator[_BadSetting]:
    if not isinstance(setting.value, Sequence):
        yield _BadSetting(setting.key, f"{code(setting.name)} must be a list of strings.")
    for item in setting.value.elements():
        if item.string is None:
            yield _BadSetting(item, f"An item of {code(setting.name)} is not a string.")
        elif are_patterns and not is_valid_pattern(item.string):
            yield _BadSetting(item, f"{code(item.string)} is not a valid pattern.")
        elif are_patterns and _BACKSLASH_AS_SEPARATOR.search(item.string):
            yield _BadSetting(item, f"{code(item.string)} needs `/` between folders, on Windows too.")


def _bad_inclusions(setting: Entry, frameworks: tuple[Framework, ...]) -> Iterator[_BadSetting]:
    names = sorted(framework.name.lower() for framework in frameworks)
    if not isinstance(setting.value, Mapping):
        yield _BadSetting(setting.key, f"`include` must be a table with patterns under {code_list(names, 'or')}.")
    for entry in setting.value.pairs():
        if entry.name.lower() in names:
            yield from _bad_list_items(entry, are_patterns=True)
        else:
            yield _BadSetting(entry.key, f"{code(entry.name)} is not a framework: there are {code_list(names)}.")


def _bad_severities(setting: Entry, frameworks: tuple[Framework, ...]) -> Iterator[_BadSetting]:
    if not isinstance(setting.value, Mapping):
        yield _BadSetting(setting.key, "`severity` must be a table of rule names.")
    for entry in setting.value.pairs():
        rules = rules_of(frameworks)
        if entry.name not in rules:
            suggestion = nearest(entry.name, rules)
            ending = f"; did you mean {code(suggestion)}?" if suggestion else "."
            yield _BadSetting(entry.key, f"There is no rule {code(entry.name)}{ending}")
        elif entry.value.string not in _SEVERITIES:
            message = f"The severity of {code(entry.name)} must be {code_list(_SEVERITIES, 'or')}."
            yield _BadSetting(entry.key, message)
