"""Rules in `context.policy_rules` that test a dimension which nothing scores."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import WARNING, Finding, Fix
from agent_config_ls.model.typos import KnownNames
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Scalar

from ...locate.built_ins import ELIDED
from ...resolve.loop import Loop
from ...resolve.shell_scripts import Line, script_lines
from .settings import opt_out

_SWITCH = "policy_dims_scored_ok"
# The overall score, which is always there.
_AGGREGATE = "aggregate"
# What stands between the `&` of a rule such as `clarity:>=80 & kind:==bug -> publish`.
_CONDITION_TEXT = re.compile(r"[^&\s][^&]*")
_CONDITION = re.compile(r"(?P<dimension>\w[\w\s-]*+):\s*(?P<operator>[<>=!]=|[<>])\s*(?P<value>\S.*)")
_STATE_NAME = re.compile(r"\w[\w-]*")
_SCORE_FILE = re.compile(r"rubric-dim-([\w-]+)\.txt")


def unscored_dimension_findings(loop: Loop) -> Iterator[Finding]:
    """A warning on the first use of each dimension that is neither listed in `context` nor written by a script."""
    rules = loop.merged.get("context", "policy_rules")
    if not isinstance(rules, Scalar) or not rules.string or _SWITCH in loop.lint_switches:
        return
    scored = _scored_dimensions(loop)
    if ELIDED in scored:
        return
    known_names = KnownNames(sorted(scored))
    for name, start in _tested_dimensions(rules.value).items():
        if name in scored:
            continue
        part = (start, start + len(name))
        advice = "Add it to `context.rubric_dimensions`."
        fixes: tuple[Fix, ...] = ()
        suggestion = _as_scored(name) if _as_scored(name) in scored else known_names.nearest(name)
        if suggestion:
            advice = f"Did you mean {code(suggestion)}?"
            fixes = (change_to(rules, suggestion, part),)
        message = f"Nothing scores {code(name)}, so this test always has the same result. {advice} {opt_out(_SWITCH)}"
        yield Finding("unscored-dimension", WARNING, rules.span_of(*part).first_line, message, fixes)


def _scored_dimensions(loop: Loop) -> set[str]:
    """The names that get a score. `ELIDED` is among them if the index of built-in loops has left out a source."""
    context = loop.merged.get("context")
    names = str(context.get("rubric_dimensions").plain() or "").split("|")
    typed_names = str(context.get("frontmatter_dimensions").plain() or "").split("|")
    names += [typed_name.partition(":")[0] for typed_name in typed_names]
    scored = {_AGGREGATE, *(_as_scored(name) for name in names if name.strip())}
    for state in loop.states.values():
        action = state.facts.action.string
        if action and state.facts.action_type in ("shell", None):
            scored.update([ELIDED] if action == ELIDED else _SCORE_FILE.findall(action))
    return scored


def _as_scored(name: str) -> str:
    """The name under which a listed dimension's score is kept. A rule must spell it that way."""
    return "-".join(name.lower().split())


def _tested_dimensions(rules: str) -> dict[str, int]:
    """Each dimension that the rules test, with the index of its first use. There are none if a rule is malformed."""
    starts: dict[str, int] = {}
    for line in script_lines(rules):
        if line.is_comment or not line.text.strip():
            continue
        conditions = _conditions(line)
        if conditions is None:
            return {}
        for condition in conditions:
            starts.setdefault(condition["dimension"].rstrip(), line.start + condition.start())
    return starts


def _conditions(rule: Line) -> list[re.Match[str]] | None:
    """The conditions of a rule, or None if it is malformed. The rule `* -> state` has none."""
    tests, _, target = rule.text.partition("->")
    if not _STATE_NAME.fullmatch(target.strip()):
        return None
    if tests.strip() == "*":
        return []
    conditions = []
    for text in _CONDITION_TEXT.finditer(tests):
        condition = _CONDITION.match(tests, text.start(), text.end())
        if condition is None or not _has_fitting_value(condition):
            return None
        conditions.append(condition)
    return conditions or None


def _has_fitting_value(condition: re.Match[str]) -> bool:
    """Whether a condition's value suits its operator. Only `==` and `!=` take text."""
    if condition["operator"] in ("==", "!="):
        return True
    try:
        float(condition["value"])
    except ValueError:
        return False
    return True
