"""Gathering a spec's findings. A mistake in something that the composer never builds is only a warning."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding
from agent_config_ls.model.symbols import unresolved_findings
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.source import Source
from agent_config_ls.syntax.tree import Entry, Mapping, Scalar

from ..catalog import SPEC_IS_REJECTED
from ..resolve.build_order import BuildOrder
from ..resolve.spec import Agent, Spec
from ..scopes.references import agent_references, entry_references, main_agent_references, model_references
from ..scopes.spec_scopes import SpecScopes
from .agents import ignored_fields, ineffective_values
from .cycles import cycle_finding
from .instructions import instruction_findings
from .missing_settings import missing_in_agent, missing_in_security_blocks, missing_in_skill, missing_in_tool
from .models import model_findings
from .python_objects import (
    output_schema_findings,
    provider_class_findings,
    reference_findings,
    should_continue_findings,
)
from .runner import runner_findings
from .skills import skill_findings
from .tools import tool_findings, tool_list_findings
from .unexpanded import unexpanded_variables


def not_a_mapping_finding(source: Source) -> Finding:
    """The only finding for a file that is empty, or holds a list or a single value."""
    message = f"A spec must be a mapping with `agents` and `main_agent`. {SPEC_IS_REJECTED}"
    return Finding("wrong-type", ERROR, source.first_line, message)


def spec_findings(scopes: SpecScopes, root: Mapping) -> Iterator[Finding]:
    """Every finding for a spec, except those for violations of the schema."""
    spec = scopes.spec
    build_order = BuildOrder(spec)
    usage = _Usage(spec)

    yield from unresolved_findings(main_agent_references(scopes))
    for entry in root.get("agents").pairs():
        name = entry.key.value
        agent = spec.agents[name]
        is_built = name in build_order.built
        are_names_found = usage.record(agent, is_built)
        # A spec can have thousands of agents, and a keystroke changes one. The others skip most checks.
        if not (agent.passed_checks and are_names_found):
            yield from _agent_findings(scopes, build_order, entry, agent)
        elif len(agent.tools) > 1 or agent.type == "react":
            yield from tool_list_findings(scopes.tool_names, agent)
        if not is_built and isinstance(name, str):
            message = f"`main_agent` does not use {code(name)}, directly or through others, so it never runs."
            yield Finding("unused-agent", HINT, entry.key.span, message, is_unnecessary=True)

    for cycle in build_order.cycles:
        yield from _downgraded_unless_built([cycle_finding(spec, cycle)], cycle.names[0] in build_order.built)
    for section, used in usage.by_section.items():
        for entry in root.get(section).pairs():
            yield from _section_entry_findings(scopes, section, entry, used)
    yield from _default_model_findings(scopes, usage)
    yield from missing_in_security_blocks(root)
    yield from runner_findings(scopes, root)


class _Usage:
    """What the agents use. `by_section` maps each used name to whether an agent that is built uses it."""

    def __init__(self, spec: Spec) -> None:
        self.spec = spec
        self.by_section: dict[str, dict[Any, bool]] = {"tools": {}, "skills": {}, "models": {}}
        # An agent with no `model` runs `defaults.model`. An inline model takes its other arguments from there.
        self.runs_default_model = False
        self.takes_default_arguments = False

    def record(self, agent: Agent, is_built: bool) -> bool:
        """Record the names that an agent uses, and return whether the spec defines them all."""
        spec = self.spec
        model_names = []
        if isinstance(agent.model, Scalar) and agent.model.string is not None:
            model_names.append(agent.model)
        elif is_built and "model" in agent.fields:
            self.takes_default_arguments = True
            if agent.model.is_null:
                self.runs_default_model = True

        are_all_defined = True
        for section, definitions, names in (
            ("tools", spec.tools, agent.tools),
            ("skills", spec.skills, agent.skills),
            ("models", spec.models, model_names),
        ):
            for name in names:
                if definitions.entry(name.value) is None:
                    are_all_defined = False
                if is_built or name.value not in self.by_section[section]:
                    self.by_section[section][name.value] = is_built
        return are_all_defined and all(member.value in spec.agents for member in agent.members)


def _agent_findings(scopes: SpecScopes, build_order: BuildOrder, entry: Entry, agent: Agent) -> list[Finding]:
    """Every finding for one agent. Sets its `passed_checks` if later keystrokes need only look up its names."""
    on_loading = list(missing_in_agent(agent, entry.key.span))
    on_building = [
        *reference_findings(scopes.project, agent_references(scopes, agent.node)),
        *ignored_fields(agent),
        *unexpanded_variables(agent.read("url")),
        *instruction_findings(scopes, build_order, entry.name, agent),
        *ineffective_values(scopes.spec, agent),
        *should_continue_findings(scopes.project, agent.read("should_continue")),
        *output_schema_findings(scopes.project, agent.read("output_schema")),
    ]
    if "model" in agent.fields:
        on_building += model_findings(scopes.spec, agent.node.entry("model"))
        on_building += provider_class_findings(scopes.project, agent.model)
    for tool in agent.inline_tools:
        on_building += tool_findings(scopes.project, tool)
    agent.passed_checks = not (on_loading or on_building or _depends_on_more_than_names(agent))

    on_building += tool_list_findings(scopes.tool_names, agent)
    return [*on_loading, *_downgraded_unless_built(on_building, entry.name in build_order.built)]


def _depends_on_more_than_names(agent: Agent) -> bool:
    """Whether an edit to Python, or to another part of the spec, can bring a finding though the names still resolve."""
    return bool(
        agent.inline_tools
        or isinstance(agent.model, Mapping)
        or agent.read("output_schema")
        or agent.read("should_continue")
        or "{" in (agent.read("instructions").string or "")
    )


def _section_entry_findings(scopes: SpecScopes, section: str, entry: Entry, used: dict[Any, bool]) -> Iterator[Finding]:
    """The findings for one entry of `tools`, `skills` or `models`."""
    on_building = list(reference_findings(scopes.project, entry_references(scopes, section, entry.value)))
    if section == "tools":
        yield from missing_in_tool(entry.value, entry.key.span)
        on_building += tool_findings(scopes.project, entry.value)
    elif section == "skills":
        yield from missing_in_skill(entry.value, entry.key.span)
        on_building += skill_findings(scopes.project, entry.value)
    else:
        on_building += model_findings(scopes.spec, entry)
        on_building += provider_class_findings(scopes.project, entry.value)
    yield from _downgraded_unless_built(on_building, used.get(entry.name, False))
    if entry.name not in used:
        message = f"No agent uses the {scopes.by_section[section].kind} {code(entry.name)}."
        yield Finding("unused-entry", HINT, entry.key.span, message, is_unnecessary=True)


def _default_model_findings(scopes: SpecScopes, usage: _Usage) -> Iterator[Finding]:
    root = scopes.spec.root
    defaults = root.get("defaults")
    # Compaction runs the default model's provider and name too.
    is_provider_used = usage.runs_default_model or isinstance(root.get("runner", "compaction"), Mapping)
    provider_findings = [
        *reference_findings(scopes.project, model_references(scopes, defaults.get("model"))),
        *provider_class_findings(scopes.project, defaults.get("model")),
    ]
    yield from _downgraded_unless_built(provider_findings, is_provider_used)
    argument_findings = model_findings(scopes.spec, defaults.entry("model"))
    yield from _downgraded_unless_built(argument_findings, usage.takes_default_arguments)


def _downgraded_unless_built(findings: Iterable[Finding], is_built: bool) -> Iterable[Finding]:
    if is_built:
        return findings
    return [finding.downgraded(WARNING, "That happens only once `main_agent` uses this.") for finding in findings]
