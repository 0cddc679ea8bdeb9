"""All findings for a crew file and for an agent file."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, HINT, Finding
from agent_config_ls.model.symbols import unresolved_findings
from agent_config_ls.model.wording import describe_value
from agent_config_ls.syntax.tree import Mapping

from ...shared.values import agent_value_findings
from ..catalog.constants import DOES_NOT_LOAD
from ..resolve.blocks import Agent, Block
from ..resolve.crew import Crew
from ..resolve.project import crews_that_load, why_agent_is_unread
from ..scopes.references import CrewReferences
from .crew_shape import findings_for_part_in_crew, idle_agent_findings, manager_findings, task_list_findings
from .inputs import doubled_brace_findings, manager_placeholder_findings, unused_input_findings
from .missing_settings import missing_condition_findings, missing_key_findings, task_without_agent_findings
from .python_references import python_reference_findings
from .schema_violations import violation_findings
from .tools import tool_findings
from .unknown_keys import unknown_key_findings
from .values import overridden_key_findings, task_value_findings, value_findings


def crew_findings(references: CrewReferences) -> Iterator[Finding]:
    """The findings for a crew file. A release that we do not know gets none."""
    crew = references.crew
    if not crew.release.is_known:
        return
    yield from _block_findings(crew)
    yield from unresolved_findings(references.agent_files())
    for task in crew.tasks:
        yield from _block_findings(task)
        yield from unresolved_findings(references.names_in(task))
        yield from tool_findings(task)
        yield from task_value_findings(crew, task)
        yield from task_without_agent_findings(crew, task)
        yield from missing_condition_findings(task)
        yield from doubled_brace_findings(crew, task)
    yield from task_list_findings(crew)
    yield from manager_findings(crew)
    yield from idle_agent_findings(crew)
    yield from unused_input_findings(crew)


def agent_findings(agent: Agent, crews: list[Crew]) -> Iterator[Finding]:
    """The findings for an agent file, which lies beside `crews`."""
    if not agent.release.is_known:
        return
    yield from _block_findings(agent)
    yield from tool_findings(agent)
    yield from overridden_key_findings(agent)
    yield from agent_value_findings(agent.release, agent.values.entry)
    users = crews_that_load(agent, crews)
    why_unread = "" if users else why_agent_is_unread(agent, crews)
    if why_unread:
        yield Finding("unused-agent", HINT, agent.span, why_unread)
    for crew in users:
        yield from findings_for_part_in_crew(crew, agent)
        if any(name in crew.listed_names for name in crew.names_for(agent.path)):
            yield from doubled_brace_findings(crew, agent)
        else:
            yield from manager_placeholder_findings(agent)


def _block_findings(block: Block) -> Iterator[Finding]:
    node = block.node
    if not isinstance(node, Mapping):
        if node.is_written:
            message = f"The file must hold an object, but this is {describe_value(node)}. {DOES_NOT_LOAD}"
            yield Finding("wrong-type", ERROR, node.span.first_line, message)
        return
    yield from unknown_key_findings(block)
    yield from missing_key_findings(block)
    yield from violation_findings(block)
    yield from value_findings(block)
    yield from python_reference_findings(block)
