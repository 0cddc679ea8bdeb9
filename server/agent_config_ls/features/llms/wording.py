"""The sentences on a model that its findings and its hover share."""

from __future__ import annotations

from agent_config_ls.model.llms.catalogue import Catalogue, Model
from agent_config_ls.model.wording import code


def catalogue_name(catalogue: Catalogue) -> str:
    """What messages call a catalogue, with its date."""
    name = f"LiteLLM's model catalogue of {catalogue.date}"
    if catalogue.installed_release:
        return f"{name} (updated by the installed LiteLLM {code(catalogue.installed_release)})"
    return name


def retirement(catalogue: Catalogue, model: Model) -> str:
    """Words such as "was retired on 2025-10-01", or an empty string if no retirement is known."""
    date = model.facts.retirement_date
    if date and catalogue.is_retired(model):
        return f"was retired on {date}"
    if date:
        return f"is to be retired on {date}"
    if model.facts.dropped_in:
        return f"was dropped in LiteLLM {model.facts.dropped_in}, as retired models are"
    return ""
