"""Keys and keyword arguments that `Agent`, `Task` or `Crew` does not have, and silently drops."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from agent_config_ls.model.editing import change_to, remove_entry
from agent_config_ls.model.findings import WARNING, Finding, Fix
from agent_config_ls.model.python_editing import remove_keyword, write_code
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.violations import find_violations
from agent_config_ls.model.wording import code, code_list, sentences
from agent_config_ls.syntax.python_nodes import Expression
from agent_config_ls.syntax.tree import Entry, Mapping, Node

from ..catalog.constants import DROPPED, OUTPUT_MODEL_KEYS, ClassName
from ..catalog.release import Release
from ..catalog.schemas import constructor_schema, is_key, release_that_adds
from ..resolve.builds import Build
from ..resolve.configs import Config
from ..resolve.crew import Crew

# What people write, often from another framework, with the keys that do the job.
_OTHER_NAMES: dict[ClassName, dict[str, tuple[str, ...]]] = {
    "Agent": {
        "model": ("llm",),
        "model_name": ("llm",),
        "max_iterations": ("max_iter",),
        "max_steps": ("max_iter",),
        "max_retries": ("max_retry_limit",),
        "max_tries": ("max_retry_limit",),
        "timeout": ("max_execution_time",),
        "execution_timeout": ("max_execution_time",),
        "delegation": ("allow_delegation",),
        "instructions": ("backstory",),
        "system_prompt": ("backstory",),
    },
    "Task": {
        "output_format": (*OUTPUT_MODEL_KEYS, "expected_output"),
        "output_schema": OUTPUT_MODEL_KEYS,
        "output_model": OUTPUT_MODEL_KEYS,
        "response_format": OUTPUT_MODEL_KEYS,
        "output_path": ("output_file",),
        "markdown_output": ("markdown",),
        "depends_on": ("context",),
        "dependencies": ("context",),
        "async": ("async_execution",),
        "prompt": ("description",),
    },
    "Crew": {"manager": ("manager_agent",), "manager_model": ("manager_llm",)},
}
_MODEL_OPTIONS = ("temperature", "top_p", "base_url", "api_base", "api_key", "provider", "seed", "stop")
_CLASS_NAMES: tuple[ClassName, ...] = ("Agent", "Task", "Crew")
_TITLES = {"Agent": "an agent", "Task": "a task"}


class _Advice(NamedTuple):
    """A sentence on what to write instead, and the keys that the value would do for as it stands."""

    sentence: str
    keys: tuple[str, ...] = ()


def unknown_key_findings(crew: Crew, config: Config, entry: Entry) -> Iterator[Finding]:
    """A warning for each unknown key of an entry. One that the class's code spells as a string is read by hand."""
    class_name = config.section.class_name
    mapping = entry.value
    if not crew.release.has_known_keys or not isinstance(mapping, Mapping):
        return
    for inner in mapping.pairs():
        # A task's `callbacks` is looked up before it is dropped, and has a finding of its own.
        is_known = is_key(class_name, inner.name, crew.release) or config.is_looked_up(inner.name, inner.value)
        if is_known or inner.name in crew.strings or str(inner.name).startswith("x-"):
            continue
        advice = _advice(crew.release, class_name, inner, is_in_yaml=True)
        fixes = [change_to(inner.key, key) for key in advice.keys if not mapping.entry(key)]
        fixes += remove_entry(mapping, inner)
        message = sentences(f"{code(inner.name)} is not a key of {_TITLES[class_name]}.", DROPPED, advice.sentence)
        name = str(inner.name)
        yield Finding("unknown-key", WARNING, inner.key.span, message, tuple(fixes), unknown_name=name, is_local=True)


def unknown_argument_findings(release: Release, build: Build) -> Iterator[Finding]:
    """A warning for each keyword argument that the class does not have."""
    if not release.has_known_keys:
        return
    for keyword in build.call.keywords:
        entry = build.keywords.entry(keyword.arg)
        # `ConditionalTask` takes this itself.
        is_condition = build.is_conditional and keyword.arg == "condition"
        if entry is None or is_condition or is_key(build.class_name, entry.name, release):
            continue
        advice = _advice(release, build.class_name, entry, is_in_yaml=False)
        fixes = [change_to(entry.key, key) for key in advice.keys if not build.keywords.entry(key)]
        if _asks_for_markdown(release, build, entry):
            fixes = [Fix("Change to `markdown=True`", (write_code(build.document.span(keyword), "markdown=True"),))]
        fixes.append(Fix(f"Remove {code(entry.name)}", (remove_keyword(build.document, build.call, keyword),)))
        problem = f"{code(build.class_name)} has no argument {code(entry.name)}."
        message = sentences(problem, DROPPED, advice.sentence)
        span = entry.key.span
        yield Finding("unknown-argument", WARNING, span, message, tuple(fixes), unknown_name=entry.name, is_local=True)


def _advice(release: Release, class_name: ClassName, entry: Entry, is_in_yaml: bool) -> _Advice:
    name = str(entry.name)
    later_release = release_that_adds(class_name, name, release)
    if later_release is not None:
        return _Advice(f"It comes with CrewAI {later_release}, and the project uses {release.version}.")
    if name in _MODEL_OPTIONS:
        return _Advice(f"It is an option of the model: give the agent an {code(f'LLM({name}=...)')} as its `llm`.")

    properties = constructor_schema(class_name, release).properties
    meant = [key for key in _OTHER_NAMES[class_name].get(name, ()) if key in properties]
    owners = [other for other in _CLASS_NAMES if other != class_name and name in _usual_keys(other, release)]
    if not meant:
        # A key of another class is a typo only if it is very near.
        suggestion = nearest(name, [*_usual_keys(class_name, release), "config"], most_edits=1 if owners else None)
        meant = [suggestion] if suggestion else []
    if meant:
        fitting = [key for key in meant if _fits(release, class_name, key, entry.value, is_in_yaml)]
        return _Advice(f"Did you mean {code_list(meant, 'or')}?", tuple(fitting))
    if name == "name" and class_name == "Agent":
        return _Advice("An agent goes by its `role`.")
    if owners:
        return _Advice(f"It belongs to {code_list(owners, 'or')}.")
    return _Advice("")


def _usual_keys(class_name: ClassName, release: Release) -> list[str]:
    """The keys that people set. For an agent or a task, that leaves out run state."""
    properties = constructor_schema(class_name, release).properties
    return [
        key for key, schema in properties.items() if class_name == "Crew" or schema.description or key == "callback"
    ]


def _fits(release: Release, class_name: ClassName, key: str, value: Node, is_in_yaml: bool) -> bool:
    """Whether a value may do under a key, as far as its type tells."""
    if isinstance(value, Expression):
        return key != "expected_output"
    if key in OUTPUT_MODEL_KEYS:
        return False
    if is_in_yaml and key in ("agent", "context", "tools", "step_callback", "cache_handler"):
        return True
    return not find_violations(value, constructor_schema(class_name, release).properties[key])


def _asks_for_markdown(release: Release, build: Build, entry: Entry) -> bool:
    is_format = entry.name == "output_format" and (entry.value.string or "").lower() in ("markdown", "md")
    return is_format and is_key(build.class_name, "markdown", release) and not build.keywords.entry("markdown")
