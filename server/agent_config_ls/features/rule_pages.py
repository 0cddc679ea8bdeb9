"""The pages of rules, for `explain` and for docs/rules.md."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from agent_config_ls.model.rules import Rule

# The name of a code block's language, where that is not the file's suffix.
_LANGUAGES = {"yml": "yaml", "py": "python", "md": "markdown", "txt": ""}
_INTRODUCTION = """# Rules

`agent-config-ls explain RULE` prints one of these pages. The severity given is the usual one: a mistake in
something that the framework never uses is reported more softly. [Settings](settings.md) tells how to change or
silence a rule. `make docs` writes this file from the `rules.toml` files, whose examples run as tests.
"""


def rule_page(rule: Rule, level: int = 1) -> str:
    """A rule's page in Markdown, under a heading of the given level."""
    paragraphs = [
        f"{'#' * level} {rule.name}",
        f"{rule.summary} Severity: {rule.severity}.",
        rule.explanation.strip(),
    ]
    reported = rule.bad
    paragraphs.append("Reported:")
    paragraphs += [_file_block(path, text) for path, text in reported.items()]
    paragraphs.append("Mended:")
    paragraphs += [_file_block(path, text) for path, text in rule.good.items() if reported.get(path) != text]
    return "\n\n".join(paragraphs) + "\n"


def manual(rules: Iterable[Rule]) -> str:
    """The text of docs/rules.md: for each group of rules, a table and then their pages."""
    parts = [_INTRODUCTION]
    for group, members in groupby(rules, key=lambda rule: rule.group):
        by_name = sorted(members, key=lambda rule: rule.name)
        parts.append(f"## {group}\n")
        parts.append(_table(by_name))
        parts += [rule_page(rule, level=3) for rule in by_name]
    return "\n".join(parts)


def _table(rules: list[Rule]) -> str:
    rows = ["| Rule | Severity | Reports |", "| --- | --- | --- |"]
    rows += [f"| [{rule.name}](#{rule.name}) | {rule.severity} | {rule.summary} |" for rule in rules]
    return "\n".join(rows) + "\n"


def _file_block(path: str, text: str) -> str:
    suffix = path.rpartition(".")[2]
    return f"`{path}`\n```{_LANGUAGES.get(suffix, suffix)}\n{text}```"
