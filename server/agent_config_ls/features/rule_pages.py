"""The pages of rules, for `explain` and for docs/rules.md."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from agent_config_ls.model.rules import Rule

_LANGUAGES = {"yaml": "yaml", "yml": "yaml", "toml": "toml", "json": "json", "py": "python", "md": "markdown"}
_INTRODUCTION = """# Rules

`agent-config-ls explain RULE` prints one of these pages. The severity given is the usual one: a mistake in
something that the framework never uses is reported more softly. [Settings](settings.md) tells how to change or
silence a rule. `make docs` writes this file from the `rules.toml` files, whose examples run as tests.
"""


def rule_page(rule: Rule, level: int = 1) -> str:
    parts = [f"{'#' * level} {rule.name}", f"{rule.summary} Severity: {rule.severity}.", rule.explanation.strip()]
    bad, good = rule.bad, rule.good
    parts += ["Reported:", *(_listing(path, text) for path, text in bad.items())]
    parts += ["Mended:", *(_listing(path, text) for path, text in good.items() if bad.get(path) != text)]
    return "\n\n".join(parts) + "\n"


def manual(rules: Iterable[Rule]) -> str:
    parts = [_INTRODUCTION]
    for group, members in groupby(rules, key=lambda rule: rule.group):
        ordered = sorted(members, key=lambda rule: rule.name)
        rows = "".join(f"| [{rule.name}](#{rule.name}) | {rule.severity} | {rule.summary} |\n" for rule in ordered)
        parts += [f"## {group}\n", f"| Rule | Severity | Reports |\n| --- | --- | --- |\n{rows}"]
        parts += [rule_page(rule, level=3) for rule in ordered]
    return "\n".join(parts)


def _listing(path: str, text: str) -> str:
    return f"`{path}`\n```{_LANGUAGES.get(path.rpartition('.')[2], '')}\n{text}```"
