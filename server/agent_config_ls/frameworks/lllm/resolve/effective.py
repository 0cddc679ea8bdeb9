"""An agent's settings as LLLM holds them after parsing."""

from __future__ import annotations

from agent_config_ls.model.merging import make_node, mapping_of, overriding, with_entries, without_keys
from agent_config_ls.model.schema import Schema, load_schema
from agent_config_ls.syntax.tree import Entry, Node, Sequence

from .inheritance import Agent, Chain


def config_schema() -> Schema:
    return load_schema("lllm-config")


def agent_schema() -> Schema:
    return config_schema().definition("agent")


def effective_agent(chain: Chain, agent: Agent) -> Node:
    filled = agent_schema().with_defaults(agent.merged, keeps_unknown=False)
    parsed = {
        "model_args": _with_extras(filled.get("model_args"), _extras(chain, agent)),
        "tools": _tools(filled.get("tools")),
        "skills": _skills(filled.get("skills")),
    }
    is_on = {
        "proxy": bool(agent.merged.get("proxy")),
        "context_manager": not filled.get("context_manager", "type").is_null,
    }
    parsed |= {key: make_node(None, like=agent.merged.get(key)) for key in is_on if not is_on[key]}
    entries = filter(None, map(filled.entry, agent_schema().properties))
    return mapping_of(Entry(entry.key, parsed.get(entry.name, entry.value), entry.overridden) for entry in entries)


def in_brief(agent: Node) -> Node:
    """Without the defaults that say only that a feature is off."""
    defaults = (entry for entry in agent.pairs() if not entry.key.is_written)
    return without_keys(agent, *(entry.name for entry in defaults if entry.value.plain() in (None, {}, [])))


def _tools(given: Node) -> Node:
    if given.is_null:
        return make_node([], like=given)
    return given if given.string is None else make_node([given], like=given)


def _skills(given: Node) -> Node:
    if isinstance(given, Sequence):
        return make_node(
            [item if item.string else make_node(str(item.plain()), like=item) for item in given.items], like=given
        )
    return given if given.string in (None, "*") else make_node([given], like=given)


def _with_extras(arguments: Node, extras: list[Entry]) -> Node:
    if not extras:
        return arguments
    return with_entries(arguments, *(overriding(extra, arguments.entry(extra.name)) for extra in extras))


def _extras(chain: Chain, agent: Agent) -> list[Entry]:
    """Unknown keys are written into the `model_args` object itself, and so reach every agent that shares it."""
    arguments = agent.merged.get("model_args")
    sharing = [other for other in chain.agents if other.is_used and other.merged.get("model_args") is arguments]
    if not arguments.is_written or agent not in sharing:
        sharing = [agent]
    parsing_order = chain.group or [other.name for other in chain.agents]
    sharing.sort(key=lambda other: parsing_order.index(other.name) if other.is_used else 0)
    return [entry for other in sharing for entry in other.merged.pairs() if entry.name not in agent_schema().properties]
