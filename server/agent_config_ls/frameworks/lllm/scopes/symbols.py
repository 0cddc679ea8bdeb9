"""The symbols that a config or a manifest defines."""

from __future__ import annotations

from functools import partial

from agent_config_ls.model.symbols import Symbol, file_symbol
from agent_config_ls.syntax.tree import Node, Scalar

from ..locate.manifest_items import dependency_items, section_entries
from ..resolve.inheritance import Agent, Chain
from .agents import TacticAgentScope
from .hovers import describe_agent


def config_symbols(chain: Chain) -> list[Symbol]:
    """The config itself, and each agent that it lists."""
    symbols = [file_symbol("config", chain.name_of(chain.own_document), chain.path)]
    for agent in chain.own_agents:
        symbols += agent_symbols(chain, agent)
    return symbols


def agent_symbols(chain: Chain, agent: Agent) -> list[Symbol]:
    """The symbol of an agent, or none if it has no name."""
    name = agent.entry.get("name")
    if isinstance(name, Scalar) and name.string:
        return [_agent_symbol(chain, agent, name)]
    return []


def manifest_symbols(manifest: Node) -> list[Symbol]:
    """The aliases that a manifest declares, and its sections."""
    symbols = []
    for item in dependency_items(manifest):
        alias = item.label
        if alias is not None:
            symbols.append(Symbol("alias", alias.text, alias.span, full_span=alias.scalar.span))
    refusal = "A section cannot be renamed here: its name is part of the URL of each of its resources."
    for section in section_entries(manifest):
        symbols.append(Symbol("section", section.name, section.key.inner_span, rename_refusal=refusal))
    return symbols


def _agent_symbol(chain: Chain, agent: Agent, name: Scalar) -> Symbol:
    def new_name_refusal(new_name: str) -> str | None:
        # The reason holds for any new name. It is worked out only on a rename, since it reads every tactic.
        return TacticAgentScope(chain).rename_refusal_for(name.value)

    return Symbol(
        "agent",
        name.value,
        name.inner_span,
        describe=partial(describe_agent, chain, agent),
        full_span=agent.entry.span,
        new_name_refusal=new_name_refusal,
    )
