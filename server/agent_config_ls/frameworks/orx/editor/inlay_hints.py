"""Inlay hints for the model and the `max_iterations` that an agent does not spell out."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.analysis import InlayHint
from agent_config_ls.model.wording import format_value

from ..resolve.effective import effective_max_iterations, effective_model
from ..resolve.spec import Agent, Spec, agent_of


def agent_hints(spec: Spec, start: int, end: int) -> Iterator[InlayHint]:
    """A hint after the name of each agent that begins between two offsets and inherits something."""
    for entry in spec.root.get("agents").pairs():
        key = entry.key
        if start <= key.start <= end:
            labels = _inherited_labels(spec, agent_of(entry.value))
            if labels:
                after_colon = key.source.text.find(":", key.end) + 1
                yield InlayHint(key.source.span(key.start, max(after_colon, key.end)), ", ".join(labels))


def model_label(spec: Spec, agent: Agent) -> str | None:
    """An agent's model as `provider/name`, or None if it has none."""
    model = effective_model(spec, agent)
    if model is None:
        return None
    provider = format_value(model.get("provider").plain())
    name = format_value(model.get("name").plain())
    return f"{provider}/{name}"


def _inherited_labels(spec: Spec, agent: Agent) -> list[str]:
    labels = []
    is_model_spelt_out = agent.model.entry("provider") and agent.model.entry("name")
    if not is_model_spelt_out:
        model = model_label(spec, agent)
        if model is not None:
            labels.append(model)
    if "max_iterations" in agent.fields and not agent.node.get("max_iterations"):
        max_iterations = effective_max_iterations(spec, agent).value.plain()
        labels.append(f"max_iterations: {format_value(max_iterations)}")
    return labels
