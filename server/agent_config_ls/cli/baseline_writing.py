"""`check --write-baseline`."""

from __future__ import annotations

from collections import Counter, defaultdict
from pathlib import Path

from agent_config_ls.model.baseline import HEADER, Baseline, baseline_text, read_baseline, readable_entries
from agent_config_ls.model.finding_keys import FindingKey, finding_key
from agent_config_ls.model.paths import canonical, real_path
from agent_config_ls.model.workspace import Workspace

from .arguments import UsageError
from .checker import Checker, Results
from .saving import save


def write_baseline(checker: Checker, results: Results, argument: Path) -> int:
    """Write the findings to a baseline, and return how many it lists. Raises `UsageError` if it cannot be written.

    The entries for files and rules that this run has left out stay.
    """
    path = canonical(argument.absolute())
    # `--tracked` would hide a baseline that has yet to be added.
    files = Workspace(()).files
    source = files.source(path)
    old = read_baseline(files, path)
    if source is not None:
        _require_replaceable(old, source.text)
        old.entries = old.entries or readable_entries(source.text)

    entries = defaultdict[str, Counter[FindingKey]](Counter)
    for name, keys in old.entries.items():
        entries[name].update(key for key in keys.elements() if not checker.has_looked_for(old.path_of(name), key))
    documents = {analysis.path: analysis.document for analysis in results.checked}
    for finding in results.findings:
        document = documents[finding.span.path]
        entries[old.name_of(finding.span.path)][finding_key(document, finding)] += 1

    try:
        save(real_path(path), baseline_text(entries, source.newline if source else "\n").encode())
    except OSError as error:
        raise UsageError(f"The baseline {argument} cannot be written: {error.strerror}.") from None
    return sum(keys.total() for keys in entries.values())


def _require_replaceable(baseline: Baseline, text: str) -> None:
    """Raise `UsageError` unless a file is empty, or a baseline that this release wrote. A merge may have broken it."""
    if baseline.is_of_later_release:
        raise UsageError(baseline.error)
    is_empty = baseline.path.stat().st_size == 0
    if baseline.error and HEADER not in text and not is_empty:
        raise UsageError(f"{baseline.path} is no baseline, so it is left as it is. Name another file.")
