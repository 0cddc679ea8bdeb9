"""Values that pass validation, and on which some releases raise when they come to use them."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, Finding
from agent_config_ls.model.pydantic_coercion import coerce_like_pydantic
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import ABSENT

from ..catalog import changes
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
    if release.has(changes.SYSTEM_PROMPT_FLAG_IS_CHECKED) and _is_null(build, "use_system_prompt"):
        yield _error(
            build, "use_system_prompt", f"{raises} on a null `use_system_prompt`. Give it a value or remove it."
        )
    model = build.known("llm")
    if release.has(changes.CREW_BASE_IS_A_METACLASS) and model is not None and model.string == "":
        yield _error(build, "llm", f"{raises} on an empty `llm`. Name a model, or remove the key.")
    if not release.has(changes.TEMPLATES_ARE_OPTIONAL):
        yield from _template_findings(build, raises)


def limit_findings(lineup: Lineup) -> Iterator[Finding]:
    """Errors for the limits with which an agent cannot do the task that it has."""
    crew = lineup.crew
    if lineup.process != "sequential":
        return
    limits = {"max_execution_time": changes.TIME_LIMIT_IS_CHECKED, "max_iter": changes.NO_ITERATIONS_RECURSE}
    agents = [agent_of(crew, task.build) for task in lineup.tasks or [] if task.build is not None]
    for agent in agents:
        for key, change in limits.items():
            if agent is None or agent.build is None or not crew.release.has(change):
                continue
            value = agent.build.known(key)
            number = coerce_like_pydantic(value.plain(), ("integer",)) if value is not None else None
            if isinstance(number, int) and number < 1:
                yield _error(agent.build, key, f"{code(key)} must be at least 1, or the agent's first task raises.")


def _template_findings(build: Build, raises: str) -> Iterator[Finding]:
    values = {key: build.known(key) for key in _TEMPLATE_KEYS}
    missing = [key for key, value in values.items() if value is not None and value.is_null]
    for key in ("system_template", "prompt_template"):
        if values[key] and missing:
            yield _error(build, key, f"{raises} unless an agent has all three templates. Add {code_list(missing)}.")
            return


def _is_null(build: Build, key: str) -> bool:
    value = build.known(key)
    return value is not None and value is not ABSENT and value.is_null


def _error(build: Build, key: str, message: str) -> Finding:
    return Finding("invalid-value", ERROR, build.values.entries[key].value_span, message)
