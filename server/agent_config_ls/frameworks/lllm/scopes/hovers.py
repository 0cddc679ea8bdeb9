"""What a hover says about a resource, an agent and a `base`."""

from __future__ import annotations

from pathlib import Path

from agent_config_ls.model.description import Description, Links, Note, Quote, Values
from agent_config_ls.model.merging import without_keys
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Node

from ..python.discovery import Resource
from ..python.values import Class, Prompt, Registrable, TacticTool, text_of
from ..resolve.effective import effective_agent
from ..resolve.inheritance import Agent, Chain
from ..resolve.resources import ResourceIndex

_MAX_AGENTS_SHOWN = 20


def describe_resource(resources: ResourceIndex, resource: Resource) -> Description:
    """A resource's full URL, its text or description, the agents that it needs, and its Python definition."""
    description: Description = [Note(code(resources.full_url(resource)))]
    value = resource.value
    if isinstance(value, Path):
        return description
    summary = summary_of(value)
    if summary:
        description.append(Quote(summary))
    if isinstance(value, Class) and value.agent_group:
        agent_names = [name.value for name in value.agent_group]
        description.append(Note(f"Its `agent_group` is {code_list(agent_names, most=_MAX_AGENTS_SHOWN)}."))
    # A prompt's definition would add nothing to its text.
    if not (isinstance(value, Prompt) and summary):
        description.extend(value.definition.describe())
    return description


def summary_of(value: Registrable) -> str | None:
    """The text of a prompt, or the description of a tool or a proxy. None if there is none, or it cannot be told."""
    if isinstance(value, Class):
        return text_of(value.attribute("_proxy_description"))
    if isinstance(value, Prompt):
        return value.text
    return value.description


def describe_tactic_tool(method: TacticTool) -> Description:
    """A tactic tool's description, and the definition of its method."""
    description: Description = []
    if method.description:
        description.append(Quote(method.description))
    description.extend(method.definition.describe())
    return description


def describe_agent(chain: Chain, agent: Agent) -> Description:
    """An agent's effective settings."""
    description: Description = []
    if not chain.is_complete:
        description.append(Note("A `base` cannot be read, so this may be incomplete."))
    description.append(Values(_without_empty_defaults(effective_agent(chain, agent))))
    return description


def describe_chain(chain: Chain) -> Description:
    """Links to a config and each of its bases, and the merged result."""
    links = [(chain.name_of(document), document.source.first_line) for document in chain.documents]
    return [Links("Base chain", links, " → "), Values(chain.merged)]


def _without_empty_defaults(settings: Node) -> Node:
    """The settings without the defaults that say only that a feature is off."""
    defaults = [entry for entry in settings.pairs() if not entry.key.is_written]
    empty_keys = [entry.name for entry in defaults if entry.value.plain() in (None, {}, [])]
    return without_keys(settings, *empty_keys)
