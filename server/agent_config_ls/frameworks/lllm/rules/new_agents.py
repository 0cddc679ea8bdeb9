"""The fix that lists the agents which a tactic needs and a config lacks."""

from __future__ import annotations

from typing import Any

from agent_config_ls.model.additions import add_entries, add_items
from agent_config_ls.model.findings import Fix
from agent_config_ls.model.placeholders import MODEL_PLACEHOLDER, PROMPT_PLACEHOLDER
from agent_config_ls.model.wording import code_list
from agent_config_ls.syntax.tree import Mapping, Node, Sequence, string_scalars

from ..resolve.inheritance import Chain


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
