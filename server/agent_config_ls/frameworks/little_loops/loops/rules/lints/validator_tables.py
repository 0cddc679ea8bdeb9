"""Python in a shell action that spells out a list which little-loops' validator exports."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain

from agent_config_ls.model.findings import WARNING, Finding
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Scalar

from ...catalog.constants import MODEL_EVALUATORS, REQUIRED_EVALUATOR_FIELDS
from ...catalog.schema import loop_schema
from ...resolve.state import State
from .actions import span_of_match
from .settings import opt_out

_SWITCH = "gate_completeness_ok"
# Three or more quoted words.
_WORDS = r"""(?:[ \t\n,]*+(?:"\w+"|'\w+')){3,}+[ \t\n,]*+"""
# A set, a list or a tuple of them. After a name or a closing bracket, parentheses are a call.
_COLLECTION = re.compile(rf"\{{{_WORDS}\}}|\[{_WORDS}\]|(?<![\w)\]])\({_WORDS}\)")
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+\S+[ \t]+)?import[ \t]+(?P<names>\([^)]*+\)?|.*)", re.M)
_WORD = re.compile(r"\w+")


def copied_table_findings(state: State, switches: frozenset[str]) -> Iterator[Finding]:
    """A warning for each collection of words that all belong to one table, unless the script imports that table."""
    action = state.facts.action
    if state.facts.action_type != "shell" or _SWITCH in switches:
        return
    if not isinstance(action, Scalar) or "python3" not in (action.string or ""):
        return
    imported = set(_WORD.findall(" ".join(_IMPORT.findall(action.value))))
    for collection in _COLLECTION.finditer(action.value):
        words = set(_WORD.findall(collection[0]))
        table = next((name for name, members in _tables() if words <= members), None)
        if table is not None and table not in imported:
            message = (
                f"This copies values of little-loops' {code(table)}, so this check can disagree with "
                f"`ll-loop validate`. Import {code(table)} from `little_loops.fsm.validation`. {opt_out(_SWITCH)}"
            )
            yield Finding("copied-validator-table", WARNING, span_of_match(action, collection), message)


@cache
def _tables() -> list[tuple[str, set[str]]]:
    """The name and the words of each table. One that lies within another comes first."""
    evaluator = loop_schema().definition("evaluate").properties
    evaluator_types = set(evaluator["type"].choices)
    return [
        ("VALID_VISIBILITY", set(loop_schema().properties["visibility"].choices)),
        ("VALID_OPERATORS", set(evaluator["operator"].choices)),
        ("NON_LLM_EVALUATOR_TYPES", evaluator_types.difference(MODEL_EVALUATORS)),
        ("EVALUATOR_REQUIRED_FIELDS", evaluator_types),
        ("EVALUATOR_REQUIRED_FIELDS", set(chain.from_iterable(REQUIRED_EVALUATOR_FIELDS.values()))),
    ]
