"""The values that an agent, a task or a crew holds once it is built, and the release that this is true of."""

from __future__ import annotations

from agent_config_ls.model.merging import make_entry, mapping_of, with_entries
from agent_config_ls.model.schema import Schema
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Mapping, Node

from ..catalog import changes
from ..catalog.constants import ClassName
from ..catalog.release import Release


def release_sentence(release: Release) -> str:
    """A sentence on which release is assumed, and why."""
    pin = release.pin
    if pin is None:
        return f"Assuming CrewAI {release.version}, as the project names no release."
    source = code(pin.path.name)
    if not release.is_known:
        return f"{source} asks for CrewAI {code(pin.specifiers)}, whose behaviour is not known. Nothing is checked."
    if "site-packages" in pin.path.parts:
        return f"Assuming CrewAI {release.version}, which the project's environment has."
    if pin.exact is None:
        return f"Assuming CrewAI {release.version}, as {source} allows {code(pin.specifiers)}."
    return f"Assuming CrewAI {release.version}, from {source}."


def loses_leading_slash(release: Release, output_file: str) -> bool:
    """Whether a task removes a `/` from the start of its `output_file`. A path with a placeholder keeps it."""
    has_braces = "{" in output_file or "}" in output_file
    if has_braces and release.has(changes.OUTPUT_FILE_IS_CHECKED):
        return False
    return output_file.startswith("/") and release.has(changes.LEADING_SLASH_IS_REMOVED)


def values_as_held(class_name: ClassName, release: Release, schema: Schema, values: Node) -> Mapping:
    """Values as the class holds them. Of the defaults, those of run state and of rare keys are left out."""
    if not release.is_known:
        return mapping_of(values.pairs())
    entries = []
    for entry in schema.with_defaults(mapping_of(values.pairs()), keeps_unknown=not release.has_known_keys).pairs():
        if entry.key.is_written or entry.name == "process" or schema.properties[entry.name].description:
            entries.append(entry)
    if class_name == "Task":
        return _as_a_task_holds_them(release, mapping_of(entries))
    return mapping_of(entries)


def _as_a_task_holds_them(release: Release, values: Mapping) -> Mapping:
    """A task's values after its own validators, each with the origin of the value that decides it."""
    changed = []
    if values.get("guardrails") and values.get("guardrail"):
        changed.append(make_entry("guardrail", None, like=values.get("guardrails")))
    # `max_retries` is the old name, and wins.
    if not values.get("max_retries").is_null and values.entry("guardrail_max_retries"):
        changed.append(make_entry("guardrail_max_retries", values.get("max_retries")))
    path = values.get("output_file")
    if path.string is not None and loses_leading_slash(release, path.string):
        changed.append(make_entry("output_file", path.string.removeprefix("/"), like=path))
    return with_entries(values, *changed)
