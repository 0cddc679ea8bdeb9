"""The baseline file, which lists the findings that a project has accepted for now."""

from __future__ import annotations

import json
import os
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from agent_config_ls.syntax.document import Document

from .files import Files
from .finding_keys import FindingKey, finding_key
from .findings import INFO, Finding
from .paths import relative_name
from .wording import printable

FORMAT_VERSION = 1
HEADER = "# The findings that agent-config-ls does not report. `check --write-baseline` writes this file."
_FIELDS = ("path", *FindingKey._fields)


class Matches(NamedTuple):
    """The findings of a file that are `new`, and the keys of those that the baseline `lists`."""

    new: list[Finding]
    listed: Counter[FindingKey]


@dataclass(eq=False)
class Baseline:
    """How often the file at `path` lists each key, by the name of the config. `error` says why it lists none."""

    path: Path = Path()
    entries: dict[str, Counter[FindingKey]] = field(default_factory=dict)
    error: str = ""
    is_of_later_release: bool = False

    def name_of(self, config: Path) -> str:
        """What the baseline calls a config: its path from the baseline's folder."""
        return printable(relative_name(config, self.path.parent))

    def path_of(self, name: str) -> Path:
        """The config that the baseline has under a name."""
        return Path(os.path.normpath(self.path.parent / name))

    def match(self, document: Document, findings: list[Finding]) -> Matches:
        """A file's findings, split by whether they are listed. A hint never is."""
        unused = Counter[FindingKey]()
        if self.entries:
            unused.update(self.entries.get(self.name_of(document.source.path)))
        matches = Matches([], Counter())
        for finding in findings:
            key = finding_key(document, finding) if unused and finding.severity <= INFO else None
            if key is not None and unused[key] > 0:
                unused[key] -= 1
                matches.listed[key] += 1
            else:
                matches.new.append(finding)
        return matches


def read_baseline(files: Files, path: Path) -> Baseline:
    """The baseline in a file. One that cannot be used has an `error` and no entries."""
    source = files.source(path)
    if source is None:
        return Baseline(path, error=f"There is no baseline {path}. Make it with `check --write-baseline`.")
    if source.read_error is not None:
        return Baseline(path, error=f"The baseline {path} is not read. {source.read_error.message}")
    try:
        content = tomllib.loads(source.text)
        version = content.get("version")
        if type(version) is int and version > FORMAT_VERSION:
            error = f"The baseline {path} has format version {version}, and needs a later agent-config-ls. Upgrade it."
            return Baseline(path, error=error, is_of_later_release=True)
        return Baseline(path, _entries_in(content))
    except (ValueError, RecursionError) as error:
        return Baseline(
            path, error=f"The baseline {path} is not read: {error}. Write it again with `--write-baseline`."
        )


def readable_entries(text: str) -> dict[str, Counter[FindingKey]]:
    """The entries on the intact lines of a broken baseline, such as both sides of a conflict."""
    entries = defaultdict[str, Counter[FindingKey]](Counter)
    for line in text.splitlines():
        with suppress(ValueError, RecursionError):
            for name, keys in _entries_in(tomllib.loads(f"version = {FORMAT_VERSION}\nfindings = [{line}]")).items():
                entries[name] += keys
    return dict(entries)


def baseline_text(entries: dict[str, Counter[FindingKey]], newline: str) -> str:
    """The text of a baseline. Each finding is a line that stands alone, in sorted order, so that changes merge."""
    rows = sorted((name, *key) for name, keys in entries.items() for key in keys.elements())
    lines = [HEADER, f"version = {FORMAT_VERSION}", "findings = [", *map(_line, rows), "]", ""]
    return newline.join(lines)


def _line(row: Iterable[str]) -> str:
    pairs = zip(_FIELDS, row, strict=True)
    # A printable string is the same in JSON as in TOML.
    fields = [f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in pairs if value]
    return f"  {{ {', '.join(fields)} }},"


def _entries_in(content: dict[str, Any]) -> dict[str, Counter[FindingKey]]:
    """The entries in a parsed baseline. Raises `ValueError` with the reason if it has another shape."""
    findings = content.get("findings")
    if content.get("version") != FORMAT_VERSION or not isinstance(findings, list):
        raise ValueError(f"it needs `version = {FORMAT_VERSION}` and a list of `findings`")
    entries = defaultdict[str, Counter[FindingKey]](Counter)
    for number, finding in enumerate(findings, start=1):
        is_table_of_strings = isinstance(finding, dict) and all(isinstance(value, str) for value in finding.values())
        if not is_table_of_strings or not {"path", "rule"} <= finding.keys() <= set(_FIELDS):
            raise ValueError(f"finding {number} needs a `path` and a `rule`, and may have a `place` and a `text`")
        entries[finding.pop("path")][FindingKey(**finding)] += 1
    return dict(entries)
