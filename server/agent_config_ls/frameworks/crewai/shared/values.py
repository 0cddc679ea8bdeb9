"""Findings for values of the right type that `Agent`, `Task` or `Crew` rejects, or takes for something else."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix
from agent_config_ls.model.pydantic_coercion import coerce_like_pydantic
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Entry, Scalar

from ..catalog import changes
from ..catalog.release import Release
from .effective import loses_leading_slash

# Returns an agent's entry for a key, or None if it has none or that cannot be known.
EntryOf = Callable[[str], Entry | None]

# `{model}`, `${MODEL}` or `$MODEL`
VARIABLE = re.compile(r"\$?\{[\w-]+\}|\$[A-Z_][A-Z0-9_]*")
_SHELL_CHARACTER = re.compile(r"[|><&;]")
_LIMITS = {"max_execution_time": changes.TIME_LIMIT_IS_CHECKED, "max_iter": changes.NO_ITERATIONS_RECURSE}


def model_findings(key: str, model: Scalar, advice: str) -> Iterator[Finding]:
    """The findings for a model's name under a key. `advice` says what to write in place of a variable."""
    variable = VARIABLE.search(model.value)
    if variable is not None:
        problem = f"Nothing is filled in or expanded in {code(key)}"
        message = f"{problem}, so a model is asked for with {code(variable[0])} in its name. {advice}"
        yield Finding("unexpanded-variable", WARNING, model.span_of(*variable.span()), message, is_local=True)


def output_file_findings(release: Release, path: Scalar) -> Iterator[Finding]:
    """The findings for a task's `output_file`."""
    text: str = path.value
    problem = _why_rejected(text) if release.has(changes.OUTPUT_FILE_IS_CHECKED) else None
    if problem is not None:
        message = f"`output_file` {problem}. `Task` raises a ValidationError. Write a path below the working directory."
        yield Finding("invalid-value", ERROR, path.span.first_line, message, is_local=True)
        return
    if loses_leading_slash(release, text):
        message = f"CrewAI removes the leading `/`, and writes to {code(text[1:].strip())} in the working directory."
        fixes: tuple[Fix, ...] = (change_to(path, text.strip().lstrip("/")),)
        yield Finding("dropped-value", WARNING, path.span.first_line, message, fixes, is_local=True)


def agent_value_findings(release: Release, entry_of: EntryOf) -> Iterator[Finding]:
    """Errors for the values on which building an agent raises, past its validation."""
    raises = f"CrewAI {release.version} raises"
    flag = entry_of("use_system_prompt")
    if release.has(changes.SYSTEM_PROMPT_FLAG_IS_CHECKED) and flag is not None and flag.value.is_null:
        message = f"{raises} on a null `use_system_prompt`. Give it a value or remove it."
        yield Finding("invalid-value", ERROR, flag.value_span, message)
    model = entry_of("llm")
    if release.has(changes.CREW_BASE_IS_A_METACLASS) and model is not None and model.value.string == "":
        message = f"{raises} on an empty `llm`. Name a model, or remove the key."
        yield Finding("invalid-value", ERROR, model.value_span, message)


def agent_limit_findings(release: Release, entry_of: EntryOf) -> Iterator[Finding]:
    """Errors for the limits with which an agent cannot do a task."""
    for key, change in _LIMITS.items():
        entry = entry_of(key)
        if entry is None or not release.has(change):
            continue
        number = coerce_like_pydantic(entry.value.plain(), ("integer",))
        if isinstance(number, int) and number < 1:
            message = f"{code(key)} must be at least 1, or the agent's first task raises."
            yield Finding("invalid-value", ERROR, entry.value_span, message)


def guardrail_without_agent_finding(guardrail: Scalar) -> Finding:
    """The error for a guardrail that is text, in a task that has no agent."""
    message = (
        "A text guardrail uses the LLM of the task's agent, and this task has none. `Task` raises. Add an `agent`."
    )
    return Finding("task-without-agent", ERROR, guardrail.span.first_line, message)


def two_output_models_finding(second: Entry) -> Finding:
    """The error for a task that has both kinds of output model."""
    message = "A task takes `output_pydantic` or `output_json`, not both. `Task` raises. Remove one."
    return Finding("conflicting-keys", ERROR, second.key.span, message)


def _why_rejected(path: str) -> str | None:
    """What CrewAI has against a path for `output_file`, or None if nothing."""
    if ".." in path:
        return "may not hold `..`"
    if path.startswith(("~", "$")):
        return f"may not start with {code(path[0])}"
    character = _SHELL_CHARACTER.search(path)
    if character is not None:
        return f"may not hold {code(character[0])}"
    for after_brace in path.split("{")[1:]:
        name = after_brace.partition("}")[0]
        if not name.isidentifier():
            return f"takes only a Python name in braces, which {code(name)} is not"
    return None
