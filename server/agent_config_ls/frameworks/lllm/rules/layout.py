"""Mistakes in how one config file is laid out, which LLLM passes over in silence."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import HINT, WARNING, Finding, Related
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Entry, Mapping, Node

from ..catalog import agent_schema, config_schema
from ..resolve.inheritance import Agent, Chain
from .restructuring import agent_list_fixes, move_into_global_fixes

_MAIN_KEYS = ("base", "global", "agent_configs", "tactic_type")
_SYNONYMS_OF_BASE = ("extends", "inherits", "from")
# Two keys can be a typo apart only if no more letters than this are in just one of them.
_MAX_UNSHARED_LETTERS = 4


def layout_findings(chain: Chain) -> Iterator[Finding]:
    """Findings for the top-level keys, agents and overrides of a config that have no effect."""
    yield from _top_level_key_findings(chain)
    yield from _unused_agent_findings(chain)
    yield from _redundant_override_findings(chain)


def _top_level_key_findings(chain: Chain) -> Iterator[Finding]:
    """Findings for unknown top-level keys that are plainly intended for LLLM. Any others are the user's own."""
    document = chain.own_document
    anchored_values = {anchor.target for anchor in document.anchors}
    for entry in document.root.pairs():
        name = entry.name
        if name in config_schema().properties or not isinstance(name, str) or entry.value in anchored_values:
            continue
        message = _misplaced_key_message(name)
        if message is not None:
            make_fixes = agent_list_fixes if name == "agent_group_configs" else move_into_global_fixes
            fixes = make_fixes(document.root, entry)
            yield Finding("misplaced-key", WARNING, entry.key.span, message, fixes, unknown_name=name, is_local=True)
            continue
        suggestion = _suggested_key(chain, entry)
        if suggestion is not None:
            message = f"LLLM ignores {code(name)}. Did you mean {code(suggestion)}?"
            fix = change_to(entry.key, suggestion)
            yield Finding("unknown-key", WARNING, entry.key.span, message, (fix,), unknown_name=name)


def _misplaced_key_message(name: str) -> str | None:
    """The message for a top-level key whose settings belong elsewhere, or None for any other key."""
    if name in agent_schema().properties:
        return (
            f"LLLM ignores {code(name)} at the top level, so no agent gets it. Move it under `global` or into an agent."
        )
    if name == "agent_group_configs":
        return (
            "LLLM never reads `agent_group_configs`, although some of its docs show it, so these agents do not exist. "
            "List them under `agent_configs`, each with its `name`."
        )
    return None


def _suggested_key(chain: Chain, entry: Entry) -> str | None:
    """The main key that an unknown one probably stands for, or None. It is `base` only if the value names a config."""
    absent_keys = [key for key in _MAIN_KEYS if not chain.own_document.root.entry(key)]
    suggestion = None
    # Importing the matcher costs more than all the rest of a check, and most custom keys are like none of ours.
    if any(_has_similar_letters(entry.name, key) for key in absent_keys):
        suggestion = nearest(entry.name, absent_keys)
    if entry.name in _SYNONYMS_OF_BASE and "base" in absent_keys:
        suggestion = "base"
    if suggestion == "base" and chain.resources.find_config(entry.value.string or "") is None:
        return None
    return suggestion


def _has_similar_letters(name: str, key: str) -> bool:
    unshared_letters = set(name.lower()) ^ set(key)
    return len(unshared_letters) <= _MAX_UNSHARED_LETTERS


def _unused_agent_findings(chain: Chain) -> Iterator[Finding]:
    """Findings for the agents that a later one replaces, and for those that the tactic does not ask for."""
    named_agents = [agent for agent in chain.own_agents if agent.name is not None]
    last_agent_by_name = {agent.name: agent for agent in named_agents}
    for agent in named_agents:
        last_agent = last_agent_by_name[agent.name]
        if last_agent is not agent:
            yield _duplicate_agent_finding(agent, last_agent)
        elif not agent.is_used:
            tactic_name = chain.merged.get("tactic_type").string
            message = f"{code(agent.name)} is not in the `agent_group` of {code(tactic_name)}, so it is never built."
            yield Finding("unused-agent", HINT, agent.entry.get("name").span, message, is_unnecessary=True)


def _duplicate_agent_finding(replaced: Agent, replacement: Agent) -> Finding:
    replaced_span = replaced.entry.get("name").span
    message = (
        f"The agent {code(replaced.name)} is listed twice. "
        f"LLLM uses only this one, and ignores the one on line {replaced_span.line}. Rename or remove one."
    )
    related = (Related(replaced_span, "This agent is ignored."),)
    return Finding("duplicate-agent", WARNING, replacement.entry.get("name").span, message, related=related)


def _redundant_override_findings(chain: Chain) -> Iterator[Finding]:
    """A finding for each key of the config, at any depth, that overrides a value with the same value."""
    pending = [chain.merged]
    pending.extend(agent.merged for agent in chain.agents)
    while pending:
        for entry in pending.pop().pairs():
            if not entry.overridden or entry.key.source.path != chain.path:
                continue
            pending.append(entry.value)
            overridden_value = entry.overridden[0].value
            if entry.name != "name" and _is_same_value(entry.value, overridden_value):
                message = f"{code(entry.name)} already inherits this value, so this override changes nothing."
                related = (Related(overridden_value.span, "It is set here."),)
                span = entry.span.first_line
                yield Finding("redundant-override", HINT, span, message, related=related, is_unnecessary=True)


def _is_same_value(value: Node, other: Node) -> bool:
    """Whether two values other than mappings are the same. Mappings merge, and so are compared key by key."""
    # Unlike `==`, `repr` tells `1` from `true`.
    return not isinstance(value, Mapping) and repr(value.plain()) == repr(other.plain())
