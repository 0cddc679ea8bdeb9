"""What a hover and a list of completions say of a model."""

from __future__ import annotations

from agent_config_ls.model.analysis import Analysis
from agent_config_ls.model.description import Description, Note
from agent_config_ls.model.llms.base_urls import has_own_server
from agent_config_ls.model.llms.catalogue import Catalogue, Model, catalogue_for
from agent_config_ls.model.llms.index import Facts
from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.model.wording import code

from .wording import catalogue_name, retirement

_SUPPORT = {True: "yes", False: "no", None: "not listed"}


def describe_model(analysis: Analysis, use: ModelUse) -> Description:
    """The catalogue's facts on the model of a use. Nothing if it has none, or another server may answer."""
    written = use.name.string
    if not written:
        return []
    catalogue = catalogue_for(analysis.files, analysis.path)
    name = use.naming.aliases.get(written, written)
    model = catalogue.find(use.naming, name)
    if model is None or has_own_server(analysis.files, analysis.path, use):
        return []
    lines = [f"Provider: {code(model.provider)}", *_fact_lines(model.facts), _retirement_line(catalogue, use, model)]
    if name != written:
        lines.insert(0, f"Usually stands for {code(name)}")
    return [Note("\n".join(f"- {line}" for line in lines)), Note(f"From {catalogue_name(catalogue)}.")]


def summary(model: Model) -> str:
    """One line on a model, for a list of completions."""
    facts = model.facts
    parts = [model.provider]
    if facts.max_input_tokens is not None:
        parts.append(f"{facts.max_input_tokens:,} tokens")
    if facts.input_price is not None and facts.output_price is not None:
        parts.append(f"{_dollars(facts.input_price)} in, {_dollars(facts.output_price)} out")
    if facts.retirement_date:
        parts.append(f"until {facts.retirement_date}")
    return " · ".join(parts)


def _fact_lines(facts: Facts) -> list[str]:
    lines = []
    if facts.max_input_tokens is not None:
        lines.append(f"Context window: {facts.max_input_tokens:,} input tokens")
    if facts.max_output_tokens is not None:
        lines.append(f"Output limit: {facts.max_output_tokens:,} tokens")
    if facts.input_price is not None and facts.output_price is not None:
        prices = f"{_dollars(facts.input_price)} input, {_dollars(facts.output_price)} output"
        lines.append(f"Price per million tokens: {prices}")
    lines.append(
        f"Tools: {_SUPPORT[facts.supports_tools]}. Vision: {_SUPPORT[facts.supports_vision]}. "
        f"Structured output: {_SUPPORT[facts.supports_structured_output]}"
    )
    return lines


def _retirement_line(catalogue: Catalogue, use: ModelUse, model: Model) -> str:
    words = retirement(catalogue, model)
    if not words:
        return "Retirement: no date is listed"
    successor = catalogue.successor(use.naming, model)
    if successor is None:
        return f"It {words}"
    return f"It {words}. Successor: {code(successor.written)}"


def _dollars(price: float) -> str:
    """A price with its cents, and with smaller parts only if it has any."""
    if round(price, 2) == price:
        return f"${price:.2f}"
    return f"${price:g}"
