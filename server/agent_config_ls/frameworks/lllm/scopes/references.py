"""The references that a config or a manifest makes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from agent_config_ls.model.files import Files
from agent_config_ls.model.symbols import Reference, Scope
from agent_config_ls.syntax.document import Document
from agent_config_ls.syntax.tree import Node, Scalar, string_scalars

from ..locate.manifest_items import Substring, dependency_items, folder_items, section_entries
from ..resolve.agent_block import AgentBlock, merged_block, written_block, written_blocks
from ..resolve.inheritance import Agent, Chain
from ..resolve.resources import ResourceIndex, manifest_resources
from .agents import InheritedAgentScope, TacticAgentScope
from .aliases import AliasScope, alias_references
from .bases import BaseScope
from .hovers import describe_chain
from .manifest_paths import DependencyScope, FolderScope
from .plugins import ContextManagerScope, InvokerScope
from .proxies import ActiveProxyScope
from .resources import ResourceScope
from .skills import SkillScope
from .tools import ToolScope


def config_references(chain: Chain) -> list[Reference]:
    """Every reference of a config, with those in the agents that it inherits."""
    tactic_scope = TacticAgentScope(chain)
    return [
        *_top_level_references(chain),
        *_agent_name_references(chain, tactic_scope, chain.agents),
        *tactic_scope.references_in_python(),
        *_agent_setting_references(chain, chain.agents, written_blocks(chain)),
    ]


def agent_references(chain: Chain, agent: Agent) -> list[Reference]:
    """Those of `config_references` that concern one of the config's own agents."""
    return [
        *_agent_name_references(chain, TacticAgentScope(chain), [agent]),
        *_agent_setting_references(chain, [agent], [written_block(chain, agent.entry)]),
    ]


def tactic_references(resources: ResourceIndex, config: Node) -> Iterator[Reference]:
    """The reference in a config's `tactic_type`, if it has one."""
    for url in string_scalars([config.get("tactic_type")]):
        yield Reference(url, ResourceScope(resources, "tactics"))


def invoker_references(resources: ResourceIndex, config: Node) -> Iterator[Reference]:
    """The reference in a config's `invoker`, if it has one."""
    for name in string_scalars([config.get("invoker")]):
        yield Reference(name, InvokerScope(resources))


def block_references(block: AgentBlock) -> Iterator[Reference]:
    """The references in one agent's settings: its prompt, tools, skills, proxies and context manager."""
    resources = block.resources
    prompt_urls = string_scalars([block.prompt_path])
    for url in prompt_urls:
        yield Reference(url, ResourceScope(resources, "prompts"), is_unchecked=block.has_inline_prompt)

    tool_items = block.string_items("tools")
    tool_scope = ToolScope(resources, block.prompt_package)
    for item in tool_items:
        yield Reference(item, tool_scope)
        yield from tool_scope.tactic_references(item)

    if block.values.get("skills").string != "*":
        for name in block.string_items("skills"):
            yield Reference(name, SkillScope(resources))

    proxy_names = string_scalars(block.values.get("proxy", "activate_proxies").elements())
    for name in proxy_names:
        yield Reference(name, ActiveProxyScope(resources))

    for name in string_scalars([block.values.get("context_manager", "type")]):
        yield Reference(name, ContextManagerScope(resources))

    yield from alias_references(resources, prompt_urls + tool_items + proxy_names)


def manifest_references(files: Files, manifest: Document) -> list[Reference]:
    """The folders and dependencies that a manifest lists, and the aliases that it gives them."""
    folder = manifest.source.path.parent
    references = []
    folder_scope = FolderScope(files, [folder])
    for section in section_entries(manifest.root):
        for item in folder_items(section.value):
            references.append(_substring_reference(item.path, folder_scope))
    dependency_scope = DependencyScope(files, [folder])
    for path, alias in dependency_items(manifest.root):
        references.append(_substring_reference(path, dependency_scope))
        if alias is not None:
            alias_scope = AliasScope(manifest_resources(files, manifest.source.path), alias.text)
            references.append(Reference(alias.scalar, alias_scope, (alias.start, alias.end), is_secondary=True))
    return references


def _top_level_references(chain: Chain) -> Iterator[Reference]:
    resources = chain.resources
    root = chain.own_document.root
    for url in string_scalars([root.get("base")]):
        yield Reference(url, BaseScope(resources, chain.path, partial(describe_chain, chain)))
    yield from tactic_references(resources, root)
    yield from invoker_references(resources, root)
    yield from alias_references(resources, string_scalars([root.get("base"), root.get("tactic_type")]))


def _agent_name_references(chain: Chain, tactic_scope: Scope, agents: list[Agent]) -> Iterator[Reference]:
    """References that tie an agent to its tactic and to the bases' agents of that name, so that a rename takes all."""
    inherited_scope = InheritedAgentScope(chain)
    for name in string_scalars(agent.entry.get("name") for agent in agents):
        yield Reference(name, tactic_scope, is_unchecked=True)
        yield Reference(name, inherited_scope, is_unchecked=True)


def _agent_setting_references(chain: Chain, agents: list[Agent], written: Iterable[AgentBlock]) -> Iterator[Reference]:
    """The references as each agent sees them, and then those that are `written` here and reach no agent."""
    seen: set[Scalar] = set()
    for agent in agents:
        for reference in block_references(merged_block(chain, agent)):
            seen.add(reference.scalar)
            yield reference
    for block in written:
        for reference in block_references(block):
            if reference.scalar not in seen:
                yield reference


def _substring_reference(substring: Substring, scope: Scope) -> Reference:
    return Reference(substring.scalar, scope, (substring.start, substring.end))
