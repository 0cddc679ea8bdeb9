"""What to write in place of a key that `Agent`, `Task` or `Crew` does not have."""

from __future__ import annotations

from typing import NamedTuple

from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code_list

from ..catalog.constants import OUTPUT_MODEL_KEYS, ClassName
from ..catalog.release import Release
from ..catalog.schemas import constructor_schema, release_that_adds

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


class KeyAdvice(NamedTuple):
    """A sentence on what to write instead, and the keys that it suggests."""

    sentence: str
    keys: tuple[str, ...] = ()


def key_advice(
    release: Release, class_name: ClassName, name: str, option_advice: str, keys: list[str] | None = None
) -> KeyAdvice:
    """The advice for an unknown key, which may be a typo for one of `keys`. Those default to the class's usual ones.

    `option_advice` tells where an option of the model goes, with `{}` for the option's name.
    """
    later_release = release_that_adds(class_name, name, release)
    if later_release is not None:
        return KeyAdvice(f"It comes with CrewAI {later_release}, and the project uses {release.version}.")
    if name in _MODEL_OPTIONS:
        return KeyAdvice(f"It is an option of the model: {option_advice.format(name)}.")

    properties = constructor_schema(class_name, release).properties
    meant = [key for key in _OTHER_NAMES[class_name].get(name, ()) if key in properties]
    owners = [other for other in _CLASS_NAMES if other != class_name and name in _usual_keys(other, release)]
    if not meant:
        # A key of another class is a typo only if it is very near.
        known = keys or [*_usual_keys(class_name, release), "config"]
        suggestion = nearest(name, known, most_edits=1 if owners else None)
        meant = [suggestion] if suggestion else []
    if meant:
        return KeyAdvice(f"Did you mean {code_list(meant, 'or')}?", tuple(meant))
    if name == "name" and class_name == "Agent":
        return KeyAdvice("An agent is identified by its `role`.")
    if owners:
        return KeyAdvice(f"It belongs to {code_list(owners, 'or')}.")
    return KeyAdvice("")


def _usual_keys(class_name: ClassName, release: Release) -> list[str]:
    """The keys that people set. For an agent or a task, that leaves out run state."""
    properties = constructor_schema(class_name, release).properties
    return [
        key for key, schema in properties.items() if class_name == "Crew" or schema.description or key == "callback"
    ]
