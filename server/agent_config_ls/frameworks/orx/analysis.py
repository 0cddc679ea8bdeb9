"""The analysis of a composer spec."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from agent_config_ls.model.analysis import Analysis, Edge, Graph, InlayHint, Unavailable
from agent_config_ls.model.description import Description, Note, Quote, Values
from agent_config_ls.model.files import Files
from agent_config_ls.model.findings import ERROR, WARNING, Finding
from agent_config_ls.model.symbols import KeyScope, Reference, Symbol
from agent_config_ls.model.violation_findings import violation_finding
from agent_config_ls.model.violations import Violation
from agent_config_ls.model.wording import code, code_list, format_value
from agent_config_ls.syntax.tree import Entry, KeyPath, Mapping, Node, descendants

from .catalog import ALL_FIELDS, TOOL_KINDS, spec_schema
from .resolve.effective import cap_of, effective_agent, full_model, in_brief, model_of, without_nulls
from .resolve.spec import Agent, Spec, agent_of, agents_in_tool, kinds_of
from .resolve.tool_names import ToolNames
from .rules.findings import Build
from .rules.missing_settings import REJECTED
from .scopes.references import Describers, Names

_SECTIONS = ("agents", "tools", "skills", "models")


class SpecAnalysis(Analysis):
    title = "orxhestra spec"

    def __init__(self, files: Files, path: Path) -> None:
        super().__init__(files, files.document(path), spec_schema())
        self.spec = Spec(self.root)

    @cached_property
    def names(self) -> Names:
        describers: Describers = {
            "agent": self._describe_agent,
            "tool": self._describe_tool,
            "skill": _describe_skill,
            "model": _describe_model,
        }
        return Names(self.files, self.path, self.spec, describers)

    @cached_property
    def symbols(self) -> list[Symbol]:
        return [
            *(symbol for section in _SECTIONS for symbol in self._scope(section).candidates("")),
            *self.names.output_keys.symbols,
        ]

    @cached_property
    def references(self) -> list[Reference]:
        entries = ((section, entry) for section in _SECTIONS for entry in self.root.get(section).pairs())
        inside = [found for section, entry in entries for found in self.names.in_section(section, entry.value)]
        return [*self.names.outside_sections(), *inside]

    def references_near(self, offset: int) -> Iterator[Reference]:
        found = self._entry_around(offset)
        return self.names.in_section(found[0], found[1].value) if found else iter(self.references)

    def symbols_near(self, offset: int) -> list[Symbol]:
        found = self._entry_around(offset)
        if found is None or found[1].value.get("output_key").span.touches(offset):
            return self.symbols
        return [self._scope(found[0]).symbol(found[1])]

    def findings(self) -> Iterator[Finding]:
        if isinstance(self.root, Mapping):
            yield from self.schema_findings(self.root, spec_schema())
            yield from Build(self.names).findings()
        else:
            message = f"A spec must be a mapping with `agents` and `main_agent`. {REJECTED}"
            yield Finding("wrong-type", ERROR, self.source.first_line, message)

    def finding_for_violation(self, breach: Violation) -> Finding | None:
        if breach.kind != "unknown-key":
            return violation_finding(breach, ERROR, REJECTED)
        if str(breach.path[-1]).startswith("x-") or self._holds_a_used_anchor(breach.node):
            return None
        return violation_finding(breach, WARNING, "It is dropped without a word.")

    def effective(self, agent: str | None = None) -> Node:
        if not isinstance(self.root, Mapping):
            raise Unavailable("A spec must be a mapping with `agents` and `main_agent`.")
        if agent is None:
            return spec_schema().with_defaults(self.root, keeps_unknown=False)
        if agent not in self.spec.agents:
            raise Unavailable(f"There is no agent {code(agent)}. The spec has {code_list(self.spec.agents) or 'none'}.")
        return effective_agent(ToolNames(self.names), self.spec.agents[agent])

    def effective_entry(self, path: KeyPath) -> Entry | None:
        if path[0] == "agents" and len(path) > 2 and path[2] in (agent := agent_of(self.root.get(*path[:2]))).fields:
            if path[2:] == ("max_iterations",):
                return cap_of(self.spec, agent)
            if path[2] == "model" and len(path) > 3 and (model := model_of(self.spec, agent)) is not None:
                return model.entry_at(path[3:])
        return self.root.entry_at(path)

    def offers_key(self, path: KeyPath) -> bool:
        holder, key = self.root.get(*path[:-1]), path[-1]
        if len(path) == 3 and path[0] == "agents":
            return key not in ALL_FIELDS or not holder.entry("type") or key in agent_of(holder).fields
        is_tool = len(path) > 2 and path[-3] == "tools"
        return not (is_tool and key in TOOL_KINDS and kinds_of(holder))

    def inlay_hints(self, start: int, end: int) -> Iterator[InlayHint]:
        for entry in self.root.get("agents").pairs():
            if start <= entry.key.start <= end:
                agent = agent_of(entry.value)
                labels: list[str] = []
                if "model" in agent.fields and not (agent.model.entry("provider") and agent.model.entry("name")):
                    labels += filter(None, [self._model_label(agent)])
                if "max_iterations" in agent.fields and not agent.node.get("max_iterations"):
                    labels.append(f"cap {format_value(cap_of(self.spec, agent).value.plain())}")
                if labels:
                    colon = self.source.text.find(":", entry.key.end)
                    yield InlayHint(self.source.span(entry.key.start, max(colon + 1, entry.key.end)), ", ".join(labels))

    def graph(self) -> Graph:
        graph = Graph(start=self.spec.main)
        for key, agent in self.spec.agents.items():
            name, model = format_value(key), self._model_label(agent) if "model" in agent.fields else None
            graph.nodes[name] = f"{agent.type}, {model}" if model else agent.type
            is_ordered = agent.type != "parallel"
            graph.edges += [
                Edge(name, member.value, str(step) * is_ordered) for step, member in enumerate(agent.members, 1)
            ]
            for _, tool in self.spec.tools_of(agent):
                graph.edges += [
                    Edge(name, other.value, "tool" if tool.get("agent") else "transfer")
                    for other in agents_in_tool(tool)
                ]
        return graph

    def _scope(self, section: str) -> KeyScope:
        names = self.names
        return {"agents": names.agents, "tools": names.tools, "skills": names.skills, "models": names.models}[section]

    def _entry_around(self, offset: int) -> tuple[str, Entry] | None:
        spot = self.document.scalar_at(offset)
        entry = self.root.entry_at(spot.path[:2]) if spot and len(spot.path) > 1 and spot.path[0] in _SECTIONS else None
        return (spot.path[0], entry) if spot and entry else None

    def _holds_a_used_anchor(self, node: Node) -> bool:
        used = {id(alias.anchor.target) for alias in self.document.aliases}
        return bool(used) and (id(node) in used or any(id(inner) in used for _, _, inner in descendants(node)))

    def _model_label(self, agent: Agent) -> str | None:
        model = model_of(self.spec, agent)
        return (
            None
            if model is None
            else f"{format_value(model.get('provider').plain())}/{format_value(model.get('name').plain())}"
        )

    def _describe_agent(self, entry: Entry) -> Description:
        agent = agent_of(entry.value)
        blocks: Description = [Quote(text)] if (text := agent.node.get("description").string) else []
        blocks.append(Values(in_brief(agent, effective_agent(ToolNames(self.names), agent))))
        if any(kinds_of(tool) in (["mcp"], ["custom"]) for _, tool in self.spec.tools_of(agent)):
            blocks.append(Note("The tools of an MCP server or a custom type are known only at run time."))
        return blocks

    def _describe_tool(self, entry: Entry) -> Description:
        seen, function = ToolNames(self.names).of_tool(entry.value), self.names.defined(entry.value.get("function"))
        notes = [Note(f"The model sees {code_list(seen)}.")] if seen else []
        return [Values(entry.value), *notes, *(function.describe() if function else ())]


def _describe_skill(entry: Entry) -> Description:
    return [Values(entry.value)]


def _describe_model(entry: Entry) -> Description:
    return [Values(without_nulls(full_model(entry.value)))]
