"""A loop's top-level settings that need or exclude each other."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.merging import make_entry, mapping_of, merge
from agent_config_ls.model.missing_keys import missing_key_finding
from agent_config_ls.model.wording import code, describe_value
from agent_config_ls.syntax.tree import Entry, Mapping

from ..catalog.constants import REFUSED
from ..catalog.schema import loop_schema
from ..resolve.loop import Loop
from ..resolve.routes import host_guard_routes
from .related_keys import at_most_findings, conflict_finding, non_null_entry, truthy_entry

_PRESSURE_LEVELS = ("warn_pct", "critical_pct")


def top_level_findings(loop: Loop) -> Iterator[Finding]:
    """The findings in `llm`, the artifact settings and `host_guard`, and for states that the loop drops."""
    yield from _llm_findings(loop)
    yield from _artifact_findings(loop)
    yield from _host_guard_findings(loop)
    yield from _dropped_state_findings(loop)


def _llm_findings(loop: Loop) -> Iterator[Finding]:
    llm = loop.merged.get("llm")
    model = llm.entry("model")
    model_hint = llm.entry("model_hint")
    if model is not None and model_hint is not None:
        message = f"`llm` cannot have both `model` and `model_hint`, even if one is null. {REFUSED}"
        yield conflict_finding(loop, "incompatible-keys", ERROR, message, model, model_hint)


def _artifact_findings(loop: Loop) -> Iterator[Finding]:
    output = non_null_entry(loop.merged, "artifact_output")
    if output is not None:
        yield from _artifact_output_findings(loop, output)
        return
    mode = entry_allowing_template_mode(loop)
    if mode is not None:
        message = f"A loop that can run with `artifact_mode: template` needs an `artifact_output`. {REFUSED}"
        yield missing_key_finding(loop.merged, loop_schema(), ["artifact_output"], mode.key.span, message)


def entry_allowing_template_mode(loop: Loop) -> Entry | None:
    """The `artifact_mode` that is `template` or, as a context key, can be set to it. None if there is neither."""
    in_context = loop.merged.get("context").entry("artifact_mode")
    if in_context is not None:
        return in_context
    if loop.merged.get("artifact_mode").string == "template":
        return loop.merged.entry("artifact_mode")
    return None


def _artifact_output_findings(loop: Loop, output: Entry) -> Iterator[Finding]:
    name = loop.merged.entry("name")
    if name is not None and name.value.string is None:
        message = f"With an `artifact_output`, `name` must be text, but this is {describe_value(name.value)}. {REFUSED}"
        yield Finding("wrong-type", ERROR, name.value_span, message)
    schema = loop_schema().properties["artifact_output"].of_type("object")
    if schema is not None and isinstance(output.value, Mapping) and output.value.entry("from") is None:
        message = f"`artifact_output` needs a `from`. {REFUSED}"
        yield missing_key_finding(output.value, schema, ["from"], output.key.span, message)


def _host_guard_findings(loop: Loop) -> Iterator[Finding]:
    entry = loop.merged.entry("host_guard")
    if entry is None or not isinstance(entry.value, Mapping):
        return
    guard = entry.value
    schema = loop_schema().properties["host_guard"]
    defaults = mapping_of(make_entry(key, schema.properties[key].raw["default"]) for key in _PRESSURE_LEVELS)
    yield from at_most_findings(loop, merge(defaults, guard), _PRESSURE_LEVELS)
    for key, is_needed in host_guard_routes(loop.merged).items():
        if is_needed and non_null_entry(guard, key) is None:
            message = f"`host_guard` is set to route to a state, but has no {code(key)}. {REFUSED}"
            yield missing_key_finding(guard, schema, [key], entry.key.span, message)


def _dropped_state_findings(loop: Loop) -> Iterator[Finding]:
    """The warnings for this file's states that are in the wrong section, or that `flow` does not list."""
    own = loop.document.root
    ignored = truthy_entry(own, loop.ignored_section)
    if ignored is not None:
        if loop.has_flow:
            message = "`states` is ignored in a loop that has `flow`. Put these states under `state_defs`."
        else:
            message = "`state_defs` is ignored in a loop that has no `flow`. Put these states under `states`."
        yield Finding("inert-key", WARNING, ignored.key.span, message)
    if not loop.has_flow:
        return
    for definition in own.get("state_defs").pairs():
        if definition.name not in loop.states:
            message = f"{code(definition.name)} is not listed in `flow`, so it is ignored. List it, or remove it."
            yield Finding("inert-key", WARNING, definition.key.span, message, is_unnecessary=True)
