"""The model, the `max_iterations` and the tools that an agent really gets."""

from __future__ import annotations

from agent_config_ls.model.analysis import Unavailable
from agent_config_ls.model.effective_parts import EffectiveParts, NamedPart
from agent_config_ls.model.merging import (
    make_entry,
    make_node,
    mapping_of,
    only_keys,
    overriding,
    with_entries,
    without_keys,
)
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Node, Sequence

from ..catalog import spec_schema
from .spec import Agent, Spec, agent_of
from .tool_names import ToolNames


def effective_config(spec: Spec, tool_names: ToolNames, agent_name: str | None) -> Node:
    """The spec as it is loaded, or one agent as it is built. Raises `Unavailable` if there is no such thing."""
    if not isinstance(spec.root, Mapping):
        raise Unavailable("A spec must be a mapping with `agents` and `main_agent`.")
    if agent_name is None:
        return spec_schema().with_defaults(spec.root, keeps_unknown=False)
    if agent_name not in spec.agents:
        known = code_list(spec.agents) or "none"
        raise Unavailable(f"There is no agent {code(agent_name)}. The spec has {known}.")
    return effective_agent(spec, tool_names, spec.agents[agent_name])


def spec_parts(spec: Spec, tool_names: ToolNames) -> EffectiveParts:
    """A spec and each of its agents. Raises `Unavailable` if it is no mapping."""
    whole = effective_config(spec, tool_names, None)
    agents = []
    for entry in spec.root.get("agents").pairs():
        values = effective_agent(spec, tool_names, spec.agents[entry.name])
        agents.append(NamedPart("agent", str(entry.name), entry.key.span, values))
    # Compaction runs the model of `defaults`.
    keys_for_agents = ("models",) if whole.get("runner", "compaction") else ("models", "defaults")
    return EffectiveParts(without_keys(whole, "agents", *keys_for_agents), agents, only_keys(whole, *keys_for_agents))


def effective_entry(spec: Spec, path: KeyPath) -> Entry | None:
    """The entry in effect for the key at a path. Only an agent's `max_iterations` and model can override another."""
    match path:
        case ("agents", name, "max_iterations"):
            agent = agent_of(spec.root.get("agents", name))
            if "max_iterations" in agent.fields:
                return effective_max_iterations(spec, agent)
        case ("agents", name, "model", *inside_model) if inside_model:
            agent = agent_of(spec.root.get("agents", name))
            model = effective_model(spec, agent)
            if model is not None:
                return model.entry_at(tuple(inside_model))
    return spec.root.entry_at(path)


def effective_agent(spec: Spec, tool_names: ToolNames, agent: Agent) -> Node:
    """An agent's fields with their defaults, its model in full, and the `tool_names` that the model sees."""
    entries = []
    if "max_iterations" in agent.fields:
        entries.append(effective_max_iterations(spec, agent))
    model = effective_model(spec, agent)
    if model is not None:
        entries.append(make_entry("model", model))
    if "tools" in agent.fields:
        # A later tool replaces an earlier one of the same name.
        by_name = {tool.name: make_node(tool.name, like=tool.origin) for tool in tool_names.of_agent(agent)}
        names = Sequence(agent.node.source, agent.node.start, agent.node.end, list(by_name.values()))
        entries.append(make_entry("tool_names", names))
    fields = spec_schema().definition("agent").with_defaults(agent.node, keeps_unknown=False)
    return with_entries(fields, *entries)


def effective_model(spec: Spec, agent: Agent) -> Node | None:
    """The model that an agent runs. None if its type has no model, or it names one that is not there."""
    if "model" not in agent.fields:
        return None
    if agent.model.string is not None:
        named = spec.models.entry(agent.model.string)
        if named is None:
            return None
        return model_with_defaults(named.value)
    default = model_with_defaults(spec.root.get("defaults", "model"))
    if not isinstance(agent.model, Mapping):
        return default
    # The built-in provider and name are filled in before the merge, and so beat those of `defaults.model`.
    own_entries = [entry for entry in model_with_defaults(agent.model).pairs() if not entry.value.is_null]
    overrides = [overriding(entry, default.entry(entry.name)) for entry in own_entries]
    return with_entries(default, *overrides)


def model_with_defaults(model: Node) -> Node:
    """A model's mapping with orxhestra's own defaults filled in."""
    return spec_schema().definition("model").with_defaults(_as_mapping(model))


def effective_max_iterations(spec: Spec, agent: Agent) -> Entry:
    """An agent's own `max_iterations`, or else that of `defaults`. Its own 0 counts as not given."""
    schema = spec_schema().properties["defaults"]
    default = schema.with_defaults(_as_mapping(spec.root.get("defaults"))).entry("max_iterations")
    assert default is not None
    own = agent.node.entry("max_iterations")
    if own is None:
        return default
    value = schema.properties["max_iterations"].with_defaults(own.value)
    if not value:
        return default
    return overriding(own, default, value)


def _as_mapping(node: Node) -> Mapping:
    """The node if it is a mapping, and otherwise an empty one."""
    if isinstance(node, Mapping):
        return node
    return mapping_of([])
