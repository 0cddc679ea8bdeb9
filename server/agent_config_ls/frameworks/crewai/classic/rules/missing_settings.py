"""What an agent or a task needs, and gets from neither its entry nor its call."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.findings import ERROR, Finding, Fix, LazyEdits
from agent_config_ls.model.missing_keys import misspelt_key_finding
from agent_config_ls.model.placeholders import TEXT_PLACEHOLDER
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import ABSENT, Mapping

from ...catalog import changes
from ...catalog.constants import REQUIRED_KEYS
from ...catalog.schemas import constructor_schema
from ...shared.crew_shape import NEEDS_AN_AGENT
from ..resolve.builds import Build
from ..resolve.crew import Crew
from ..resolve.lineup import Lineup

_MOST_AGENTS_OFFERED = 5


def missing_key_findings(crew: Crew, build: Build) -> Iterator[Finding]:
    """Findings for the required keys that a call lacks, each on its misspelling if there is one."""
    # An agent from the repository brings its own texts.
    if build.is_open or build.keywords.get("from_repository"):
        return
    consequence = f"`{build.class_name}` raises a ValidationError."
    missing = []
    for key in REQUIRED_KEYS[build.class_name]:
        if build.values.entry(key) is None:
            misspelt = _misspelling(crew, build, key, f"So {code(key)} is missing, and {consequence}")
            if misspelt is None:
                missing.append(key)
            else:
                yield misspelt
    if missing:
        problem = f"{code(build.label)} has no {code_list(missing, 'or')}, neither in YAML nor in its call."
        fixes = _addition(build, f"Add {code_list(missing)}", dict.fromkeys(missing, TEXT_PLACEHOLDER))
        yield Finding("missing-key", ERROR, build.name_span, f"{problem} {consequence}", fixes, names=tuple(missing))


def task_without_agent_findings(lineup: Lineup) -> Iterator[Finding]:
    """A finding for each task of a sequential crew that has no agent."""
    crew = lineup.crew
    if (
        lineup.process != "sequential"
        or not crew.release.has(changes.CREW_IS_CHECKED)
        or crew.python.is_changed_later("agent")
    ):
        return
    for task in lineup.tasks or []:
        agent = task.known("agent")
        if task.build is None or agent is None or not agent.is_null:
            continue
        misspelt = _misspelling(crew, task.build, "agent", NEEDS_AN_AGENT)
        if misspelt is not None:
            yield misspelt
            continue
        fixes: list[Fix] = []
        if agent is ABSENT:
            for method in crew.python.decorated("agent")[:_MOST_AGENTS_OFFERED]:
                fixes += _addition(task.build, f"Give it to {code(method.name)}", {"agent": method.name})
        message = f"{code(task.build.label)} has no `agent`. {NEEDS_AN_AGENT} Name one here, or pass `agent=`."
        yield Finding("task-without-agent", ERROR, task.build.name_span, message, tuple(fixes))


def _misspelling(crew: Crew, build: Build, key: str, consequence: str) -> Finding | None:
    """The error on a key of the entry, or on a keyword argument, that is a typo for a key. None if there is none."""
    schema = constructor_schema(build.class_name, crew.release)
    if build.entry is not None:
        finding = misspelt_key_finding(build.entry.value, schema, [key], ERROR, consequence)
        if finding is not None:
            return finding
    finding = misspelt_key_finding(build.keywords, schema, [key, "config"], ERROR, consequence)
    if finding is None:
        return None
    return replace(finding, rule="unknown-argument")


def _addition(build: Build, title: str, values: dict[str, str]) -> tuple[Fix, ...]:
    if build.entry is None or build.entry.alias is not None or not isinstance(build.entry.value, Mapping):
        return ()
    mapping = build.entry.value
    return (Fix(title, LazyEdits(lambda: [add_entries(mapping, values)]), placeholders=(TEXT_PLACEHOLDER,)),)
