"""Models that are not the ones that their author expects."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from agent_config_ls.model.editing import add_entries, change_to, remove_entry
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix, Related
from agent_config_ls.model.missing_keys import misspelt_key_finding
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Entry, Mapping

from ..catalog import BUILT_IN_MODEL, BUILT_IN_PROVIDER, spec_schema
from ..resolve.spec import Spec
from .unexpanded import unexpanded

_BUILT_IN = {"provider": BUILT_IN_PROVIDER, "name": BUILT_IN_MODEL}
_PASSED_ON = "It is passed to the provider as it is."


def in_model(spec: Spec, entry: Entry | None) -> Iterator[Finding]:
    """`entry` holds the mapping: `defaults.model`, an entry of `models`, or an agent's `model`."""
    if entry is None or not isinstance(model := entry.value, Mapping):
        return
    for field in model.pairs():
        is_key = field.name == "api_key"
        advice = "Remove the line, and the provider reads its usual environment variable." * is_key
        for finding in unexpanded(field.value, advice) if field.name != "provider" else ():
            yield replace(finding, fixes=remove_entry(model, field)) if is_key else finding
    schema = spec_schema().definition("model")
    absent = [key for key in schema.properties if not model.entry(key)]
    typos = [typo for key in absent if (typo := misspelt_key_finding(model, schema, [key], WARNING, _PASSED_ON))]
    yield from typos
    if (extra := model.entry("model")) is not None:
        message = "The model's id goes in `name`. A key called `model` makes building it raise a TypeError."
        fixes = remove_entry(model, extra) if model.entry("name") else (change_to(extra.key, "name"),)
        yield Finding("reserved-model-argument", ERROR, extra.key.span, message, fixes)
    elif not typos:
        yield from _falls_back(spec, entry, model)


def _falls_back(spec: Spec, entry: Entry, model: Mapping) -> Iterator[Finding]:
    default = spec.root.get("defaults", "model")
    expected = {key: default.get(key).string or value for key, value in _BUILT_IN.items()}
    actual = {key: model.get(key).string or value for key, value in _BUILT_IN.items()}
    omitted = [key for key in _BUILT_IN if not model.entry(key)]
    runs = code(f"{actual['provider']}/{actual['name']}")
    if "name" in omitted and actual["provider"] != BUILT_IN_PROVIDER:
        message = f"With no `name`, this asks {code(actual['provider'])} for the built-in {code(BUILT_IN_MODEL)}."
    elif any(expected[key] != _BUILT_IN[key] for key in omitted):
        message = (
            f"This runs {runs}: {code_list(omitted)} {'come' if len(omitted) > 1 else 'comes'} from orxhestra, "
            "never from `defaults.model`."
        )
    else:
        return
    is_same_vendor = "provider" in omitted or actual["provider"] == expected["provider"]
    choices = [expected] if is_same_vendor and default.get("name").string else []
    choices += [actual] if actual["provider"] == BUILT_IN_PROVIDER and actual not in choices else []
    additions = [{key: values[key] for key in omitted} for values in choices]
    fixes = tuple(
        Fix(f"Add {code_list(f'{k}: {v}' for k, v in added.items())}", (add_entries(model, added, first=True),))
        for added in additions
    )
    related = (Related(default.span.first_line, "This is not inherited."),) if default and default is not model else ()
    yield Finding("model-falls-back", WARNING, entry.key.span, message, fixes, related)
