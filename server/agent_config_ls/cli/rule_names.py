"""The rules that a command line names."""

from __future__ import annotations

from argparse import Namespace
from typing import NamedTuple

from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code
from agent_config_ls.model.workspace import Workspace

from .arguments import UsageError

_EVERY_RULE = "ALL"


class RuleSelection(NamedTuple):
    """The rules of `--select`, which is None for all, and those of `--ignore`."""

    selected: set[str] | None
    ignored: set[str]

    def has(self, rule: str) -> bool:
        """Whether a rule is to be reported."""
        return rule not in self.ignored and (self.selected is None or rule in self.selected)


def rule_selection(workspace: Workspace, arguments: Namespace) -> RuleSelection:
    """The rules that `check` is asked for. Raises `UsageError` if one does not exist."""
    selected = _names_in(arguments.select)
    ignored = _names_in(arguments.ignore)
    for name in (*(name for name in selected if name != _EVERY_RULE), *ignored):
        require_rule(workspace, name)
    if arguments.select is None or _EVERY_RULE in selected:
        return RuleSelection(None, set(ignored))
    if set(selected) <= set(ignored):
        raise UsageError("`--select` names no rule that is not ignored, so nothing would be checked. Name one.")
    return RuleSelection(set(selected), set(ignored))


def require_rule(workspace: Workspace, name: str) -> None:
    """Raise `UsageError`, with the nearest name, unless there is a rule of this one."""
    if name not in workspace.rules:
        suggestion = nearest(name, workspace.rules)
        advice = f"Did you mean {code(suggestion)}?" if suggestion else "`agent-config-ls explain` lists them."
        raise UsageError(f"There is no rule {code(name)}. {advice}")


def _names_in(options: list[str] | None) -> list[str]:
    """The names in all uses of an option, each of which may have several between commas."""
    return " ".join(options or []).replace(",", " ").split()
