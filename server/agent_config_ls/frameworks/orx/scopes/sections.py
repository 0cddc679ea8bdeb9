"""The scopes of the names that a spec defines under `agents`, `tools`, `skills` and `models`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.description import Description
from agent_config_ls.model.editing import set_value
from agent_config_ls.model.findings import Finding, Fix, LazyEdits
from agent_config_ls.model.node_cache import cached_on
from agent_config_ls.model.placeholders import PROMPT_PLACEHOLDER
from agent_config_ls.model.suggestions import SuggestingScope, Suggestion
from agent_config_ls.model.symbols import KeyScope, Reference, Symbol
from agent_config_ls.model.wording import code
from agent_config_ls.model.writing import inline_text
from agent_config_ls.syntax.tree import Entry, Mapping, Node

from ..catalog import BUILT_IN_TOOLS, COMPOSER_RAISES
from ..resolve.spec import Spec, agent_of


class AgentScope(KeyScope):
    """The keys of `agents`. Completion leaves out those that would make a cycle with `owner`, an agent or a tool."""

    def __init__(self, spec: Spec, describe: Callable[[Entry], Description], owner: Node | None = None) -> None:
        super().__init__("agent", "unknown-agent", COMPOSER_RAISES, spec.root.get("agents"), describe)
        self.spec = spec
        self.owner = owner

    def seen_from(self, owner: Node) -> AgentScope:
        """The scope of the agent names that are written inside the agent or the named tool `owner`."""
        return AgentScope(self.spec, self.describe, owner)

    def symbol(self, entry: Entry) -> Symbol:
        symbol = super().symbol(entry)
        if not symbol.summary:
            agent_type = entry.value.get("type").string or "llm"
            symbol.summary = f"{agent_type} agent"
        return symbol

    def candidates(self, typed: str) -> Iterator[Symbol]:
        in_cycle = set() if self.owner is None else self.spec.agents_leading_to(self.owner)
        for entry in self.mapping.pairs():
            if type(entry.name) is str and entry.name not in in_cycle:
                yield self.symbol(entry)

    @property
    def unusable_names(self) -> tuple[str, ...]:
        return cached_on(self.mapping, _names_by_agent).get(self.owner, ())

    def may_exist(self, name: str) -> bool:
        # An `agents` that is missing or malformed has its own finding.
        return not isinstance(self.mapping, Mapping) or _has_key_written_as(self.mapping, name)

    def extra_fixes(self, reference: Reference) -> Iterator[Fix]:
        agents = self.mapping
        if isinstance(agents, Mapping) and reference.name:
            new_agent = {reference.name: {"instructions": PROMPT_PLACEHOLDER}}
            edits = LazyEdits(lambda: [add_entries(agents, new_agent)])
            yield Fix(f"Create the agent {code(reference.name)}", edits, placeholders=(PROMPT_PLACEHOLDER,))


class SectionScope(KeyScope):
    """The keys of `tools`, `skills` or `models`, which a spec need not have."""

    def __init__(self, kind: str, rule: str, section: Node, describe: Callable[[Entry], Description]) -> None:
        super().__init__(kind, rule, COMPOSER_RAISES, section, describe)

    def may_exist(self, name: str) -> bool:
        # A malformed section has its own finding.
        is_malformed = self.mapping.is_written and not isinstance(self.mapping, Mapping)
        return is_malformed or _has_key_written_as(self.mapping, name)

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        name = reference.name
        problem = f"There is no {self.kind} {code(name)} under {code(self.kind + 's')}."
        key = cached_on(self.mapping, _key_by_name_field).get(name)
        if isinstance(key, str):
            return self.make_finding(
                reference, problem, key, f"Refer to a {self.kind} by its key there, not by its `name`."
            )
        if self.kind == "model" and not self.known_names.nearest(name):
            advice = "For a model id, write a mapping with `provider` and `name`."
            return self.make_finding(reference, problem, advice=advice)
        return super().unresolved_finding(reference)


class ListedToolScope(SectionScope, SuggestingScope):
    """The names in the `tools` of the agent that `agents` are seen from. An agent or a built-in needs a mapping."""

    def __init__(self, tools: SectionScope, agents: AgentScope) -> None:
        super().__init__(tools.kind, tools.rule, tools.mapping, tools.describe)
        self.agents = agents

    def suggestions(self) -> Iterator[Suggestion]:
        """The agents that can become tools here. Those of a `react` agent would not work."""
        if self.agents.owner is None:
            return
        owner = agent_of(self.agents.owner)
        if owner.type == "react":
            return
        listed = {tool.definition.get("agent").string for tool in self.agents.spec.tools_of(owner)}
        for symbol in self.agents.candidates(""):
            if symbol.name not in listed and not self.mapping.entry(symbol.name):
                symbol.summary = f"{symbol.summary} (as a tool)"
                yield Suggestion(symbol, {"agent": symbol.name})

    def unresolved_finding(self, reference: Reference) -> Finding | None:
        name = reference.name
        if self.agents.mapping.entry(name) and name not in self.agents.unusable_names:
            return self._needs_mapping_finding(reference, "agent", "an agent")
        if name in BUILT_IN_TOOLS:
            return self._needs_mapping_finding(reference, "builtin", "a built-in tool")
        return super().unresolved_finding(reference)

    def _needs_mapping_finding(self, reference: Reference, key: str, what: str) -> Finding:
        """The finding for a name that works only as `key: name`."""
        item = reference.scalar
        written = inline_text({key: item.value}, item.source)
        if item.source.line_before(item.start).strip() == "-":
            written = written.removeprefix("{").removesuffix("}")
        problem = f"{code(item.value)} is {what}, but a name in this list must be a key of the top-level `tools`."
        finding = self.make_finding(reference, problem, advice=f"Write {code(written)}.")
        fix = Fix(f"Change to {code(written)}", (set_value(item, {key: item.value}, written),))
        return replace(finding, fixes=(fix,))


def _names_by_agent(agents: Node) -> dict[Node | None, tuple[str, ...]]:
    """The names of each agent. One that has aliases has several."""
    names: dict[Node | None, tuple[str, ...]] = {}
    for entry in agents.pairs():
        if type(entry.name) is str:
            names[entry.value] = (*names.get(entry.value, ()), entry.name)
    return names


def _key_by_name_field(section: Node) -> dict[str | None, object]:
    """For each `name` in a section, the key of the first entry that has it."""
    keys: dict[str | None, object] = {}
    for entry in section.pairs():
        keys.setdefault(entry.value.get("name").string, entry.name)
    return keys


def _has_key_written_as(mapping: Node, name: str) -> bool:
    """Whether a key is spelt like a name. One that YAML did not read as text, such as `1`, has its own finding."""
    return name in cached_on(mapping, _written_keys)


def _written_keys(mapping: Node) -> set[str]:
    return {entry.key.span.text for entry in mapping.pairs()}
