"""Findings for values of the right type that CrewAI rejects, or takes for something else."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.editing import remove_entry
from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding, Related
from agent_config_ls.model.placeholders import text_placeholder_findings
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.python_nodes import Expression
from agent_config_ls.syntax.tree import Mapping, Node, string_scalars

from ...catalog import changes
from ...catalog.constants import MODEL_KEYS, OUTPUT_MODEL_KEYS, REQUIRED_KEYS
from ...catalog.schemas import constructor_schema
from ...shared.values import (
    guardrail_without_agent_finding,
    model_findings,
    output_file_findings,
    two_output_models_finding,
)
from ..resolve.builds import Build
from ..resolve.crew import Crew


def value_findings(crew: Crew, build: Build) -> Iterator[Finding]:
    """The findings for the values that a call ends up with."""
    keys = constructor_schema(build.class_name, crew.release).properties
    for key in MODEL_KEYS:
        if key in keys:
            for model in string_scalars(_known(build, key)):
                yield from model_findings(key, model, f"Write the name, or pass {code(key + '=')} in Python.")
    for key in REQUIRED_KEYS[build.class_name]:
        yield from text_placeholder_findings(build.values.get(key))
    for identity in _known(build, "id"):
        if identity:
            message = f"CrewAI sets `id` itself, so {code(build.class_name)} raises. Remove it."
            yield Finding("invalid-value", ERROR, build.values.entries["id"].key.span, message, is_local=True)
    if build.class_name == "Task":
        for path in string_scalars(_known(build, "output_file")):
            yield from output_file_findings(crew.release, path)
        yield from _guardrail_findings(crew, build)
        yield from _output_model_findings(crew, build)


def repeated_key_findings(crew: Crew, build: Build) -> Iterator[Finding]:
    """Findings for the keys that both the entry and the call give: one value is beaten, or the call raises."""
    if build.entry is None or build.read is None or not isinstance(build.entry.value, Mapping):
        return
    is_spread = build.call in build.read.spread_into or not crew.release.has(changes.KEYWORDS_BEAT_YAML)
    assert build.config is not None
    is_only_use = len(build.config.reads_by_key[build.entry.name]) == 1 and len(build.read.config_of) == 1
    for keyword in build.keywords.pairs():
        written = build.entry.value.entry(keyword.name)
        if written is None or build.is_open:
            continue
        if is_spread:
            problem = (
                f"The config of {code(build.entry.name)} has {code(keyword.name)} too, and is passed as arguments."
            )
            related = (Related(written.key.span, "The other value."),)
            message = f"{problem} The call raises a TypeError. Remove one of the two."
            yield Finding("conflicting-keys", ERROR, keyword.key.span, message, related=related)
        elif is_only_use and not keyword.value.is_null and keyword.name not in crew.python.strings:
            location = code(keyword.key.span.file_and_line(keyword.key.span.path.name))
            problem = f"The argument {code(keyword.name)} at {location} overrides this value"
            message = f"{problem}, which has no effect. Remove one of the two."
            fixes = remove_entry(build.entry.value, written)
            related = (Related(keyword.key.span, "The value in effect."),)
            yield Finding("overridden-value", HINT, written.key.span, message, fixes, related, is_unnecessary=True)


def _known(build: Build, key: str) -> list[Node]:
    """A key's value if it is known, as a list of one."""
    value = build.known(key)
    if value is None:
        return []
    return [value]


def _guardrail_findings(crew: Crew, build: Build) -> Iterator[Finding]:
    """Findings for a guardrail that is text: a rule for the model of the task's agent to judge."""
    properties = constructor_schema("Task", crew.release).properties
    agent = build.known("agent")
    for key in ("guardrail", "guardrails"):
        if key not in properties or "string" not in properties[key].types:
            continue
        for value in _known(build, key):
            for rule in string_scalars([value, *value.elements()]):
                if agent is not None and agent.is_null:
                    yield guardrail_without_agent_finding(rule)
                elif rule.value.strip() in crew.python_class.members:
                    problem = "CrewAI takes this text for an LLM guardrail, and never calls the method."
                    advice = f"Pass {code(f'{key}=self.{rule.value.strip()}')} to `Task`."
                    yield Finding("dropped-value", WARNING, rule.span.first_line, f"{problem} {advice}")


def _output_model_findings(crew: Crew, build: Build) -> Iterator[Finding]:
    entries = [entry for entry in build.values.pairs() if entry.name in OUTPUT_MODEL_KEYS and entry.value]
    models = []
    for entry in entries:
        expression = build.argument(entry.name)
        if isinstance(entry.value, Expression) and expression is not None:
            is_class = crew.code.class_named_by(build.document, expression) is not None
        else:
            is_class = expression is None and not crew.release.has(changes.CREW_BASE_IS_A_METACLASS)
        if is_class:
            models.append(entry)
    if len(models) > 1:
        yield two_output_models_finding(models[-1])
