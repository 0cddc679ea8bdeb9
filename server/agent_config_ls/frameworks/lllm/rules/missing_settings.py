"""What a merged config lacks: agents that its tactic needs, and a model and a prompt for each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from agent_config_ls.model.editing import change_to
from agent_config_ls.model.findings import ERROR, HINT, Finding, Fix, Related
from agent_config_ls.model.typos import nearest
from agent_config_ls.model.wording import code, code_list
from agent_config_ls.syntax.source import Span
from agent_config_ls.syntax.tree import Scalar, Sequence

from ..catalog import agent_schema
from ..python.project_code import may_set_model
from ..resolve.inheritance import Agent, Chain, has_children
from ..resolve.needs import direct_build_of
from .new_agents import add_setting_fixes, create_agents_fixes
from .restructuring import agent_list_fixes, move_into_global_fixes

_KEY_BY_SYNONYM = {"model": "model_name", "prompt": "system_prompt", "prompt_path": "system_prompt_path"}


def missing_setting_findings(chain: Chain) -> list[Finding]:
    """Findings for the agents, models and prompts that a config lacks.

    A config gets none if one of its bases is unknown, or if others inherit from it, since those may supply them.
    A base that the project's Python builds directly must be complete all the same.
    """
    if not chain.is_complete:
        return []
    findings = list(_missing_agent_findings(chain))
    for agent in chain.agents:
        if agent.is_used:
            findings.extend(_missing_in_agent(chain, agent))
    if not findings or not has_children(chain):
        return findings
    build = direct_build_of(chain.resources, chain.path)
    if build is None:
        return []
    return [_as_built_directly(finding, build) for finding in findings]


def _as_built_directly(finding: Finding, build: Span) -> Finding:
    """A finding in a base config, with the Python that builds a tactic from that config alone."""
    location = code(build.file_and_line(build.path.name))
    message = f"{finding.message} Other configs inherit from this one, but {location} builds it directly."
    return replace(finding, message=message, related=(*finding.related, Related(build, "It is built here.")))


def _missing_in_agent(chain: Chain, agent: Agent) -> Iterator[Finding]:
    settings = agent.merged
    if settings.get("model_name").is_null:
        finding = _missing_setting_finding(chain, agent, "missing-model", ["model_name"])
        if may_set_model(chain.resources.python_mentioning("model_name")):
            finding = finding.downgraded(HINT, "The project's Python seems to set one.")
        yield finding
    if settings.get("system_prompt").is_null and settings.get("system_prompt_path").is_null:
        yield _missing_setting_finding(chain, agent, "missing-prompt", ["system_prompt", "system_prompt_path"])


def _missing_setting_finding(chain: Chain, agent: Agent, rule: str, keys: list[str]) -> Finding:
    """The finding for an agent that needs one of `keys`.

    It lies on a misspelt or misplaced key, or else on the agent's name, or else on the `base` that brings it.
    """
    elsewhere = _misspelt_setting_finding(chain, agent, keys) or _top_level_setting_finding(chain, rule, keys)
    if elsewhere is not None:
        return elsewhere
    name = agent.entry.get("name")
    message = (
        f"The agent {code(agent.name)} has no {code_list(keys, 'or')}, and none comes from `global`. "
        "Building it raises a ValueError."
    )
    if name.source.path != chain.path:
        related = (Related(name.span, "The agent is listed here."),)
        message += f" Add {code(keys[0])} under `global`, or to the agent in the base."
        return Finding(rule, ERROR, _first_own_key_span(chain, "base"), message, related=related)
    if any(inherited.plain() == agent.name for inherited in chain.agent_names_in_bases()):
        message += " This `agent_configs` list replaces the base's, so the base's agent of that name is not merged in."
    return Finding(rule, ERROR, name.span, f"{message} Add one.", add_setting_fixes(chain, agent, keys))


def _top_level_setting_finding(chain: Chain, rule: str, keys: list[str]) -> Finding | None:
    """A finding on one of `keys` that the config has at its top level, or None if it has none there."""
    root = chain.own_document.root
    for key in keys:
        entry = root.entry(key)
        if entry is not None:
            message = (
                f"LLLM ignores {code(key)} at the top level, and building an agent that has none raises a ValueError. "
                "Move it under `global`."
            )
            return Finding(rule, ERROR, entry.key.span, message, move_into_global_fixes(root, entry))
    return None


def _misspelt_setting_finding(chain: Chain, agent: Agent, keys: list[str]) -> Finding | None:
    """A finding on the config's first key that is a typo or a synonym for one of `keys`, or None if it has none."""
    known_keys = agent_schema().properties
    for entry in agent.merged.pairs():
        if not isinstance(entry.name, str) or entry.name in known_keys or entry.key.source.path != chain.path:
            continue
        suggestion = _KEY_BY_SYNONYM.get(entry.name) or nearest(entry.name, known_keys)
        if suggestion in keys and not agent.merged.entry(suggestion):
            message = (
                f"{code(entry.name)} is not an agent field, and LLLM raises a ValueError without "
                f"{code(suggestion)}. Did you mean {code(suggestion)}?"
            )
            fix = change_to(entry.key, suggestion)
            return Finding("unknown-key", ERROR, entry.key.span, message, (fix,), unknown_name=entry.name)
    return None


