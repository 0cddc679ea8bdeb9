"""Mistakes in how one config file is laid out, which LLLM passes over in silence."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import HINT, WARNING, Finding, Related
from agent_config_ls.model.wording import code, nearest
from agent_config_ls.syntax.tree import Entry, Mapping, Node

from ..resolve.effective import agent_schema, config_schema
from ..resolve.inheritance import Chain

_MAIN_KEYS = ("base", "global", "agent_configs", "tactic_type")
_OTHER_WORDS_FOR_BASE = ("extends", "inherits", "from")


def layout_findings(chain: Chain) -> Iterator[Finding]:
    yield from _stray_top_level_keys(chain)
    yield from _idle_agents(chain)
    yield from _redundant_overrides(chain)


def _stray_top_level_keys(chain: Chain) -> Iterator[Finding]:
    """Other top-level keys are the user's own, so only those that were plainly meant for LLLM are reported."""
    anchored = {anchor.target for anchor in chain.own.anchors}
    for entry in chain.own.root.pairs():
        name, span = entry.name, entry.key.span
        if name in config_schema().properties or not isinstance(name, str) or entry.value in anchored:
            continue
        if message := _misplacement(name):
            yield Finding("misplaced-key", WARNING, span, message, unknown_name=name, is_local=True)
        elif meant := _meant_key(chain, entry):
            message = f"LLLM does not read {code(name)}. Did you mean {code(meant)}?"
            yield Finding("unknown-key", WARNING, span, message, (change_to(entry.key, meant),), unknown_name=name)


def _misplacement(name: str) -> str | None:
    if name in agent_schema().properties:
        return f"At the top level {code(name)} reaches no agent. Put it under `global` or in an agent."
    if name == "agent_group_configs":
        return (
            "Despite the guide, `agent_group_configs` is never read. "
            "Write an `agent_configs` list, each agent with its `name`."
        )
    return None


def _meant_key(chain: Chain, entry: Entry) -> str | None:
    absent = [key for key in _MAIN_KEYS if not chain.own.root.entry(key)]
    # Importing the matcher costs more than a whole check, and most custom keys are like none of ours.
    is_alike = any(len(set(entry.name.lower()) ^ set(key)) <= 4 for key in absent)
    meant = nearest(entry.name, absent) if is_alike else None
    if meant == "base" or (entry.name in _OTHER_WORDS_FOR_BASE and "base" in absent):
        return "base" if chain.library.find(entry.value.string or "", "configs") else None
    return meant


def _idle_agents(chain: Chain) -> Iterator[Finding]:
    named = [agent for agent in chain.own_agents if agent.name is not None]
    in_force = {agent.name: agent for agent in named}
    for agent in named:
        span, winner = agent.entry.get("name").span, in_force[agent.name]
        if winner is not agent:
            message = (
                f"The agent {code(agent.name)} is listed twice. This entry replaces the one on line {span.line} whole."
            )
            related = (Related(span, "This entry is lost."),)
            yield Finding("duplicate-agent", WARNING, winner.entry.get("name").span, message, related=related)
        elif not agent.is_used:
            tactic = chain.merged.get("tactic_type").string
            message = f"The tactic {code(tactic)} does not use the agent {code(agent.name)}."
            yield Finding("unused-agent", HINT, span, message, is_unnecessary=True)


def _redundant_overrides(chain: Chain) -> Iterator[Finding]:
    blocks = [chain.merged, *(agent.merged for agent in chain.agents)]
    while blocks:
        for entry in blocks.pop().pairs():
            if entry.key.source.path != chain.path or not entry.overridden:
                continue
            blocks.append(entry.value)
            if entry.name != "name" and _is_same(entry.value, hidden := entry.overridden[0].value):
                message = f"{code(entry.name)} would have this value anyway."
                span, related = entry.span.first_line, (Related(hidden.span, "It is set here."),)
                yield Finding("redundant-override", HINT, span, message, related=related, is_unnecessary=True)


def _is_same(one: Node, other: Node) -> bool:
    """Mappings merge, and so are judged key by key. `repr` tells `1` from `true`."""
    return not isinstance(one, Mapping) and repr(one.plain()) == repr(other.plain())
