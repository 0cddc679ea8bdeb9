"""What goes wrong when LLLM builds the tactic and the agents of a merged config. A finding may lie in a base."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.findings import ERROR, Finding, Related
from agent_config_ls.model.missing_keys import missing_key_finding
from agent_config_ls.model.symbols import unresolved_findings
from agent_config_ls.model.violations import find_violations
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import KeyPath

from ..catalog import agent_schema, config_schema
from ..resolve.agent_block import AgentBlock, merged_block
from ..resolve.inheritance import Agent, Chain
from ..scopes.references import invoker_references, tactic_references
from .agents import block_findings
from .schema_violations import agent_violation_finding, path_in_agent, top_level_violation_finding


def build_findings(chain: Chain) -> Iterator[Finding]:
    """The mistakes in those parts of the merged config that LLLM really reads."""
    yield from _top_level_findings(chain)
    yield from _missing_agent_group_findings(chain)
    if not chain.reads_agents:
        return
    for agent in chain.agents:
        if agent.entry.get("name").is_null:
            yield _missing_name_finding(agent)
        elif agent.is_used or agent.name is None:
            # A name that is a list or a mapping is None here, and is a mistake whichever agents the tactic uses.
            yield from _agent_findings(merged_block(chain, agent))


def _top_level_findings(chain: Chain) -> Iterator[Finding]:
    unread_keys = _unread_top_level_keys(chain)
    yield from unresolved_findings(tactic_references(chain.resources, chain.merged))
    if "invoker" not in unread_keys:
        yield from unresolved_findings(invoker_references(chain.resources, chain.merged))
    for violation in find_violations(chain.merged, config_schema()):
        if not path_in_agent(violation.path) and violation.path[0] not in unread_keys:
            yield top_level_violation_finding(violation)


def _unread_top_level_keys(chain: Chain) -> list[str]:
    """The keys that LLLM never gets to in this config, so that a wrong value there does no harm."""
    keys = []
    if not chain.reads_agents:
        keys.append("agent_configs")
    if not chain.reads_agents or not chain.agents:
        keys.append("global")
    if not any(agent.is_used for agent in chain.agents):
        keys.append("invoker")
    return keys


def _missing_agent_group_findings(chain: Chain) -> Iterator[Finding]:
    tactic = chain.tactic
    if tactic is None or tactic.is_uncertain:
        return
    if "NativeTactic" in tactic.lllm_bases and not tactic.has_attribute("agent_group"):
        message = f"{code(tactic.node.name)} has no `agent_group`, so building it raises an AssertionError. Add one."
        related = (Related(tactic.definition.span, "The tactic is defined here."),)
        yield Finding("unusable-tactic", ERROR, chain.merged.get("tactic_type").span, message, related=related)


def _missing_name_finding(agent: Agent) -> Finding:
    message = "This agent has no `name`, so LLLM raises a ValueError. Add one."
    return missing_key_finding(agent.entry, agent_schema(), ["name"], agent.entry.span.first_line, message)


def _agent_findings(block: AgentBlock) -> Iterator[Finding]:
    unread_paths = _unread_agent_paths(block)
    for violation in find_violations(block.values, agent_schema()):
        if violation.path in unread_paths:
            continue
        # A finding is worded from a path that starts at the top of a config. Any agent's index will do.
        finding = agent_violation_finding(violation._replace(path=("agent_configs", 0, *violation.path)))
        if finding is not None:
            yield finding
    yield from block_findings(block)


def _unread_agent_paths(block: AgentBlock) -> list[KeyPath]:
    """The settings that LLLM never reads for this agent, because of its other settings."""
    paths: list[KeyPath] = []
    if block.has_inline_prompt:
        paths.append(("system_prompt_path",))
    if block.values.get("context_manager", "type").string in (None, "none", "null"):
        paths.append(("context_manager", "max_tokens"))
    return paths
