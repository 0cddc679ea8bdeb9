"""One agent's settings, whether merged or as written in one block, with the prompt and the tools that they find."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from agent_config_ls.syntax.tree import Mapping, Node, Scalar, string_scalars

from ..python.discovery import Resource
from ..python.values import Prompt
from .inheritance import Agent, Chain
from .resources import ResourceIndex
from .tool_targets import UNKNOWN_PACKAGE, ToolTarget, usable_tool_targets


class Distance(NamedTuple):
    """How far from an agent one of its keys is set. Of two distances, the smaller is the nearer."""

    layer_index: int
    is_through_merge_key: bool


class AgentBlock:
    """The settings of an agent, or of `global`.

    `layers` were merged into `values`, strongest first. The block `is_complete` if no other can add to them.
    """

    def __init__(self, resources: ResourceIndex, values: Node, layers: list[Node], *, is_complete: bool) -> None:
        self.resources = resources
        self.values = values
        self.layers = layers
        self.is_complete = is_complete
        self.has_inline_prompt = not values.get("system_prompt").is_null
        self.prompt_path = values.get("system_prompt_path")
        # An inline prompt wins, and the path is then never looked up.
        self._prompt_resource: Resource | None = None
        if self.prompt_path.string and not self.has_inline_prompt:
            self._prompt_resource = resources.find(self.prompt_path.string, "prompts")

    @property
    def prompt(self) -> Prompt | None:
        """The prompt that `system_prompt_path` finds, or None if it finds none or an inline prompt wins."""
        resource = self._prompt_resource
        if resource is not None and isinstance(resource.value, Prompt):
            return resource.value
        return None

    @property
    def prompt_package(self) -> str | None:
        """The name of the prompt's package: None for an inline prompt, and `UNKNOWN_PACKAGE` if it cannot be told."""
        if self._prompt_resource is not None:
            return self._prompt_resource.package.name
        if self.has_inline_prompt and self.is_complete:
            return None
        return UNKNOWN_PACKAGE

    def string_items(self, key: str) -> list[Scalar]:
        """The strings that are listed under a key. LLLM takes one string for a list of one."""
        value = self.values.get(key)
        return string_scalars([value, *value.elements()])

    def usable_tool_targets(self, item: str) -> list[ToolTarget]:
        """The usable tools that an item of `tools` finds for this agent."""
        return usable_tool_targets(self.resources, item, self.prompt_package)

    def distance_to(self, key: str) -> Distance:
        """Which layer sets a key, and whether only through `<<`. A key that none sets is farthest of all."""
        for index, layer in enumerate(self.layers):
            if isinstance(layer, Mapping) and layer.entry(key):
                is_written = any(entry.name == key for entry in layer.written)
                return Distance(index, is_through_merge_key=not is_written)
        return Distance(len(self.layers), is_through_merge_key=False)


def merged_block(chain: Chain, agent: Agent) -> AgentBlock:
    """An agent's settings with all that it inherits."""
    return AgentBlock(chain.resources, agent.merged, chain.layers_of(agent), is_complete=chain.is_complete)


def written_blocks(chain: Chain) -> Iterator[AgentBlock]:
    """The `global` and each agent of the config itself, as they are written."""
    root = chain.own_document.root
    for node in (root.get("global"), *root.get("agent_configs").elements()):
        yield written_block(chain, node)


def written_block(chain: Chain, node: Node) -> AgentBlock:
    """One such block."""
    return AgentBlock(chain.resources, node, [node], is_complete=False)
