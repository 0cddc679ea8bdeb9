"""The model, the cap and the tools that an agent really gets."""

from __future__ import annotations

from agent_config_ls.model.merging import make_entry, make_node, mapping_of, overriding, with_entries
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Sequence

from ..catalog import spec_schema
from .spec import Agent, Spec
from .tool_names import ToolNames


def full_model(model: Node) -> Node:
    return spec_schema().definition("model").with_defaults(model if isinstance(model, Mapping) else mapping_of(()))


def model_of(spec: Spec, agent: Agent) -> Node | None:
    """None if the agent names a model that is not there."""
    default = full_model(spec.root.get("defaults", "model"))
    if agent.model.string is not None:
        return full_model(named.value) if (named := spec.models.entry(agent.model.string)) else None
    if not isinstance(agent.model, Mapping):
        return default
    # The built-in provider and name are filled in before the merge, and so beat those of `defaults.model`.
    own = (entry for entry in full_model(agent.model).pairs() if not entry.value.is_null)
    return with_entries(default, *(overriding(entry, default.entry(entry.name)) for entry in own))


def cap_of(spec: Spec, agent: Agent) -> Entry:
    """An agent's own 0 counts as not given."""
    schema = spec_schema().properties["defaults"]
    defaults = spec.root.get("defaults") if isinstance(spec.root.get("defaults"), Mapping) else mapping_of(())
    default = schema.with_defaults(defaults).entry("max_iterations")
    assert default is not None
    own = agent.node.entry("max_iterations")
    value = own and schema.properties["max_iterations"].with_defaults(own.value)
    return overriding(own, default, value) if own and value else default


def effective_agent(tool_names: ToolNames, agent: Agent) -> Node:
    values = spec_schema().definition("agent").with_defaults(agent.node, keeps_unknown=False)
    entries = [cap_of(tool_names.spec, agent)] if "max_iterations" in agent.fields else []
    if "model" in agent.fields and (model := model_of(tool_names.spec, agent)) is not None:
        entries.append(make_entry("model", model))
    if "tools" in agent.fields:
        seen = {name: make_node(name, like=item) for name, item in tool_names.of_agent(agent)}
        entries.append(make_entry("tool_names", Sequence(*agent.node.span, list(seen.values()))))
    return with_entries(values, *entries)


def in_brief(agent: Agent, effective: Node) -> Node:
    """What applies, most telling first, without long text and empty defaults."""
    order = (
        "type",
        "model",
        "max_iterations",
        "tool_names",
        "agents",
        "skills",
        "planner",
        "output_key",
        "output_schema",
    )
    keys = [
        key
        for key in (*order, "include_contents", "should_continue", "url")
        if key in {*agent.fields, "type", "tool_names"}
    ]
    entries = [entry for key in keys if (entry := effective.entry(key)) and entry.value]
    return mapping_of(Entry(entry.key, without_nulls(entry.value)) for entry in entries)


def without_nulls(node: Node) -> Node:
    return mapping_of((entry for entry in node.pairs() if not entry.value.is_null), node) if node.pairs() else node
