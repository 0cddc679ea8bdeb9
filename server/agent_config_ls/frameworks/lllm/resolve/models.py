"""The models that a config chooses, which LLLM hands to LiteLLM."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.llms.base_urls import names_own_server
from agent_config_ls.model.llms.naming import LITELLM_NAMING, OWN_NAMING
from agent_config_ls.model.llms.options import LITELLM_OPTIONS, Client
from agent_config_ls.model.llms.uses import ModelUse
from agent_config_ls.syntax.tree import Node

from .inheritance import Agent, Chain

_LITELLM = Client(LITELLM_OPTIONS, "LiteLLM sends it to the provider, which ignores it or rejects each call.")


def model_uses(chain: Chain) -> Iterator[ModelUse]:
    """The model of each agent, with all that it inherits, and that of `global`."""
    for agent in chain.agents:
        yield model_use_of(chain, agent)
    # What an agent gets from `global` is checked with that agent's own settings, which may hold a base URL.
    shared = chain.merged.get("global")
    name = shared.get("model_name")
    agent_names = [agent.merged.get("model_name") for agent in chain.agents if agent.is_used]
    yield _use(chain, shared, is_checked=not agent_names or (name.is_written and name not in agent_names))


def model_use_of(chain: Chain, agent: Agent) -> ModelUse:
    """The model of one agent, with all that it inherits."""
    return _use(chain, agent.merged, is_checked=agent.is_used)


def _use(chain: Chain, block: Node, is_checked: bool) -> ModelUse:
    name = block.get("model_name")
    if (chain.merged.get("invoker").string or "litellm").lower() != "litellm":
        return ModelUse(name, OWN_NAMING)
    # LLLM moves a block's unknown keys into `model_args`.
    is_checked = is_checked and not names_own_server(block)
    return ModelUse(name, LITELLM_NAMING, block.get("model_args"), _LITELLM, is_checked=is_checked)
