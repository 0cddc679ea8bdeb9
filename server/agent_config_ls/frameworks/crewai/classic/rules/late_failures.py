"""Values that pass validation, and on which some releases raise when they come to use them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from agent_config_ls.model.findings import ERROR, Finding
from agent_config_ls.model.wording import code_list
from agent_config_ls.syntax.tree import ABSENT, Entry

from ...catalog import changes
from ...shared.values import agent_limit_findings, agent_value_findings
from ..resolve.builds import Build
from ..resolve.crew import Crew
from ..resolve.lineup import Lineup, agent_of, has_tools

_TEMPLATE_KEYS = ("system_template", "prompt_template", "response_template")


def late_failure_findings(crew: Crew, build: Build) -> Iterator[Finding]:
    """Errors for the values on which building an agent or a task raises, past its validation."""
    release = crew.release
    raises = f"CrewAI {release.version} raises"
    if build.class_name == "Task" and _is_null(build, "tools") and not release.has(changes.TASK_TOOLS_MAY_BE_NULL):
        agent = agent_of(crew, build)
        if agent is not None and agent.build is not None and has_tools(crew, agent.build):
            yield _error(build, "tools", f"{raises} on a null `tools` if the task's agent has tools. Remove the key.")
    if build.class_name != "Agent":
        return
    rejects_null_tools = release.has(changes.TOOLS_ARE_CHECKED) and not release.has(changes.AGENT_TOOLS_MAY_BE_NULL)
    if rejects_null_tools and _is_null(build, "tools"):
        yield _error(build, "tools", f"{raises} on a null `tools`. Remove the key.")
    yield from agent_value_findings(release, partial(_known_entry, build))
    if not release.has(changes.TEMPLATES_ARE_OPTIONAL):
        yield from _template_findings(build, raises)


def limit_findings(lineup: Lineup) -> Iterator[Finding]:
    """Errors for the limits with which an agent cannot do the task that it has."""
    crew = lineup.crew
    if lineup.process != "sequential":
        return
    agents = [agent_of(crew, task.build) for task in lineup.tasks or [] if task.build is not None]
    for agent in agents:
        if agent is not None and agent.build is not None:
            yield from agent_limit_findings(crew.release, partial(_known_entry, agent.build))


def _template_findings(build: Build, raises: str) -> Iterator[Finding]:
    values = {key: build.known(key) for key in _TEMPLATE_KEYS}
    missing = [key for key, value in values.items() if value is not None and value.is_null]
    for key in ("system_template", "prompt_template"):
        if values[key] and missing:
            yield _error(build, key, f"{raises} unless an agent has all three templates. Add {code_list(missing)}.")
            return


def _known_entry(build: Build, key: str) -> Entry | None:
    if build.known(key) is None:
        return None
    return build.values.entry(key)


def _is_null(build: Build, key: str) -> bool:
    value = build.known(key)
    return value is not None and value is not ABSENT and value.is_null


def _error(build: Build, key: str, message: str) -> Finding:
    return Finding("invalid-value", ERROR, build.values.entries[key].value_span, message)
