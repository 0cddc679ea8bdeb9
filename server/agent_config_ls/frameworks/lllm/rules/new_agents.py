"""The fixes that supply what a config lacks: the agents that its tactic needs, and an agent's model or prompt."""

from __future__ import annotations

from typing import Any

from agent_config_ls.model.additions import add_entries, add_items
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import Fix
from agent_config_ls.model.placeholders import MODEL_PLACEHOLDER, PROMPT_PLACEHOLDER
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.tree import Mapping, Node, Sequence, string_scalars

from ..locate.packages import Registry
from ..python.discovery import Resource
from ..resolve.inheritance import Agent, Chain
from ..resolve.resources import ResourceIndex

_MOST_PROMPTS_OFFERED = 3


def create_agents_fixes(chain: Chain, names: list[str]) -> tuple[Fix, ...]:
    """A fix that lists more agents. There is none if the list is inherited, since a new one would replace it."""
    new_agents = [_new_agent(chain, name) for name in names]
    root = chain.own_document.root
    agent_list = root.get("agent_configs")
    if isinstance(agent_list, Sequence):
        edit = add_items(agent_list, new_agents)
    elif isinstance(root, Mapping) and not chain.merged.entry("agent_configs"):
        edit = add_entries(root, {"agent_configs": new_agents})
    else:
        return ()
    noun = "agents" if len(names) > 1 else "agent"
    title = f"Create the {noun} {code_list(names)}"
    values = [value for agent in new_agents for value in agent.values()]
    placeholders = tuple(value for value in values if value in (PROMPT_PLACEHOLDER, MODEL_PLACEHOLDER))
    return (Fix(title, (edit,), placeholders=placeholders),)


def add_setting_fixes(chain: Chain, agent: Agent, keys: list[str]) -> tuple[Fix, ...]:
    """Fixes that give an agent one of some keys: as the base's agent has it, as its name suggests, or to fill in."""
    if any(agent.entry.entry(key) for key in keys):
        return ()
    fixes = []
    in_base = _entry_in_bases(chain, agent.name)
    for key in keys:
        if in_base is not None and in_base.get(key).string:
            edit = add_entries(agent.entry, {key: in_base.get(key).string})
            fixes.append(Fix(f"Copy {code(key)} from the base's agent", (edit,)))
    if "system_prompt_path" in keys and not fixes:
        resources = chain.resources
        namesakes = resources.files.memo(_prompts_by_step, resources.registry).get(agent.name, [])
        for prompt in namesakes[:_MOST_PROMPTS_OFFERED]:
            url = resources.short_url(prompt)
            edit = add_entries(agent.entry, {"system_prompt_path": url})
            fixes.append(Fix(f"Add {code('system_prompt_path: ' + url)}", (edit,)))
    placeholder = MODEL_PLACEHOLDER if keys[0] == "model_name" else PROMPT_PLACEHOLDER
    edit = add_entries(agent.entry, {keys[0]: placeholder})
    return (*fixes, Fix(f"Add a {code(keys[0])}", (edit,), placeholders=(placeholder,)))


def _prompts_by_step(files: Files, registry: Registry) -> dict[str, list[Resource]]:
    """The prompts by each step of their keys: `writer/system` is under both `writer` and `system`."""
    by_step: dict[str, list[Resource]] = {}
    for prompt in ResourceIndex(files, (registry,)).all_in("prompts"):
        for step in set(prompt.key.split("/")):
            by_step.setdefault(step, []).append(prompt)
    return by_step


def _new_agent(chain: Chain, name: str) -> Any:
    """The entry that the nearest base has for an agent, or else one with the settings that `global` does not supply."""
    in_base = _entry_in_bases(chain, name)
    if in_base is not None:
        return in_base.plain()
    global_block = chain.merged.get("global")
    agent = {"name": name}
    if not global_block.get("model_name"):
        models = string_scalars(other.merged.get("model_name") for other in chain.agents)
        agent["model_name"] = models[0].value if models else MODEL_PLACEHOLDER
    if not global_block.get("system_prompt") and not global_block.get("system_prompt_path"):
        agent["system_prompt"] = PROMPT_PLACEHOLDER
    return agent


def _entry_in_bases(chain: Chain, name: str) -> Node | None:
    for base in chain.bases:
        # Of two entries with one name, LLLM uses the last.
        for entry in reversed(base.root.get("agent_configs").elements()):
            if entry.get("name").string == name:
                return entry
    return None
