"""What a merged config lacks: agents that its tactic needs, and a model and a prompt for each."""

from __future__ import annotations

from collections.abc import Iterator

from agent_config_ls.model.editing import add_entries, add_items, change_to
from agent_config_ls.model.findings import ERROR, HINT, Finding, Fix, Related
from agent_config_ls.model.wording import code, code_list, nearest
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Entry, Mapping, Scalar, Sequence, string_scalars

from ..python.project_code import sets_model
from ..resolve.effective import agent_schema
from ..resolve.inheritance import Agent, Chain, descendants_of

_OTHER_WORDS = {"model": "model_name", "prompt": "system_prompt", "prompt_path": "system_prompt_path"}


def gaps(chain: Chain) -> list[Finding]:
    """None in a config that others build on, as they may supply the rest."""
    if not chain.is_whole:
        return []
    found = list(_missing_agents(chain))
    for agent in chain.agents:
        found += _agent_gaps(chain, agent) if agent.is_used else ()
    return [] if found and any(descendants_of(chain.library, chain.path)) else found


def _agent_gaps(chain: Chain, agent: Agent) -> Iterator[Finding]:
    if agent.merged.get("model_name").is_null:
        finding = _gap(chain, agent, "missing-model", ["model_name"])
        is_set_later = sets_model(chain.library.python_mentioning("model_name"))
        yield finding.downgraded(HINT, "The project's Python seems to set one.") if is_set_later else finding
    if agent.merged.get("system_prompt").is_null and agent.merged.get("system_prompt_path").is_null:
        yield _gap(chain, agent, "missing-prompt", ["system_prompt", "system_prompt_path"])


def _gap(chain: Chain, agent: Agent, rule: str, keys: list[str]) -> Finding:
    """At the misspelt key if there is one, or else at the agent's name, or else at the `base` that brings it."""
    if typo := _typo_for(chain, agent, keys):
        entry, meant = typo
        message = (
            f"{code(entry.name)} is not a key of an agent, and LLLM raises a ValueError without {code(meant)}. "
            f"Did you mean {code(meant)}?"
        )
        return Finding(
            "unknown-key", ERROR, entry.key.span, message, (change_to(entry.key, meant),), unknown_name=entry.name
        )
    name = agent.entry.get("name")
    message = (
        f"The agent {code(agent.name)} has no {code_list(keys, 'or')}, and none comes from `global`. "
        "LLLM raises a ValueError."
    )
    if name.source.path != chain.path:
        return Finding(
            rule, ERROR, _own_key(chain), message, related=(Related(name.span, "The agent is listed here."),)
        )
    if any(other.plain() == agent.name for other in chain.inherited_names()):
        message += " A list replaces its base's whole, so nothing is inherited from the agent of that name there."
    return Finding(rule, ERROR, name.span, message)


def _typo_for(chain: Chain, agent: Agent, keys: list[str]) -> tuple[Entry, str] | None:
    known = agent_schema().properties
    for entry in agent.merged.pairs():
        if isinstance(entry.name, str) and entry.name not in known and entry.key.source.path == chain.path:
            meant = _OTHER_WORDS.get(entry.name) or nearest(entry.name, known)
            if meant in keys and not agent.merged.entry(meant):
                return entry, meant
    return None


def _missing_agents(chain: Chain) -> Iterator[Finding]:
    listed = {agent.name for agent in chain.agents}
    missing = [name for name in chain.group or () if name not in listed]
    if not (missing and chain.tactic and _is_well_formed(chain)):
        return
    tactic = code(chain.merged.get("tactic_type").string)
    related = (Related(chain.tactic.defined.span, "The tactic's `agent_group` asks for it."),)
    for name in list(missing):
        if (written := _misspelling_of(chain, name)) is not None:
            missing.remove(name)
            advice = (
                f"Did you mean {code(name)}?" if written.string else "Without quotes, YAML does not read it as text."
            )
            message = f"The tactic {tactic} needs an agent {code(name)}, and raises a ValueError without it. {advice}"
            yield Finding("missing-agent", ERROR, written.span, message, (change_to(written, name),), related)
    if missing:
        message = (
            f"The tactic {tactic} needs {code_list(missing)} in `agent_configs`, and raises a ValueError otherwise."
        )
        span = _own_key(chain, "agent_group_configs", "agent_configs", "tactic_type")
        yield Finding("missing-agent", ERROR, span, message + _cause(chain), tuple(_creating(chain, missing)), related)


def _is_well_formed(chain: Chain) -> bool:
    """Whether `agent_configs` has no fault of its own, which would be the one to report."""
    listed = chain.merged.get("agent_configs")
    if isinstance(listed, Sequence):
        return len(listed.items) == len(chain.agents) and all(agent.name is not None for agent in chain.agents)
    return not listed.is_written or not (listed or listed.is_null)


def _misspelling_of(chain: Chain, name: str) -> Scalar | None:
    names = (agent.entry.get("name") for agent in chain.own_agents if agent.name not in (chain.group or ()))
    spare = {written.inner_span.text: written for written in names if isinstance(written, Scalar)}
    return spare.get(name if name in spare else nearest(name, spare) or "") if spare else None


def _cause(chain: Chain) -> str:
    if chain.merged.entry("agent_group_configs"):
        return " Despite the guide, `agent_group_configs` is never read: write a list, each agent with its `name`."
    if chain.own_agents and (entry := chain.merged.entry("agent_configs")) and entry.overridden:
        return " This list replaces the base's whole; agents are not merged by name."
    return ""


def _own_key(chain: Chain, *keys: str) -> Span:
    """The first of these keys that the config itself has, or else its `base`."""
    entries = map(chain.own.root.entry, (*keys, "base"))
    return next((entry.key.span for entry in entries if entry), chain.own.source.first_line)


def _creating(chain: Chain, names: list[str]) -> Iterator[Fix]:
    own, shared = chain.own.root, chain.merged.get("global")
    settings = {}
    if not shared.get("model_name"):
        models = string_scalars(agent.merged.get("model_name") for agent in chain.agents)
        settings["model_name"] = models[0].value if models else "MODEL"
    if not (shared.get("system_prompt") or shared.get("system_prompt_path")):
        settings["system_prompt"] = "Describe the task."
    entries = [{"name": name, **settings} for name in names]
    title = f"Create the {'agents' if len(names) > 1 else 'agent'} {code_list(names)}"
    if isinstance(listed := own.get("agent_configs"), Sequence):
        yield Fix(title, (add_items(listed, entries),))
    elif isinstance(own, Mapping) and not chain.merged.entry("agent_configs"):
        yield Fix(title, (add_entries(own, {"agent_configs": entries}),))