def _missing_agent_findings(chain: Chain) -> Iterator[Finding]:
    """A finding for each needed agent whose name is misspelt, and one for all those that are not listed at all."""
    listed_names = {agent.name for agent in chain.agents}
    missing_names = [name for name in chain.agent_group or () if name not in listed_names]
    if not missing_names or chain.tactic is None or not _is_agent_list_well_formed(chain):
        return
    tactic_name = code(chain.merged.get("tactic_type").string)
    related = (Related(chain.tactic.definition.span, "The tactic's `agent_group` asks for it."),)
    unlisted_names = []
    for name in missing_names:
        misspelling = _misspelling_of(chain, name)
        if misspelling is None:
            unlisted_names.append(name)
            continue
        message = f"The tactic {tactic_name} needs an agent {code(name)}, and raises a ValueError without it."
        if misspelling.string:
            message += f" Did you mean {code(name)}?"
        else:
            message += " Without quotes, YAML does not read it as a string."
        yield Finding("missing-agent", ERROR, misspelling.span, message, (change_to(misspelling, name),), related)
    if unlisted_names:
        message = (
            f"The tactic {tactic_name} needs {code_list(unlisted_names)} in `agent_configs`, "
            f"and raises a ValueError otherwise.{_likely_cause_of_missing_agents(chain)}"
        )
        span = _first_own_key_span(chain, "agent_group_configs", "agent_configs", "tactic_type", "base")
        fixes = _missing_agent_fixes(chain, unlisted_names)
        yield Finding("missing-agent", ERROR, span, message, fixes, related, names=tuple(unlisted_names))


def _missing_agent_fixes(chain: Chain, names: list[str]) -> tuple[Fix, ...]:
    """The fix that lists the agents of an `agent_group_configs`, or else the one that creates new agents."""
    root = chain.own_document.root
    unread = root.entry("agent_group_configs")
    conversion = () if unread is None else agent_list_fixes(root, unread)
    return conversion or create_agents_fixes(chain, names)


def _is_agent_list_well_formed(chain: Chain) -> bool:
    """Whether `agent_configs` has no problem of its own, which would be the one to report."""
    agent_list = chain.merged.get("agent_configs")
    if isinstance(agent_list, Sequence):
        has_only_mappings = len(agent_list.items) == len(chain.agents)
        return has_only_mappings and all(agent.name is not None for agent in chain.agents)
    if not agent_list.is_written:
        return True
    # An empty value other than null, such as `{}`, is taken for an empty list.
    return not agent_list and not agent_list.is_null


def _misspelling_of(chain: Chain, name: str) -> Scalar | None:
    """The name of an agent that the tactic does not ask for and that is written like this one, or None.

    It may be written exactly like it: YAML reads `name: no` as a boolean.
    """
    needed_names = chain.agent_group or ()
    spare_names: dict[str, Scalar] = {}
    for agent in chain.own_agents:
        written_name = agent.entry.get("name")
        if agent.name not in needed_names and isinstance(written_name, Scalar):
            spare_names[written_name.inner_span.text] = written_name
    if not spare_names:
        return None
    if name in spare_names:
        return spare_names[name]
    return spare_names.get(nearest(name, spare_names) or "")


def _likely_cause_of_missing_agents(chain: Chain) -> str:
    """A sentence to append, with its leading space, or the empty string if no cause suggests itself."""
    if chain.merged.entry("agent_group_configs"):
        return " LLLM never reads `agent_group_configs`, although some of its docs show it. Change it to a list."
    entry = chain.merged.entry("agent_configs")
    if chain.own_agents and entry is not None and entry.overridden:
        return " This list replaces the base's list, and agents are not merged by name. List every agent here."
    return ""


def _first_own_key_span(chain: Chain, *keys: str) -> Span:
    """The span of the first of these keys that the config itself has, or else its first line."""
    document = chain.own_document
    for key in keys:
        entry = document.root.entry(key)
        if entry is not None:
            return entry.key.span
    return document.source.first_line
