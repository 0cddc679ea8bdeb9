"""The scopes of the names that a spec defines under `agents`, `tools`, `skills` and `models`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from agent_config_ls.model.additions import add_entries
from agent_config_ls.model.description import Description
from agent_config_ls.model.editing import set_value
from agent_config_ls.model.findings import Finding, Fix, LazyEdits
from agent_config_ls.model.placeholders import PROMPT_PLACEHOLDER
from agent_config_ls.model.symbols import KeyScope, Reference, Symbol
from agent_config_ls.model.typos import nearest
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
        key = self._key_of_entry_named(name)
        if isinstance(key, str):
            return self.make_finding(
                reference, problem, key, f"A {self.kind} goes by its key there, not by its `name`."
            )
        if self.kind == "model" and not nearest(name, [symbol.name for symbol in self.candidates(name)]):
            advice = "For a model id, write a mapping with `provider` and `name`."
            return self.make_finding(reference, problem, advice=advice)
        return super().unresolved_finding(reference)

    def _key_of_entry_named(self, name: str) -> object:
        """The key of the first entry whose `name` field is this one, or None."""
        for entry in self.mapping.pairs():
            if entry.value.get("name").string == name:
                return entry.name
        return None


def _has_key_written_as(mapping: Node, name: str) -> bool:
    """Whether a key is spelt like a name. One that YAML did not read as text, such as `1`, has its own finding."""
    return any(entry.key.span.text == name for entry in mapping.pairs())


def _change_to_built_in(item: Scalar) -> Fix:
    """A fix that turns the item `shell` of a list of tools into `builtin: shell`."""
    block_form = f"builtin: {item.value}"
    is_block_item = item.source.line_before(item.start).strip() == "-"
    written = block_form if is_block_item else None
    return Fix(f"Change to {code(block_form)}", (set_value(item, {"builtin": item.value}, written),))
