"""Inlay hints for what an agent inherits."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.analysis import InlayHint
from agent_config_ls.model.wording import format_value

from ..resolve.inheritance import Agent, Chain

# The settings that are shown, each with the words before its value.
_LABEL_PREFIX_BY_KEY = {"model_name": "", "max_interrupt_steps": "max_interrupt_steps: "}


def agent_inlay_hints(chain: Chain) -> Iterator[InlayHint]:
    """A hint after the name of each agent of the config that inherits its model or its step limit."""
    for agent in chain.own_agents:
        label = ", ".join(_inherited_settings(agent))
        name = agent.entry.get("name")
        if label and name.string:
            yield InlayHint(name.span, f"inherits {label}")


def _inherited_settings(agent: Agent) -> Iterator[str]:
    for key, prefix in _LABEL_PREFIX_BY_KEY.items():
        entry = agent.merged.entry(key)
        if entry is not None and not agent.entry.entry(key):
            yield prefix + format_value(entry.value.plain())
