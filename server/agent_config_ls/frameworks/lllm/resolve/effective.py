"""Settings as LLLM holds them after parsing: those of an agent, and those of a manifest."""

from __future__ import annotations

from typing import Any

from agent_config_ls.model.effective_parts import EffectiveParts, NamedPart
from agent_config_ls.model.files import Files
from agent_config_ls.model.merging import (
    make_node,
    mapping_of,
    merge,
    only_keys,
    overriding,
    with_entries,
    without_keys,
)
from agent_config_ls.model.wording import format_value
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import Entry, KeyPath, Node, Sequence

from ..catalog import SECTIONS, agent_schema
from .inheritance import Agent, Chain


def effective_agent(chain: Chain, agent: Agent) -> Node:
    """An agent's settings with their defaults, in the schema's order and in the form that LLLM parses them into."""
    schema = agent_schema()
    settings = schema.with_defaults(agent.merged, keeps_unknown=False)
    parsed = {
        "model_args": _parsed_model_args(settings.get("model_args"), _unknown_entries_reaching(chain, agent)),
        "tools": _parsed_tools(settings.get("tools")),
        "skills": _parsed_skills(settings.get("skills")),
    }
    # A feature that is off is null, whatever else its block says.
    if not agent.merged.get("proxy"):
        parsed["proxy"] = make_node(None, like=agent.merged.get("proxy"))
    if settings.get("context_manager", "type").is_null:
        parsed["context_manager"] = make_node(None, like=agent.merged.get("context_manager"))
    entries = []
    for key in schema.properties:
        entry = settings.entry(key)
        if entry is not None:
            entries.append(Entry(entry.key, parsed.get(entry.name, entry.value), entry.overridden))
    return mapping_of(entries)


def config_parts(chain: Chain) -> EffectiveParts:
    """A config and each of its agents. Of two with one name, the later counts."""
    agents = []
    for agent in chain.agents:
        span = (agent.entry.get("name") or agent.entry).span
        agents.append(NamedPart("agent", format_value(agent.name), span, effective_agent(chain, agent)))
    own = without_keys(chain.merged, "agent_configs", "global")
    return EffectiveParts(own, agents, only_keys(chain.merged, "global"))


def entry_in_effect(chain: Chain, path: KeyPath) -> Entry | None:
    """The merged entry for the key that the config has at a path, or None if the merged config has none."""
    match path:
        case ("agent_configs", index, *path_in_agent) if path_in_agent:
            written_entry = chain.own_document.root.get("agent_configs", index)
            for agent in chain.own_agents:
                if agent.entry is written_entry:
                    return agent.merged.entry_at(tuple(path_in_agent))
            return None
    return chain.merged.entry_at(path)


def effective_manifest(files: Files, manifest: Document) -> Node:
    """A manifest over its defaults: the folder's name for the package, and each default folder that exists."""
    folder = manifest.source.path.parent
    defaults: dict[str, Any] = {"package": {"name": folder.name}}
    for section in SECTIONS:
        if files.is_dir(folder / section):
            defaults[section] = {"paths": [section]}
    return merge(make_node(defaults), manifest.root)


def _parsed_tools(tools: Node) -> Node:
    """`tools` with null as an empty list, and one string as a list of one."""
    if tools.is_null:
        return make_node([], like=tools)
    if tools.string is not None:
        return make_node([tools], like=tools)
    return tools


def _parsed_skills(skills: Node) -> Node:
    """`skills` with each item as a string, and one string other than `*` as a list of one."""
    if isinstance(skills, Sequence):
        return make_node([_as_string(item) for item in skills.items], like=skills)
    if skills.string in (None, "*"):
        return skills
    return make_node([skills], like=skills)


def _as_string(node: Node) -> Node:
    if node.string:
        return node
    return make_node(str(node.plain()), like=node)


def _parsed_model_args(model_args: Node, unknown_entries: list[Entry]) -> Node:
    """`model_args` with the entries of unknown keys written over it."""
    if not unknown_entries:
        return model_args
    overrides = [overriding(entry, model_args.entry(entry.name)) for entry in unknown_entries]
    return with_entries(model_args, *overrides)


def _unknown_entries_reaching(chain: Chain, agent: Agent) -> list[Entry]:
    """The entries with unknown keys that end up in an agent's `model_args`, in the order that LLLM writes them.

    It writes them into the `model_args` object itself, so they reach every agent that shares that object.
    """
    known_keys = agent_schema().properties
    entries: list[Entry] = []
    for source_agent in _agents_sharing_model_args(chain, agent):
        entries.extend(entry for entry in source_agent.merged.pairs() if entry.name not in known_keys)
    return entries


def _agents_sharing_model_args(chain: Chain, agent: Agent) -> list[Agent]:
    """An agent and the others that have the very same `model_args` object, in the order that LLLM parses them."""
    model_args = agent.merged.get("model_args")
    sharing = [other for other in chain.agents if other.is_used and other.merged.get("model_args") is model_args]
    if not model_args.is_written or agent not in sharing:
        return [agent]
    parsing_order = chain.agent_group or [other.name for other in chain.agents]
    return sorted(sharing, key=lambda other: parsing_order.index(other.name))
