"""Going through a spec as the composer does. A mistake in what it never builds is a warning."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from agent_config_ls.model.findings import ERROR, HINT, WARNING, Finding, Related
from agent_config_ls.model.symbols import Reference, unresolved_findings
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Entry, Mapping, string_scalars

from ..resolve.spec import Agent, Cycle
from ..resolve.tool_names import ToolNames
from ..scopes.references import Names
from . import agents as agent_rules
from . import missing_settings as validation
from . import models as model_rules
from . import runner as runner_rules

_LONGEST_CHAIN_SHOWN = 12


class Build:
    """`uses` maps each section's used keys to whether an agent that is built uses them."""

    def __init__(self, names: Names) -> None:
        self.names, self.spec, self.root = names, names.spec, names.spec.root
        self.tool_names = ToolNames(names)
        self.uses: dict[str, dict[Any, bool]] = {"tools": {}, "skills": {}, "models": {}}
        self.default_model_uses: set[str] = set()

    def findings(self) -> Iterator[Finding]:
        names, spec = self.names, self.spec
        yield from unresolved_findings(
            Reference(name, names.agents) for name in string_scalars([self.root.get("main_agent")])
        )
        for entry in self.root.get("agents").pairs():
            name = entry.key.value
            agent, is_reached = spec.agents[name], name in spec.reached
            if not (self._note_uses(agent, is_reached) and agent.is_quiet):
                yield from validation.in_agent(agent, entry.key.span)
                yield from _staged(self._in_agent(entry, agent), is_reached)
            elif len(agent.tools) > 1 or agent.type == "react":
                yield from agent_rules.in_tool_list(self.tool_names, agent)
            if not is_reached and isinstance(name, str):
                message = f"`main_agent` never reaches {code(name)}, so it is not built."
                yield Finding("unused-agent", HINT, entry.key.span, message, is_unnecessary=True)
        for cycle in spec.cycles:
            yield from _staged([self._circular(cycle)], cycle.names[0] in spec.reached)
        for section, uses in self.uses.items():
            for entry in self.root.get(section).pairs():
                yield from self._in_section(section, entry, uses.get(entry.name))
        yield from self._in_default_model()
        yield from validation.in_security(self.root)
        yield from runner_rules.in_runtime(names)

    def _note_uses(self, agent: Agent, is_reached: bool) -> bool:
        """Whether every name that the agent uses is there."""
        spec, model, is_found = self.spec, agent.model, True
        models = string_scalars([model]) if model.is_written else ()
        for section, mapping, used in (
            ("tools", spec.tools, agent.tools),
            ("skills", spec.skills, agent.skills),
            ("models", spec.models, models),
        ):
            for name in used:
                is_found = is_found and mapping.entry(name.value) is not None
                if is_reached or name.value not in self.uses[section]:
                    self.uses[section][name.value] = is_reached
        if is_reached and not models and "model" in agent.fields:
            self.default_model_uses.add("whole" if model.is_null else "extras")
        return is_found and all(member.value in spec.agents for member in agent.members)

    def _in_agent(self, entry: Entry, agent: Agent) -> list[Finding]:
        names = self.names
        found = [*unresolved_findings(names.in_agent(agent.node)), *agent_rules.in_agent(names, entry.name, agent)]
        found += model_rules.in_model(self.spec, agent.node.entry("model")) if "model" in agent.fields else ()
        found += (finding for tool in agent.inline_tools for finding in agent_rules.in_tool(names, tool))
        # These make the verdict depend on more than the agent's own lines and the names that it uses.
        looks_outside = (
            agent.inline_tools
            or isinstance(agent.model, Mapping)
            or agent.read("output_schema")
            or agent.read("should_continue")
        )
        has_braces = "{" in (agent.read("instructions").string or "")
        agent.is_quiet = not (found or looks_outside or has_braces or any(validation.in_agent(agent, entry.key.span)))
        return [*found, *agent_rules.in_tool_list(self.tool_names, agent)]

    def _in_section(self, section: str, entry: Entry, is_built: bool | None) -> Iterator[Finding]:
        names, node = self.names, entry.value
        found = list(unresolved_findings(names.in_section(section, node)))
        if section == "tools":
            yield from validation.in_tool(node, entry.key.span)
            found += agent_rules.in_tool(names, node)
        elif section == "skills":
            yield from validation.in_skill(node, entry.key.span)
            found += agent_rules.in_skill(names, node)
        else:
            found += model_rules.in_model(self.spec, entry)
        yield from _staged(found, bool(is_built))
        if is_built is None:
            message = f"No agent uses the {section[:-1]} {code(entry.name)}."
            yield Finding("unused-entry", HINT, entry.key.span, message, is_unnecessary=True)

    def _in_default_model(self) -> Iterator[Finding]:
        """An inline model takes its extras from here, and compaction its provider and name."""
        is_compacted = isinstance(self.root.get("runner", "compaction"), Mapping)
        uses, defaults = self.default_model_uses, self.root.get("defaults")
        yield from _staged(
            unresolved_findings(self.names.in_model(defaults.get("model"))), "whole" in uses or is_compacted
        )
        yield from _staged(model_rules.in_model(self.spec, defaults.entry("model")), bool(uses))

    def _circular(self, cycle: Cycle) -> Finding:
        shown = [code(name) for name in (*cycle.names, cycle.names[0])]
        if len(shown) > _LONGEST_CHAIN_SHOWN:
            shown[_LONGEST_CHAIN_SHOWN // 2 : -_LONGEST_CHAIN_SHOWN // 2] = ["…"]
        message = (
            f"These agents form a cycle: {' → '.join(shown)}. The composer raises a CircularReferenceError. "
            "An agent cannot lead back to one that leads to it, not even by a transfer."
        )
        entries = filter(None, map(self.root.get("agents").entry, cycle.names[:_LONGEST_CHAIN_SHOWN]))
        related = tuple(Related(entry.key.span, "Part of the cycle.") for entry in entries)
        return Finding("circular-agents", ERROR, cycle.closing.span, message, related=related)


def _staged(findings: Iterable[Finding], is_built: bool) -> Iterable[Finding]:
    return (
        findings
        if is_built
        else (one.downgraded(WARNING, "For now `main_agent` does not reach this.") for one in findings)
    )
