"""The project's settings table, which the editor and the command line both read."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from agent_config_ls.syntax.tree import ABSENT, Entry, Mapping, Node, Sequence, string_scalars

from .files import Files
from .findings import Severity
from .rules import rules_of
from .walk import compile_patterns, is_pattern
from .wording import code, code_list, nearest

TOOL = "agent-config-ls"
OWN_FILE = f"{TOOL}.toml"
_KEYS = ("exclude", "known-names", "severity")
_LEVELS = {**{severity.name.lower(): severity for severity in Severity}, "off": None}


@dataclass(eq=False)
class Settings:
    """`complaints` say which settings were bad; each of those keeps its default."""

    path: Path | None = None
    table: Node = ABSENT
    severities: dict[str, Severity | None] = field(default_factory=dict)
    exclude: list[str] = field(default_factory=list)
    known_names: set[str] = field(default_factory=set)
    errors: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._excluded = compile_patterns(self.exclude) if self.exclude else None

    def excludes(self, path: Path) -> bool:
        return bool(self.path and self._excluded and self._excluded.match_file(path.relative_to(self.path.parent)))


def settings_for(files: Files, folder: Path, packages: tuple[str, ...]) -> Settings:
    """The nearest settings at or above a folder. `packages` hold the rules that they may name."""
    for path, keys in ((folder / OWN_FILE, ()), (folder / "pyproject.toml", ("tool", TOOL))):
        if files.is_file(path) and (not keys or TOOL in files.text(path)):
            document = files.document(path, "toml")
            if document.has_errors:
                problem = document.errors[0]
                return Settings(errors=[f"{path}:{problem.span.line}: {problem.message} No setting is read."])
            if (table := document.root.get(*keys)) is not ABSENT:
                return _read(path, table, packages)
    return files.memo(settings_for, folder.parent, packages) if folder.parent != folder else Settings()


def _read(path: Path, table: Node, packages: tuple[str, ...]) -> Settings:
    faults = list(_faults(table, packages))
    faulty = {id(node) for node, _ in faults}

    def texts(key: str) -> list[str]:
        return [item.value for item in string_scalars(table.get(key).elements()) if id(item) not in faulty]

    levels = [entry for entry in table.get("severity").pairs() if id(entry.key) not in faulty]
    return Settings(
        path,
        table,
        {entry.name: _LEVELS[entry.value.plain()] for entry in levels},
        texts("exclude"),
        set(texts("known-names")),
        [f"{path}:{node.span.line}: {message} It is ignored." for node, message in faults],
    )


def _faults(table: Node, packages: tuple[str, ...]) -> Iterator[tuple[Node, str]]:
    if not isinstance(table, Mapping):
        yield table, f"{code(TOOL)} must be a table."
    for entry in table.pairs():
        if entry.name not in _KEYS:
            yield entry.key, f"{code(entry.name)} is not a setting: there are {code_list(_KEYS)}."
        elif entry.name == "severity":
            yield from _severity_faults(entry, packages)
        elif not isinstance(entry.value, Sequence):
            yield entry.key, f"{code(entry.name)} must be a list of strings."
        for item in entry.value.elements() if entry.name in ("exclude", "known-names") else ():
            if item.string is None:
                yield item, f"An item of {code(entry.name)} is not a string."
            elif entry.name == "exclude" and not is_pattern(item.string):
                yield item, f"{code(item.string)} is not a valid pattern."


def _severity_faults(table: Entry, packages: tuple[str, ...]) -> Iterator[tuple[Node, str]]:
    if not isinstance(table.value, Mapping):
        yield table.key, "`severity` must be a table of rule names."
    for entry in table.value.pairs():
        if entry.name not in (rules := rules_of(packages)):
            meant = nearest(entry.name, rules)
            yield (
                entry.key,
                f"There is no rule {code(entry.name)}" + (f"; did you mean {code(meant)}?" if meant else "."),
            )
        elif entry.value.string not in _LEVELS:
            yield entry.key, f"The severity of {code(entry.name)} must be {code_list(_LEVELS, 'or')}."
