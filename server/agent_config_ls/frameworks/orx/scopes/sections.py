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
from agent_config_ls.model.symbols import KeyScope, Reference, Symbol
from agent_config_ls.model.wording import code
from agent_config_ls.syntax.tree import Entry, Mapping, Node, Scalar

from ..catalog import BUILT_IN_TOOLS, COMPOSER_RAISES


class AgentScope(KeyScope):
    """The keys of `agents`. Completion leaves out `owner`, the agent whose list this is, which cannot name itself."""

    def __init__(self, agents: Node, describe: Callable[[Entry], Description], owner: Node | None = None) -> None:
        super().__init__("agent", "unknown-agent", COMPOSER_RAISES, agents, describe)
        self.owner = owner

    def seen_from(self, owner: Node) -> AgentScope:
        """The scope of the agent names that are written inside the agent `owner`."""
        return AgentScope(self.mapping, self.describe, owner)

    def symbol(self, entry: Entry) -> Symbol:
        symbol = super().symbol(entry)
        if not symbol.summary:
            agent_type = entry.value.get("type").string or "llm"
            symbol.summary = f"{agent_type} agent"
        return symbol

    def candidates(self, typed: str) -> Iterator[Symbol]:
        for entry in self.mapping.pairs():
            if type(entry.name) is str and entry.value is not self.owner:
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
        if self.kind == "tool" and name in BUILT_IN_TOOLS:
            advice = f"A built-in is written {code(f'builtin: {name}')}."
            finding = self.make_finding(reference, problem, advice=advice)
            return replace(finding, fixes=(_change_to_built_in(reference.scalar),))
        key = cached_on(self.mapping, _key_by_name_field).get(name)
        if isinstance(key, str):
            return self.make_finding(
                reference, problem, key, f"A {self.kind} goes by its key there, not by its `name`."
            )
        if self.kind == "model" and not self.known_names.nearest(name):
            advice = "For a model id, write a mapping with `provider` and `name`."
            return self.make_finding(reference, problem, advice=advice)
        return super().unresolved_finding(reference)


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


def _change_to_built_in(item: Scalar) -> Fix:
    """A fix that turns the item `shell` of a list of tools into `builtin: shell`."""
    block_form = f"builtin: {item.value}"
    is_block_item = item.source.line_before(item.start).strip() == "-"
    written = block_form if is_block_item else None
    return Fix(f"Change to {code(block_form)}", (set_value(item, {"builtin": item.value}, written),))
