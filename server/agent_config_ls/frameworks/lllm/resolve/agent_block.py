"""One agent's settings, whether merged or as written in one block, and the names that they use."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.symbols import Reference
from agent_config_ls.syntax.tree import Mapping, Node, Scalar, string_scalars

from ..python.values import Prompt
from ..scopes.resources import ResourceScope, alias_reference
from ..scopes.skills import ActiveProxyScope, PluginScope, SkillScope
from ..scopes.tools import ToolScope
from .inheritance import Agent, Chain
from .resources import Library
from .tool_targets import UNKNOWN_HOME


class AgentBlock:
    """`layers` were merged into `values`, strongest first. It `is_complete` if no other block can add to them."""

    def __init__(self, library: Library, values: Node, layers: list[Node], is_complete: bool) -> None:
        self.library, self.values, self.layers, self.is_complete = library, values, layers, is_complete
        self.is_inline = not values.get("system_prompt").is_null
        self.prompt_path = values.get("system_prompt_path")
        url = None if self.is_inline else self.prompt_path.string
        resource = library.find(url, "prompts") if url else None
        self.prompt = resource.value if resource and isinstance(resource.value, Prompt) else None
        if resource:
            self.tools = ToolScope(library, resource.package.name)
        else:
            self.tools = ToolScope(library, None if self.is_inline and is_complete else UNKNOWN_HOME)

    @classmethod
    def of_agent(cls, chain: Chain, agent: Agent) -> AgentBlock:
        return cls(chain.library, agent.merged, chain.layers_of(agent), is_complete=chain.is_whole)

    @classmethod
    def written_in(cls, chain: Chain) -> Iterator[AgentBlock]:
        root = chain.own.root
        for block in (root.get("global"), *root.get("agent_configs").elements()):
            yield cls(chain.library, block, [block], is_complete=False)

    def items(self, key: str) -> list[Scalar]:
        """LLLM takes one string for a list of one."""
        return string_scalars([self.values.get(key), *self.values.get(key).elements()])

    def distance_to(self, key: str) -> tuple[int, bool]:
        """How far off a key is set: in which layer, and whether that has it only through `<<`."""
        for index, layer in enumerate(self.layers):
            if isinstance(layer, Mapping) and layer.entry(key):
                return index, all(entry.name != key for entry in layer.written)
        return len(self.layers), False

    def references(self) -> Iterator[Reference]:
        library, values = self.library, self.values
        prompts, tools = string_scalars([self.prompt_path]), self.items("tools")
        proxies = string_scalars(values.get("proxy", "activate_proxies").elements())
        for url in prompts:
            yield Reference(url, ResourceScope(library, "prompts"), is_unchecked=self.is_inline)
        for url in tools:
            yield Reference(url, self.tools)
            if "#" in url.value:
                yield Reference(url, ResourceScope(library, "tactics"), (0, url.value.index("#")), is_secondary=True)
        if values.get("skills").string != "*":
            yield from (Reference(name, SkillScope(library)) for name in self.items("skills"))
        yield from (Reference(name, ActiveProxyScope(library)) for name in proxies)
        for name in string_scalars([values.get("context_manager", "type")]):
            yield Reference(name, PluginScope(library, "context manager", ("default", "none")))
        for url in (*prompts, *tools, *proxies):
            yield from alias_reference(library, url)
