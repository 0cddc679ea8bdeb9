"""The project's settings for this tool, which the editor and the command line both read."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from agent_config_ls.syntax.tree import ABSENT, Entry, Mapping, Node, Sequence, string_scalars

from .files import Files
from .findings import ERROR, HINT, INFO, WARNING, Severity
from .rules import load_rules
from .typos import nearest
from .walk import compile_patterns, is_valid_pattern
from .wording import code, code_list

TOOL = "agent-config-ls"
SETTINGS_FILE = f"{TOOL}.toml"
_KEYS = ("exclude", "known-names", "severity")
_SEVERITIES = {"error": ERROR, "warning": WARNING, "info": INFO, "hint": HINT, "off": None}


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
    errors: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._exclude_patterns = None
        if self.exclude:
            self._exclude_patterns = compile_patterns(self.exclude)

    def excludes(self, path: Path) -> bool:
        """Whether the `exclude` setting turns off a file's findings."""
        if self.path is None or self._exclude_patterns is None:
            return False
        return self._exclude_patterns.match_file(path.relative_to(self.path.parent))


class _BadSetting(NamedTuple):
    node: Node
    message: str


def settings_for(files: Files, folder: Path, rule_packages: tuple[str, ...]) -> Settings:
    """The nearest settings at or above a folder. `rule_packages` hold the rules that they may name."""
    own_file = folder / SETTINGS_FILE
    pyproject = folder / "pyproject.toml"
    settings = None
    if files.is_file(own_file):
        settings = _settings_in_file(files, own_file, (), rule_packages)
    if settings is None and files.is_file(pyproject) and TOOL in files.text(pyproject):
        settings = _settings_in_file(files, pyproject, ("tool", TOOL), rule_packages)
    if settings is not None:
        return settings
    if folder.parent == folder:
        return Settings()
    return files.memo(settings_for, folder.parent, rule_packages)


def _settings_in_file(
    files: Files, path: Path, table_path: tuple[str, ...], rule_packages: tuple[str, ...]
) -> Settings | None:
    """The settings in a table of a TOML file, or None if the file has no such table."""
    document = files.document(path, "toml")
    if document.has_errors:
        error = document.errors[0]
        return Settings(path, errors=[f"{path}:{error.span.line}: {error.message} No setting is read."])
    table = document.root.get(*table_path)
    if table is ABSENT:
        return None

    bad_settings = list(_bad_settings(table, rule_packages))
    bad_nodes = {bad.node for bad in bad_settings}
    severity_entries = [entry for entry in table.get("severity").pairs() if entry.key not in bad_nodes]
    return Settings(
        path=path,
        table=table,
        severities={entry.name: _SEVERITIES[entry.value.plain()] for entry in severity_entries},
        exclude=_valid_strings(table.get("exclude"), bad_nodes),
        known_names=set(_valid_strings(table.get("known-names"), bad_nodes)),
        errors=[f"{path}:{bad.node.span.line}: {bad.message} It is ignored." for bad in bad_settings],
    )


def _valid_strings(setting: Node, bad_nodes: set[Node]) -> list[str]:
    return [item.value for item in string_scalars(setting.elements()) if item not in bad_nodes]


def _bad_settings(table: Node, rule_packages: tuple[str, ...]) -> Iterator[_BadSetting]:
    if not isinstance(table, Mapping):
        yield _BadSetting(table, f"{code(TOOL)} must be a table.")
    for entry in table.pairs():
        if entry.name not in _KEYS:
            yield _BadSetting(entry.key, f"{code(entry.name)} is not a setting: there are {code_list(_KEYS)}.")
        elif entry.name == "severity":
            yield from _bad_severities(entry, rule_packages)
        else:
            yield from _bad_list_items(entry)


def _bad_list_items(setting: Entry) -> Iterator[_BadSetting]:
    if not isinstance(setting.value, Sequence):
        yield _BadSetting(setting.key, f"{code(setting.name)} must be a list of strings.")
    for item in setting.value.elements():
        if item.string is None:
            yield _BadSetting(item, f"An item of {code(setting.name)} is not a string.")
        elif setting.name == "exclude" and not is_valid_pattern(item.string):
            yield _BadSetting(item, f"{code(item.string)} is not a valid pattern.")


def _bad_severities(setting: Entry, rule_packages: tuple[str, ...]) -> Iterator[_BadSetting]:
    if not isinstance(setting.value, Mapping):
        yield _BadSetting(setting.key, "`severity` must be a table of rule names.")
    for entry in setting.value.pairs():
        rules = load_rules(rule_packages)
        if entry.name not in rules:
            suggestion = nearest(entry.name, rules)
            ending = f"; did you mean {code(suggestion)}?" if suggestion else "."
            yield _BadSetting(entry.key, f"There is no rule {code(entry.name)}{ending}")
        elif entry.value.string not in _SEVERITIES:
            message = f"The severity of {code(entry.name)} must be {code_list(_SEVERITIES, 'or')}."
            yield _BadSetting(entry.key, message)
