"""`check --statistics`: how many findings each rule has."""

from __future__ import annotations

import sys
from collections import Counter

from agent_config_ls.features.json_text import json_text
from agent_config_ls.model.findings import Finding


def print_statistics(findings: list[Finding], fixable: list[Finding], output_format: str) -> None:
    """Print a row for each rule and severity, the commonest first. `fixable` are those that `--fix` corrects."""
    counts = Counter((finding.rule, finding.severity) for finding in findings)
    fixable_counts = Counter((finding.rule, finding.severity) for finding in fixable)
    rows = []
    for rule, severity in sorted(counts, key=lambda kind: (-counts[kind], kind)):
        numbers = {"count": counts[rule, severity], "fixable": fixable_counts[rule, severity]}
        rows.append({"rule": rule, "severity": severity.name.lower(), **numbers})
    if output_format == "json":
        sys.stdout.write(json_text(rows))
        return
    width = len(str(max(counts.values(), default=0)))
    for row in rows:
        advice = f"  (`--fix` can correct {row['fixable']})" if row["fixable"] else ""
        print(f"{row['count']:{width}}  {row['severity']:7}  {row['rule']}{advice}")
