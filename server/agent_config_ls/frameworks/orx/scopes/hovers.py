"""What a hover says of an agent, a tool, a skill and a model."""

from __future__ import annotations

from agent_config_ls.model.description import Description, Note, Quote, Values
from agent_config_ls.model.merging import mapping_of
from agent_config_ls.model.wording import code_list
from agent_config_ls.syntax.tree import Entry, Node

from ..python import import_target
from ..resolve.effective import effective_agent, model_with_defaults
from ..resolve.spec import Agent, agent_of, tool_kinds
from ..resolve.tool_names import ToolNames

# The fields that an agent's hover shows, the most telling first. Long text is left out.
_FIELDS_SHOWN = (
    "type",
    "model",
    "max_iterations",
    "tool_names",
    "agents",
    "skills",
    "planner",
    "output_key",
    "output_schema",
    "include_contents",
    "should_continue",
    "url",
)


def describe_agent(tool_names: ToolNames, entry: Entry) -> Description:
    """An agent's description, and the settings that it is built with."""
    spec = tool_names.spec
    agent = agent_of(entry.value)
    blocks: Description = []
    description = agent.node.get("description").string
    if description:
        blocks.append(Quote(description))
    blocks.append(Values(_fields_to_show(agent, effective_agent(spec, tool_names, agent))))
    if any(tool_kinds(tool.definition) in (["mcp"], ["custom"]) for tool in spec.tools_of(agent)):
        blocks.append(Note("The tools of an MCP server or a custom type are known only when the spec is loaded."))
    return blocks


def describe_tool(tool_names: ToolNames, entry: Entry) -> Description:
    """A tool's definition, the names that the model sees, and the function behind it."""
    blocks: Description = [Values(entry.value)]
    names = tool_names.of_tool(entry.value)
    if names:
        blocks.append(Note(f"The model sees {code_list(names)}."))
    function = import_target(tool_names.project, entry.value.get("function"))
    if function is not None:
        blocks += function.describe()
    return blocks


def describe_skill(entry: Entry) -> Description:
    """A skill's definition."""
    return [Values(entry.value)]


def describe_model(entry: Entry) -> Description:
    """A model's settings, with the defaults that it gets."""
    return [Values(_without_nulls(model_with_defaults(entry.value)))]


def _fields_to_show(agent: Agent, effective: Node) -> Node:
    """The fields of an effective agent that its type reads and that are not empty."""
    entries = []
    for name in _FIELDS_SHOWN:
        entry = effective.entry(name)
        is_read = name in agent.fields or name in ("type", "tool_names")
        if is_read and entry is not None and entry.value:
            entries.append(Entry(entry.key, _without_nulls(entry.value)))
    return mapping_of(entries)


def _without_nulls(node: Node) -> Node:
    if not node.pairs():
        return node
    entries = [entry for entry in node.pairs() if not entry.value.is_null]
    return mapping_of(entries, like=node)
