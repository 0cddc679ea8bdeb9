"""What goes wrong when LLLM resolves a config and builds its agents. A finding may lie in a base."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.analysis import parse_error_finding
from agent_config_ls.model.findings import ERROR, WARNING, Finding, Related
from agent_config_ls.model.missing_keys import missing_key_finding
from agent_config_ls.model.symbols import Reference, unresolved_findings
from agent_config_ls.model.violations import find_violations
from agent_config_ls.model.wording import code
from agent_config_ls.syntax import limits
from agent_config_ls.syntax.tree import Document, KeyPath, Mapping, Node, string_scalars

from ..resolve.agent_block import AgentBlock
from ..resolve.effective import agent_schema, config_schema
from ..resolve.inheritance import Agent, Chain
from ..scopes.bases import BaseScope
from ..scopes.resources import ResourceScope
from ..scopes.skills import PluginScope
from .agents import block_findings
from .schema_violations import judge, judge_in_agent, path_in_agent


def top_references(chain: Chain, values: Node) -> Iterator[Reference]:
    for name in string_scalars([values.get("tactic_type")]):
        yield Reference(name, ResourceScope(chain.library, "tactics"))
    for name in string_scalars([values.get("invoker")]):
        yield Reference(name, PluginScope(chain.library, "invoker", ("litellm",), ignores_case=True))


def resolving(chain: Chain) -> Iterator[Finding]:
    for document in chain.documents:
        yield from _link_findings(chain, document)
    for found in (parse_error_finding(document.errors[0]) for document in chain.bases if document.has_errors):
        yield Finding("broken-base", found.severity, found.span, f"This base cannot be read. {found.message}")
    if chain.is_too_long:
        message = f"This chain has more than {limits.MAX_CHAIN_LENGTH} bases. Those beyond are not read."
        yield Finding("limit-exceeded", WARNING, chain.own.root.get("base").span, message)


def building(chain: Chain) -> Iterator[Finding]:
    """The mistakes in what is really used of the merged config."""
    yield from _top_level_findings(chain)
    yield from _tactic_without_group(chain)
    for agent in chain.agents if chain.reads_agents else ():
        if agent.entry.get("name").is_null:
            yield _nameless(agent)
        elif agent.is_used or agent.name is None:
            yield from _agent_findings(AgentBlock.of_agent(chain, agent))


def _link_findings(chain: Chain, document: Document) -> Iterator[Finding]:
    root = document.root
    if not isinstance(root, Mapping) and not document.has_errors:
        fault = "This file is empty" if root.is_null else "This file is not a mapping of keys"
        message = f"{fault}, so resolving the config raises a TypeError."
        yield Finding("wrong-type", ERROR, document.source.first_line, message)
    elif document in chain.cycle:
        # A config that is itself in the cycle tells of it once, on its own line.
        if document is chain.own or chain.own not in chain.cycle:
            yield _cycle(chain, document)
    elif root.get("base").string is not None:
        scope = BaseScope(chain.library, document.source.path)
        yield from unresolved_findings(Reference(url, scope) for url in string_scalars([root.get("base")]))
    else:
        yield from filter(None, (judge(one) for one in find_violations(root, config_schema()) if one.path == ("base",)))


def _cycle(chain: Chain, document: Document) -> Finding:
    start = chain.cycle.index(document)
    ring = [*chain.cycle[start:], *chain.cycle[:start]]
    names = " → ".join(code(chain.name_of(link)) for link in (*ring, document))
    message = f"This config inherits from itself: {names}. Resolving it raises a ValueError."
    for link in ring:
        base = link.root.get("base").string or ""
        if ":" not in base and chain.library.root.config_key(link.source.path) is None:
            message += f" The bare base {code(base)} in {code(chain.name_of(link))} is looked up in the root package."
    related = tuple(Related(link.root.get("base").span, "The cycle goes on here.") for link in ring[1:])
    return Finding("circular-base", ERROR, document.root.get("base").span, message, related=related)


def _top_level_findings(chain: Chain) -> Iterator[Finding]:
    is_read = {
        "agent_configs": chain.reads_agents,
        "global": chain.reads_agents and bool(chain.agents),
        "invoker": any(agent.is_used for agent in chain.agents),
    }
    references = top_references(chain, chain.merged)
    yield from unresolved_findings(one for one in references if is_read.get(one.scope.kind, True))
    for breach in find_violations(chain.merged, config_schema()):
        if not path_in_agent(breach.path) and is_read.get(breach.path[0], True) and (finding := judge(breach)):
            yield finding


def _tactic_without_group(chain: Chain) -> Iterator[Finding]:
    tactic = chain.tactic
    if tactic and "NativeTactic" in tactic.kinds and not tactic.is_uncertain and not tactic.defines("agent_group"):
        message = f"The `NativeTactic` {code(tactic.node.name)} has no `agent_group`. Building it raises."
        related = (Related(tactic.defined.span, "The tactic is defined here."),)
        yield Finding("unusable-tactic", ERROR, chain.merged.get("tactic_type").span, message, related=related)


def _nameless(agent: Agent) -> Finding:
    fault = "Every agent needs a `name` of its own, or LLLM raises a ValueError."
    return missing_key_finding(agent.entry, agent_schema(), ["name"], agent.entry.span.first_line, fault)


def _agent_findings(block: AgentBlock) -> Iterator[Finding]:
    unread: list[KeyPath] = [("system_prompt_path",)] if block.is_inline else []
    if block.values.get("context_manager", "type").string in (None, "none", "null"):
        unread.append(("context_manager", "max_tokens"))
    for breach in find_violations(block.values, agent_schema()):
        in_config = breach._replace(path=("agent_configs", 0, *breach.path))
        if breach.path not in unread and (finding := judge_in_agent(in_config)):
            yield finding
    yield from block_findings(block)
