"""What an agent, a task or a crew needs, and does not have."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.findings import ERROR, Finding, Fix, LazyEdits
from agent_config_ls.model.placeholders import TEXT_PLACEHOLDER
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Mapping

from ...catalog.constants import REQUIRED_KEYS
from ...shared.crew_shape import NEEDS_AN_AGENT
from ..catalog.constants import DOES_NOT_LOAD, REQUIRED_CREW_KEYS
from ..resolve.blocks import Agent, Block, Task
from ..resolve.crew import Crew
from .unknown_keys import keys_meant_by_unknown_ones

_MOST_AGENTS_OFFERED = 5


def missing_key_findings(block: Block) -> Iterator[Finding]:
    """Errors for the required keys that a block lacks. One that is misspelt has its error there."""
    if isinstance(block, Agent) and block.node.get("from_repository"):
        return
    required = REQUIRED_KEYS[block.class_name] or REQUIRED_CREW_KEYS
    missing = [key for key in required if block.node.entry(key) is None]
    if isinstance(block, Agent):
        yield from _null_text_findings(block)
    if missing:
        misspelt = keys_meant_by_unknown_ones(block)
        missing = [key for key in missing if key not in misspelt]
    if not missing:
        return

    problem = f"This {block.class_name.lower()} has no {code_list(missing, 'or')}."
    fixes: tuple[Fix, ...] = ()
    if any(block.values.entry(key) for key in missing):
        problem += " It must be at the top level, not under `settings`."
    elif not isinstance(block, Crew):
        fixes = _addition(block, f"Add {code_list(missing)}", dict.fromkeys(missing, TEXT_PLACEHOLDER))
    yield Finding("missing-key", ERROR, block.span, f"{problem} {DOES_NOT_LOAD}", fixes, names=tuple(missing))


def task_without_agent_findings(crew: Crew, task: Task) -> Iterator[Finding]:
    """An error if a task of a sequential crew has no agent."""
    if crew.process != "sequential" or not task.node.get("agent").is_null:
        return
    if "agent" in keys_meant_by_unknown_ones(task) or "process" in keys_meant_by_unknown_ones(crew):
        return
    message = f"This task has no `agent`. {NEEDS_AN_AGENT} Name one from `agents`."
    entry = task.node.entry("agent")
    if entry is not None:
        yield Finding("task-without-agent", ERROR, entry.value_span, message)
        return
    fixes: list[Fix] = []
    for name in islice(crew.listed_names, _MOST_AGENTS_OFFERED):
        fixes += _addition(task, f"Give it to {code(name)}", {"agent": name})
    yield Finding("task-without-agent", ERROR, task.span, message, tuple(fixes))


def missing_condition_findings(task: Task) -> Iterator[Finding]:
    """An error if a conditional task has no condition. The project's own class may bring one."""
    if not task.is_conditional or task.own_class is not None or not task.node.get("condition").is_null:
        return
    if "condition" not in keys_meant_by_unknown_ones(task):
        message = "This conditional task has no `condition`, so the run raises on it. Add a Python reference."
        yield Finding("missing-key", ERROR, task.node.get("type").span, message)


def _null_text_findings(agent: Agent) -> Iterator[Finding]:
    for key in REQUIRED_KEYS["Agent"]:
        entry = agent.node.entry(key)
        if entry is not None and entry.value.is_null:
            message = f"{code(key)} is required, and may not be null. {DOES_NOT_LOAD} Give it a value."
            yield Finding("missing-key", ERROR, entry.value_span, message)


def _addition(block: Block, title: str, values: dict[str, str]) -> tuple[Fix, ...]:
    mapping = block.node
    if not isinstance(mapping, Mapping):
        return ()
    return (Fix(title, LazyEdits(lambda: [add_entries(mapping, values)]), placeholders=(TEXT_PLACEHOLDER,)),)
