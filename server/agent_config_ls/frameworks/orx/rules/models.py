"""Models that are not the ones that their author expects."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.editing import change_to, remove_entry
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Fix, Related
from agent_config_ls.model.missing_keys import misspelt_key_finding
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Entry, Mapping, Node

from ..catalog import BUILT_IN_MODEL, BUILT_IN_PROVIDER, spec_schema
from ..resolve.spec import Spec
from .unexpanded import unexpanded_variables

_BUILT_IN = {"provider": BUILT_IN_PROVIDER, "name": BUILT_IN_MODEL}


def model_findings(spec: Spec, entry: Entry | None) -> Iterator[Finding]:
    """The findings for the model that an entry holds: `defaults.model`, an entry of `models`, or an agent's `model`."""
    if entry is None or not isinstance(entry.value, Mapping):
        return
    model = entry.value
    yield from _unexpanded_arguments(model)
    misspelt = _misspelt_keys(model)
    yield from misspelt
    model_key = model.entry("model")
    if model_key is not None:
        yield _reserved_argument(model, model_key)
    elif not misspelt:
        yield from _falls_back_to_built_in(spec, entry, model)


def _unexpanded_arguments(model: Mapping) -> Iterator[Finding]:
    for field in model.pairs():
        if field.name == "api_key":
            advice = "Remove the line, and the provider reads its usual environment variable."
            for finding in unexpanded_variables(field.value, advice):
                yield replace(finding, fixes=remove_entry(model, field))
        elif field.name != "provider":
            yield from unexpanded_variables(field.value)


def _misspelt_keys(model: Mapping) -> list[Finding]:
    """Findings for typos of the known keys. Any other key is an argument for the provider."""
    schema = spec_schema().definition("model")
    findings = []
    for key in schema.properties:
        if not model.entry(key):
            finding = misspelt_key_finding(model, schema, [key], WARNING, "It is passed to the provider's constructor.")
            if finding is not None:
                findings.append(finding)
    return findings


def _reserved_argument(model: Mapping, model_key: Entry) -> Finding:
    message = "A model cannot have a key `model`. Loading the spec fails with a TypeError. Put the model id in `name`."
    fixes = remove_entry(model, model_key) if model.entry("name") else (change_to(model_key.key, "name"),)
    return Finding("reserved-model-argument", ERROR, model_key.key.span, message, fixes)


def _falls_back_to_built_in(spec: Spec, entry: Entry, model: Mapping) -> Iterator[Finding]:
    """A finding if an omitted `provider` or `name` gets orxhestra's own default, where the author expects another."""
    default_model = spec.root.get("defaults", "model")
    expected = _provider_and_name(default_model)
    actual = _provider_and_name(model)
    omitted = [key for key in _BUILT_IN if not model.entry(key)]

    if "name" in omitted and actual["provider"] != BUILT_IN_PROVIDER:
        provider = code(actual["provider"])
        message = f"With no `name`, this asks {provider} for the default model, {code(BUILT_IN_MODEL)}. Add a `name`."
    elif any(expected[key] != _BUILT_IN[key] for key in omitted):
        runs = code(f"{actual['provider']}/{actual['name']}")
        keys = code_list(omitted)
        message = f"This runs {runs}, since it does not inherit {keys} from `defaults.model`. Add {keys} here."
    else:
        return

    # The author may want the default model, or may want to spell out what runs now.
    choices = []
    fits_default_provider = "provider" in omitted or actual["provider"] == expected["provider"]
    if fits_default_provider and default_model.get("name").string:
        choices.append(expected)
    if actual["provider"] == BUILT_IN_PROVIDER and actual not in choices:
        choices.append(actual)
    fixes = tuple(_add_omitted_keys(model, omitted, choice) for choice in choices)

    related: tuple[Related, ...] = ()
    if default_model and default_model is not model:
        related = (Related(default_model.span.first_line, "This is not inherited."),)
    yield Finding("model-falls-back", WARNING, entry.key.span, message, fixes, related)


def _provider_and_name(model: Node) -> dict[str, str]:
    return {key: model.get(key).string or built_in for key, built_in in _BUILT_IN.items()}


def _add_omitted_keys(model: Mapping, omitted: list[str], values: dict[str, str]) -> Fix:
    additions = {key: values[key] for key in omitted}
    lines = [f"{key}: {value}" for key, value in additions.items()]
    return Fix(f"Add {code_list(lines)}", (add_entries(model, additions, first=True),))
